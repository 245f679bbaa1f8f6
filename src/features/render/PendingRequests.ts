import { ABANDONED, SENT } from '../../model/fetching.js';
import { busyness } from './busyness.js';

/** How long a page that looks finished waits for a response, from when the request was sent. */
const RESPONSE_WAIT_MS = 5000;
/** How long a page gets to consume a response. No event tells of a body that is left unread, or of a worker's. */
const CONSUME_MS = 200;
/** Where an event will tell, it is waited for. On a busy machine, that takes a while. */
const MOST_CONSUME_MS = 10_000;
/** A WebSocket is listened to until it has been quiet for a while, but not for ever. */
const SOCKET_QUIET_MS = 1000;
const MOST_LISTENING_MS = 5000;
/**
 * A request counts as polling after this many repeats: of one URL, and of URLs that differ in a number and add no
 * content.
 */
const REPEATS = 2;
const SIMILAR_REPEATS = 12;
/** An unfinished page may be polling for its content. */
const UNFINISHED_REPEATS = 40;
const MOST_HANGING = 1000;

interface PendingRequest {
  url: string;
  /** The keys by which repeats are counted: the same request, and the same but for its numbers. */
  same: string;
  similar: string;
  repeats: number;
  similarRepeats: number;
  progress?: Int32Array;
  giveUp?(): void;
  /** When the request was first seen to have left its site's queue. */
  sentAt?: number;
  respondedAt?: number;
  /** The kind of request, if the page's own session has told of it. */
  type?: string;
  receivedAt?: number;
  /** The page is not whole without it, so it is waited for until `site.timeout`. */
  isEssential?: boolean;
}

interface Described {
  url: string;
  method: string;
  body?: string;
  /** An image or a font, of which a page may load any number without polling. */
  isAsset?: boolean;
}

interface Channel {
  /** Undefined while it connects. */
  quietAt: number | undefined;
  endsAt: number;
}

export interface Wait {
  stage: 'queued' | 'sent';
  isEssential: boolean;
}

/** A page's requests in flight, and which of them are worth waiting for. */
export class PendingRequests {
  /** How many requests have begun, without polling. */
  begun = 0;
  /** When a script last arrived. No event tells when it has been compiled and run. */
  scriptEndedAt = 0;
  readonly #channels = new Set<Channel>();
  readonly overdue = new Set<string>();
  readonly #requests = new Map<string, PendingRequest>();
  readonly #inFlight = new Set<Int32Array>();
  readonly #repeats = new Map<string, number>();
  readonly #similarRepeats = new Map<string, number>();
  #onEnd: (() => void) | undefined;

  constructor(private readonly hanging: Set<string>) {}

