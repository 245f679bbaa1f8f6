import { ABANDONED, SENT } from '../../model/fetching.js';

/** How long a page that looks finished waits for a response, from when the request was sent. */
const RESPONSE_WAIT_MS = 5000;
/** How long a page gets to consume a response. No event tells of a body that is left unread, or of a worker's. */
const CONSUME_MS = 200;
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
}

/** A page's requests in flight, and which of them are worth waiting for. */
export class PendingRequests {
  /** How many requests have begun, without polling. */
  begun = 0;
  readonly overdue = new Set<string>();
  readonly #requests = new Map<string, PendingRequest>();
  readonly #inFlight = new Set<Int32Array>();
  readonly #repeats = new Map<string, number>();
  readonly #similarRepeats = new Map<string, number>();
  #onEnd: (() => void) | undefined;

  constructor(private readonly hanging: Set<string>) {}

  /** Registers a request once. The page's event and the interception may come in either order. */
  announced(id: string, url: string, method: string, body: string | undefined = ''): PendingRequest {
    const known = this.#requests.get(id);
    if (known) return known;
    // Long numbers are timestamps or cache busters.
    const same = `${method} ${url} ${body.slice(0, 1000)}`.replace(/\d{10,}/g, '');
    const similar = same.replace(/\d+/g, '');
    const [repeats, similarRepeats] = [this.#repeats.get(same) ?? 0, this.#similarRepeats.get(similar) ?? 0];
    const request = { url, same, similar, repeats, similarRepeats };
    if (repeats < REPEATS && similarRepeats < SIMILAR_REPEATS) this.begun++;
    this.#requests.set(id, request);
    return request;
  }

  /** Registers a request that goes to a spider. `giveUp` fails it, and is given if the request blocks the page. */
  forwarded(
    id: string,
    { url, method, body }: { url: string; method: string; body?: string },
    giveUp: (() => void) | undefined,
  ): { progress: Int32Array; responded(): void } {
    const progress = new Int32Array(new SharedArrayBuffer(4));
    const request = this.announced(id, url, method, body);
    Object.assign(request, { progress, giveUp, sentAt: undefined, respondedAt: undefined });
    this.#inFlight.add(progress);
    const responded = (): void => {
      this.#inFlight.delete(progress);
      if (progress[0] !== ABANDONED) this.hanging.delete(request.same);
      if (request.progress === progress) request.respondedAt = performance.now();
    };
    return { progress, responded };
  }

  ended(id: string): void {
    const request = this.#requests.get(id);
    if (!request) return;
    const { same, similar, repeats, similarRepeats } = request;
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
    this.#repeats.clear();
    this.#similarRepeats.clear();
  }

  /** The request that the page waits for, if any: one that is queued at its site, or else one that is sent. */
  awaited(isUnfinished: boolean): { stage: 'queued' | 'sent'; url: string } | undefined {
    const awaited = [...this.#requests].filter(([id, request]) => this.#isAwaited(id, request, isUnfinished));
    const queued = awaited.find(([, { sentAt }]) => sentAt === undefined);
    const [, request] = queued ?? awaited[0] ?? [];
    return request && { stage: queued ? 'queued' : 'sent', url: request.url };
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
    const { progress, respondedAt, repeats, similarRepeats, same, giveUp } = request;
    const now = performance.now();
    if (!progress || respondedAt !== undefined || Atomics.load(progress, 0) === SENT) request.sentAt ??= now;
    if (respondedAt !== undefined && now - respondedAt > CONSUME_MS) {
      this.#requests.delete(id);
      this.#repeats.set(same, repeats + 1);
      return false;
    }
    if (isUnfinished ? similarRepeats >= UNFINISHED_REPEATS : repeats >= REPEATS || similarRepeats >= SIMILAR_REPEATS)
      return false;
    if (respondedAt !== undefined) return true;
    const isLate = now - (request.sentAt ?? now) > RESPONSE_WAIT_MS;
    if (!progress) return !isLate;
    if (isUnfinished || !(isLate || this.hanging.has(same))) return true;
    if (this.hanging.size < MOST_HANGING) this.hanging.add(same);
    this.overdue.add(request.url);
    giveUp?.();
    request.giveUp = undefined;
    return false;
  }
}
