import type { QueuedRequest } from '../model/QueuedRequest.js';
import { releaseLinks, type Visit } from '../model/Visit.js';

/** The longest that a visit waits for its commit. A killed process fetches again what it had not committed. */
const COMMIT_MS = 200;
const URGENT_MS = 5;
const FULL_BATCH = 1000;
const FULL_BATCH_BYTES = 8 << 20;
/** A commit that takes longer, with its listeners, stops the spiders. */
const SLOW_MS = 500;

export interface Finished {
  request: QueuedRequest;
  visit: Visit;
}

function weightOf({ parseResult }: Visit): number {
  return parseResult
    ? parseResult.records.reduce((sum, [, lines]) => sum + lines.length, parseResult.links.block.length)
    : 0;
}

/** Gathers visits into commits, one at a time. */
export class CommitQueue {
  #visits: Finished[] = [];
  #bytes = 0;
  #dueAt = Number.POSITIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;
  #running: { since: number; done: Promise<void> } | undefined;
  #closed = false;

  constructor(
    /** Must not reject. */
    private readonly commit: (visits: Finished[]) => Promise<void>,
    private readonly onRoom: () => void,
  ) {}

  /** While true, the spiders start nothing new. */
  get congested(): boolean {
    return this.#fill >= 2 || (this.#running !== undefined && performance.now() - this.#running.since > SLOW_MS);
  }

  /** How many full batches wait. */
  get #fill(): number {
    return Math.max(this.#visits.length / FULL_BATCH, this.#bytes / FULL_BATCH_BYTES);
  }

  /** `urgent` means that spiders are idle until this visit's links are known. */
  add(finished: Finished, urgent: boolean): void {
    if (this.#closed) {
      releaseLinks(finished.visit.parseResult);
      return;
    }
    this.#visits.push(finished);
    this.#bytes += weightOf(finished.visit);
    const dueAt = performance.now() + (this.#fill >= 1 ? 0 : urgent ? URGENT_MS : COMMIT_MS);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    this.#schedule();
  }

  /** Commits at once, for when no further visit is on its way. */
  hurry(): void {
    if (this.#visits.length === 0) return;
    this.#dueAt = 0;
    this.#schedule();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#running || this.#closed || this.#visits.length === 0) return;
    const waitMs = this.#dueAt - performance.now();
    if (waitMs <= 0) void this.#run();
    else this.#timer = setTimeout(() => void this.#run(), waitMs);
  }

  async #run(): Promise<void> {
    const visits = this.#visits;
    this.#visits = [];
    this.#bytes = 0;
    this.#dueAt = Number.POSITIVE_INFINITY;
    this.#running = { since: performance.now(), done: this.commit(visits) };
    await this.#running.done;
    this.#running = undefined;
    this.#schedule();
    this.onRoom();
  }

  /** Commits what is left, and takes no more. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#running?.done;
    if (this.#visits.length > 0) await this.#run();
  }
}
