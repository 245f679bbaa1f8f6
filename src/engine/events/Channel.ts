import { EventEmitter } from 'eventemitter3';
import { closest } from 'fastest-levenshtein';
import type { EventFilter, Events, EventType, Listener, SpiderEvent } from '../../api/events.js';
import type { EventGroup } from '../../config/settings.js';
import { EVENT_TYPES, GROUP_OF } from './eventTypes.js';

export type Filters = Partial<Record<EventGroup, EventFilter>>;

/** Stands between a channel and its plugin's listeners. */
export interface ListenerHost {
  /** `event` is the listener's event, or for an idle listener the last event before the pause. */
  call(listener: () => unknown, event: SpiderEvent): unknown;
  failed(error: unknown, type: EventType): void;
}

interface Delivery {
  host: ListenerHost;
  event: SpiderEvent;
  pending: Promise<unknown>[];
}

/** Registered in place of each listener, which is its `this`: one that throws does not silence the next. */
function callListener(this: Listener, given: SpiderEvent, { host, event, pending }: Delivery): void {
  const failed = (error: unknown): void => host.failed(error, event.type);
  try {
    const result = host.call(() => this(given), event) as PromiseLike<unknown> | undefined;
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
  /** The last event delivered since the idle listeners were called. */
  #unsettled: SpiderEvent | undefined;

  constructor(
    private readonly filters: Filters[],
    private readonly host: ListenerHost,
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
      this.host.failed(error, event.type);
      return false;
    }
  }

  /** Adds the listeners' promises to `pending`. None of them rejects. */
  deliver(event: SpiderEvent, pending: Promise<unknown>[]): void {
    if (!this.hears(event.type) || !this.accepts(event)) return;
    this.#unsettled = event;
    this.#emitter.emit(event.type, event, this.#delivery(event, pending));
  }

  idle(pending: Promise<unknown>[]): void {
    if (this.#unsettled) this.#emitter.emit('idle', undefined, this.#delivery(this.#unsettled, pending));
    this.#unsettled = undefined;
  }

  #delivery(event: SpiderEvent, pending: Promise<unknown>[]): Delivery {
    return { host: this.host, event, pending };
  }
}
