import { EventEmitter } from 'eventemitter3';
import { closest } from 'fastest-levenshtein';
import type { EventFilter, Events, EventType, Listener, SpiderEvent } from '../api/events.js';
import type { EventGroup } from '../config/settings.js';
import { EVENT_TYPES, GROUP_OF } from './eventTypes.js';

export type Filters = Partial<Record<EventGroup, EventFilter>>;

interface Delivery {
  pending: Promise<unknown>[];
  failed(error: unknown): void;
}

/** Registered in place of each listener, which is its `this`: one that throws does not silence the next. */
function callListener(this: Listener, event: SpiderEvent, { pending, failed }: Delivery): void {
  try {
    const result = this(event) as PromiseLike<unknown> | undefined;
    if (typeof result?.then === 'function') pending.push(Promise.resolve(result).catch(failed));
  } catch (error) {
    failed(error);
  }
}

function known(type: EventType): EventType {
  if (EVENT_TYPES.includes(type)) return type;
  throw new TypeError(`there is no event "${type}"; the closest is ${closest(String(type), EVENT_TYPES)}`);
}

/** One plugin's listeners, behind the filters that apply to it. */
export class Channel implements Events {
  readonly #emitter = new EventEmitter<EventType | 'idle'>();
  /** The last event heard since the plugin was told of a pause. */
  #unsettled: EventType | undefined;

  constructor(
    private readonly filters: Filters[],
    private readonly failed: (error: unknown, type: EventType) => void,
  ) {}

  on<Type extends EventType>(type: Type, listener: Listener<Type>): this {
    this.#emitter.on(known(type), callListener, listener);
    return this;
  }

  once<Type extends EventType>(type: Type, listener: Listener<Type>): this {
    this.#emitter.once(known(type), callListener, listener);
    return this;
  }

  off<Type extends EventType>(type: Type, listener: Listener<Type>): this {
    this.#emitter.off(known(type), callListener, listener);
    return this;
  }

  onIdle(listener: () => unknown): this {
    this.#emitter.on('idle', callListener, listener);
    return this;
  }

  hears(type: EventType): boolean {
    return this.#emitter.listenerCount(type) > 0;
  }

  accepts(event: SpiderEvent): boolean {
    try {
      return this.filters.every((filters) => filters[GROUP_OF[event.type]]?.accept(event) ?? true);
    } catch (error) {
      this.failed(error, event.type);
      return false;
    }
  }

  /** Adds to `pending` what the listeners are still doing. None of it rejects. */
  deliver(event: SpiderEvent, pending: Promise<unknown>[]): void {
    if (!this.hears(event.type) || !this.accepts(event)) return;
    this.#unsettled = event.type;
    this.#emitter.emit(event.type, event, this.#delivery(event.type, pending));
  }

  idle(pending: Promise<unknown>[]): void {
    if (this.#unsettled) this.#emitter.emit('idle', undefined, this.#delivery(this.#unsettled, pending));
    this.#unsettled = undefined;
  }

  #delivery(type: EventType, pending: Promise<unknown>[]): Delivery {
    return { pending, failed: (error): void => this.failed(error, type) };
  }
}
