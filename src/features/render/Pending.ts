import { ABANDONED, SENT } from '../../model/fetching.js';

/** How long a page that looks finished waits for an answer, from when the request was sent. */
const PATIENCE_MS = 5000;
/** The page tells when it has taken in an answer, unless it leaves the body unread or a worker has asked. */
const UPTAKE_MS = 200;
/** A request is a poll after this many in a row: to one URL, and to URLs that differ in a number and add nothing. */
const REPEATS = 2;
const SIMILAR_REPEATS = 12;
/** An unfinished page may be polling for its content. */
const UNFINISHED_REPEATS = 40;
const MOST_HANGING = 1000;

interface Request {
  url: string;
  /** What its repeats have in common, and how many of them had ended before it. */
  same: string;
  similar: string;
  repeats: number;
  similarRepeats: number;
  progress?: Int32Array;
  giveUp?(): void;
  /** When it was first seen to be out of its site's queue. */
  sentAt?: number;
  answeredAt?: number;
}

/** The requests that a page has under way, and which of them it is worth waiting for. */
export class Pending {
  /** How many have begun, polls apart. */
  begun = 0;
  readonly overdue = new Set<string>();
  readonly #requests = new Map<string, Request>();
  readonly #unanswered = new Set<Int32Array>();
  readonly #repeats = new Map<string, number>();
  readonly #similarRepeats = new Map<string, number>();
  #onEnd: (() => void) | undefined;

  constructor(private readonly hanging: Set<string>) {}

  /** The page tells of a request at once. Its interception may come before that or after. */
  announced(id: string, url: string, method: string, body: string | undefined = ''): Request {
    const known = this.#requests.get(id);
    if (known) return known;
    // Long numbers are times and random values that keep caches away.
    const same = `${method} ${url} ${body.slice(0, 1000)}`.replace(/\d{10,}/g, '');
    const similar = same.replace(/\d+/g, '');
    const [repeats, similarRepeats] = [this.#repeats.get(same) ?? 0, this.#similarRepeats.get(similar) ?? 0];
    const request = { url, same, similar, repeats, similarRepeats };
    if (repeats < REPEATS && similarRepeats < SIMILAR_REPEATS) this.begun++;
    this.#requests.set(id, request);
    return request;
  }

  /** `giveUp` is for a request that blocks the page. */
  forwarded(
    id: string,
    { url, method, body }: { url: string; method: string; body?: string },
    giveUp: (() => void) | undefined,
  ): { progress: Int32Array; answered(): void } {
    const progress = new Int32Array(new SharedArrayBuffer(4));
    const request = this.announced(id, url, method, body);
    Object.assign(request, { progress, giveUp, sentAt: undefined, answeredAt: undefined });
    this.#unanswered.add(progress);
    const answered = (): void => {
      this.#unanswered.delete(progress);
      if (progress[0] !== ABANDONED) this.hanging.delete(request.same);
      if (request.progress === progress) request.answeredAt = performance.now();
    };
    return { progress, answered };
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

  /** What the page waits for: a request's turn at its site, an answer, or nothing. */
  awaited(isUnfinished: boolean): { stage: 'turn' | 'answer'; url: string } | undefined {
    const awaited = [...this.#requests].filter(([id, request]) => this.#isAwaited(id, request, isUnfinished));
    const queued = awaited.find(([, { sentAt }]) => sentAt === undefined);
    const [, request] = queued ?? awaited[0] ?? [];
    return request && { stage: queued ? 'turn' : 'answer', url: request.url };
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

  /** Frees the spiders that still work for the page. */
  abandon(): void {
    for (const progress of this.#unanswered) Atomics.store(progress, 0, ABANDONED);
  }

  #isAwaited(id: string, request: Request, isUnfinished: boolean): boolean {
    const { progress, answeredAt, repeats, similarRepeats, same, giveUp } = request;
    const now = performance.now();
    if (!progress || answeredAt !== undefined || Atomics.load(progress, 0) === SENT) request.sentAt ??= now;
    if (answeredAt !== undefined && now - answeredAt > UPTAKE_MS) {
      this.#requests.delete(id);
      this.#repeats.set(same, repeats + 1);
      return false;
    }
    if (isUnfinished ? similarRepeats >= UNFINISHED_REPEATS : repeats >= REPEATS || similarRepeats >= SIMILAR_REPEATS)
      return false;
    if (answeredAt !== undefined) return true;
    const isLate = now - (request.sentAt ?? now) > PATIENCE_MS;
    if (!progress) return !isLate;
    if (isUnfinished || !(isLate || this.hanging.has(same))) return true;
    if (this.hanging.size < MOST_HANGING) this.hanging.add(same);
    this.overdue.add(request.url);
    giveUp?.();
    request.giveUp = undefined;
    return false;
  }
}
