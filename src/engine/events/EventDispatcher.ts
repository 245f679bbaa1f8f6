import { setImmediate as nextTurn } from 'node:timers/promises';
import type { EventType, SpiderEvent } from '../../api/events.js';
import { Channel, type Filters, type ListenerHost } from './Channel.js';
import { GROUP_OF } from './eventTypes.js';

/** Listeners hold the main thread no longer than this before timers and signals get a turn. */
const TURN_MS = 20;
/** After an interruption: how long the listeners get for what is queued, and then for each closing event. */
const GRACE_MS = 2000;
const CLOSING_EVENT_MS = 1000;

/** Tells the plugins what happens, one event at a time and in order. */
export class EventDispatcher {
  readonly #channels: Channel[] = [];
  #queue: Promise<void> = Promise.resolve();
  #turnStart = 0;
  #graceTimer: NodeJS.Timeout | undefined;
  #impatient = false;
  #stopWaiting: () => void = () => undefined;

  /** `filters` apply to all plugins. */
  constructor(private readonly filters: Filters) {}

  addChannel(filters: Filters, host: ListenerHost): Channel {
    const channel = new Channel([this.filters, filters], host);
    this.#channels.push(channel);
    return channel;
  }

  /** An event that nobody hears need not be built. */
  readonly hears = (type: EventType): boolean => this.#channels.some((channel) => channel.hears(type));

  /** Resolves when the listeners have handled the event. Never rejects. */
  announce(event: SpiderEvent): Promise<void> {
    return this.hears(event.type) ? this.publish([event]) : Promise.resolve();
  }

  /** Takes each event from `events` only when its turn has come. */
  publish(events: Iterable<SpiderEvent>): Promise<void> {
    const published = this.#queue.then(() => this.#deliverAll(events));
    this.#queue = published.catch(() => undefined);
    return published;
  }

  /** For an interrupted crawl: soon after, only the engine's own events are still delivered. */
  hurry(): void {
    this.#graceTimer ??= setTimeout(() => {
      this.#impatient = true;
      this.#stopWaiting();
    }, GRACE_MS);
  }

  close(): void {
    clearTimeout(this.#graceTimer);
  }

  async #deliverAll(events: Iterable<SpiderEvent>): Promise<void> {
    const pending: Promise<unknown>[] = [];
    for (const event of events) {
      if (this.#impatient && GROUP_OF[event.type] !== 'engine') break;
      for (const channel of this.#channels) channel.deliver(event, pending);
      if (pending.length > 0) await this.#waitFor(pending.splice(0));
      if (performance.now() - this.#turnStart < TURN_MS) continue;
      await this.#idle();
      await nextTurn();
      this.#turnStart = performance.now();
    }
    await this.#idle();
  }

  async #idle(): Promise<void> {
    const pending: Promise<unknown>[] = [];
    for (const channel of this.#channels) channel.idle(pending);
    if (pending.length > 0) await this.#waitFor(pending);
  }

  async #waitFor(pending: Promise<unknown>[]): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<unknown>((resolve) => {
      this.#stopWaiting = (): void => resolve(undefined);
      if (this.#impatient) timer = setTimeout(resolve, CLOSING_EVENT_MS);
      void Promise.all(pending).then(resolve);
    });
    clearTimeout(timer);
  }
}