  /** Registers a request once. The page's event and the interception may come in either order. */
  announced(id: string, { url, method, body = '', isAsset }: Described, type?: string): PendingRequest {
    const known = this.#requests.get(id);
    if (known) return Object.assign(known, { type: type ?? known.type });
    // Long numbers are timestamps or cache busters.
    const same = `${method} ${url} ${body.slice(0, 1000)}`.replace(/\d{10,}/g, '');
    const similar = isAsset ? same : same.replace(/\d+/g, '');
    const [repeats, similarRepeats] = [this.#repeats.get(same) ?? 0, this.#similarRepeats.get(similar) ?? 0];
    const request = { url, same, similar, repeats, similarRepeats, type };
    if (repeats < REPEATS && similarRepeats < SIMILAR_REPEATS) this.begun++;
    this.#requests.set(id, request);
    return request;
  }

  /** Registers a request that goes to a spider. `giveUp` fails it, and is given if the request blocks the page. */
  forwarded(
    id: string,
    described: Described,
    { giveUp, isEssential }: Pick<PendingRequest, 'giveUp' | 'isEssential'>,
  ): { progress: Int32Array; responded(): void } {
    const progress = new Int32Array(new SharedArrayBuffer(4));
    const request = this.announced(id, described);
    Object.assign(request, { progress, giveUp, isEssential, sentAt: undefined, respondedAt: undefined });
    this.#inFlight.add(progress);
    const responded = (): void => {
      this.#inFlight.delete(progress);
      if (progress[0] !== ABANDONED) this.hanging.delete(request.same);
      if (request.progress === progress) request.respondedAt = performance.now();
    };
    return { progress, responded };
  }

  received(id: string): void {
    const request = this.#requests.get(id);
    if (request) request.receivedAt = performance.now();
  }

  /** Registers a WebSocket. */
  listen(): { opened(isOpen: boolean): void; heard(): void } {
    const channel: Channel = { quietAt: undefined, endsAt: performance.now() + MOST_LISTENING_MS };
    const heard = (): void => {
      channel.quietAt = performance.now() + SOCKET_QUIET_MS;
    };
    this.begun++;
    this.#channels.add(channel);
    return { heard, opened: (isOpen) => (isOpen ? heard() : void this.#channels.delete(channel)) };
  }

  /** The URLs of the essential requests that have no answer. */
  unanswered(): string[] {
    return this.#unanswered().map(({ url }) => url);
  }

  /** For a page that is whole without its unanswered requests: later pages do not wait for them. */
  tolerate(): void {
    for (const request of this.#unanswered()) this.#giveUp(request);
  }

  #unanswered(): PendingRequest[] {
    const open = [...this.#requests].filter(([, one]) => one.isEssential && one.respondedAt === undefined);
    return open.flatMap(([id, request]) => (this.#isAwaited(id, request, false) ? request : []));
  }

  ended(id: string): void {
    const request = this.#requests.get(id);
    if (!request) return;
    const { same, similar, repeats, similarRepeats } = request;
    if (request.type === 'Script') this.scriptEndedAt = performance.now();
    this.#requests.delete(id);
    this.#repeats.set(same, Math.max(repeats + 1, this.#repeats.get(same) ?? 0));
    this.#similarRepeats.set(similar, Math.max(similarRepeats + 1, this.#similarRepeats.get(similar) ?? 0));
    this.#onEnd?.();
  }

  contentGrew(): void {
    this.#similarRepeats.clear();
  }

  /** After a click, the same request may bring the next part. */
  startOver(): void {
    for (const channel of this.#channels) channel.endsAt = performance.now() + MOST_LISTENING_MS;
    this.#repeats.clear();
    this.#similarRepeats.clear();
  }

  /** What the page waits for, if anything. It is `queued` while any request waits at its site. */
  awaited(isUnfinished: boolean): Wait | undefined {
    const now = performance.now();
    const awaited = [...this.#requests].flatMap(([id, request]) =>
      this.#isAwaited(id, request, isUnfinished) ? request : [],
    );
    const isListening = [...this.#channels].some(({ quietAt, endsAt }) => now < Math.min(quietAt ?? endsAt, endsAt));
    if (awaited.length === 0 && !isListening) return undefined;
    const stage = awaited.some(({ sentAt }) => sentAt === undefined) ? 'queued' : 'sent';
    return { stage, isEssential: awaited.some(({ isEssential, repeats }) => isEssential && repeats === 0) };
  }

  /** Resolves as soon as nothing is awaited, or after `ms`. */
  idle(isUnfinished: boolean, ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#onEnd = (): void => {
        if (this.awaited(isUnfinished)) return;
        clearTimeout(timer);
        resolve();
      };
      this.#onEnd();
    });
  }

  /** Cancels the page's open requests, to free their spiders. */
  abandon(): void {
    for (const progress of this.#inFlight) Atomics.store(progress, 0, ABANDONED);
  }

  #isAwaited(id: string, request: PendingRequest, isUnfinished: boolean): boolean {
    const { progress, respondedAt, repeats, similarRepeats, same, type, receivedAt, isEssential } = request;
    const now = performance.now();
    if (!progress || respondedAt !== undefined || Atomics.load(progress, 0) === SENT) request.sentAt ??= now;
    const unseenFrom = type === undefined ? respondedAt : type === 'Fetch' ? receivedAt : undefined;
    const unseenMs = now - (unseenFrom ?? now);
    const isConsumed = unseenMs > CONSUME_MS && unseenMs > CONSUME_MS * busyness();
    if (respondedAt !== undefined && (isConsumed || now - respondedAt > MOST_CONSUME_MS)) {
      this.#requests.delete(id);
      this.#repeats.set(same, repeats + 1);
      return false;
    }
    if (isUnfinished ? similarRepeats >= UNFINISHED_REPEATS : repeats >= REPEATS || similarRepeats >= SIMILAR_REPEATS)
      return false;
    if (respondedAt !== undefined) return true;
    const isLate = now - (request.sentAt ?? now) > RESPONSE_WAIT_MS;
    if (!progress) return !isLate;
    // A request that has been answered before, and now is not, is a long poll.
    const mayGo = this.hanging.has(same) || (isLate && (!isEssential || repeats > 0));
    if (isUnfinished || !mayGo) return true;
    this.#giveUp(request);
    return false;
  }

  #giveUp(request: PendingRequest): void {
    if (this.hanging.size < MOST_HANGING) this.hanging.add(request.same);
    this.overdue.add(request.url);
    request.giveUp?.();
    request.giveUp = undefined;
  }
}
