import type { Order, WorkerPool } from '../pools/WorkerPool.js';
import type { Site } from '../scope/Sites.js';
import type { RobotsJob, ThinkJob, ThinkResult, WorkJob } from './protocol.js';

const MOST_WAITING = 1024;
const MOST_WAITING_BYTES = 24 << 20;
const MOST_IN_BATCH = 64;
const MOST_BATCH_BYTES = 1 << 20;
/** Batches are sized to take about this long, so that costly pages travel alone. */
const BATCH_MS = 10;
/** A message costs as much as reading a small page. So while spiders have work enough, pages wait this long for company. */
const GATHER_MS = 8;

export interface ThinkerTask extends Order<ThinkJob, ThinkResult> {
  site?: Site;
  /** Whether it was on a worker that died. */
  suspect: boolean;
}

/** One thread can have a second batch at hand. With several, that batch could wait while another thread is free. */
export function batchesPerThinker(threads: number): number {
  return threads === 1 ? 2 : 1;
}

/** Hands fetched pages to the thinkers, within each site's share of them. */
export class DispatchThinkerTasks {
  /** Called when there is room again. */
  onRoom: () => void = () => undefined;
  #waiting: ThinkerTask[] = [];
  #waitingBytes = 0;
  #batches = 0;
  readonly #batchesBySite = new Map<string, number>();
  #msPerTask = BATCH_MS;
  #scheduled = false;
  #gathering: NodeJS.Timeout | undefined;
  #gathered = false;

  constructor(
    private readonly pool: WorkerPool<ThinkJob, ThinkResult>,
    /** Whether the spiders will soon need the links that wait here. */
    private readonly urgent: () => boolean,
  ) {}

  get size(): number {
    return this.pool.threads;
  }

  get busy(): number {
    return Math.min(this.size, this.#batches);
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  /** While true, the spiders start nothing new. */
  get congested(): boolean {
    return this.#waiting.length >= MOST_WAITING || this.#waitingBytes >= MOST_WAITING_BYTES;
  }

  add(task: ThinkerTask): void {
    this.#waiting.push(task);
    this.#waitingBytes += task.buffer?.byteLength ?? 0;
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => this.#dispatch());
  }

  /** For a job whose input is copied, so that it can be sent again if its worker dies. */
  ask<Result>(job: RobotsJob | WorkJob, suspect: boolean = false): Promise<Result> {
    return new Promise((resolve, reject) =>
      this.add({
        job,
        suspect,
        done: (result) => ('error' in result ? reject(new Error(result.error)) : resolve(result.value as Result)),
        lost: (reason) => (suspect ? reject(new Error(reason)) : resolve(this.ask<Result>(job, true))),
      }),
    );
  }

  #dispatch(): void {
    this.#scheduled = false;
    const capacity = this.size * batchesPerThinker(this.size);
    while (this.#batches < capacity && !this.pool.isolating) {
      if (this.#gathers()) break;
      const batch = this.#takeBatch(this.urgent() ? capacity - this.#batches : 1);
      if (batch.length === 0) break;
      void this.#send(batch);
    }
    if (!this.congested) this.onRoom();
  }

  #gathers(): boolean {
    const { length } = this.#waiting;
    const enough = length >= this.#batchLength || this.#waitingBytes >= MOST_BATCH_BYTES;
    if (length === 0 || enough || this.#gathered || this.urgent()) {
      clearTimeout(this.#gathering);
      this.#gathering = undefined;
      this.#gathered = false;
      return false;
    }
    this.#gathering ??= setTimeout(() => {
      this.#gathered = true;
      this.#dispatch();
    }, GATHER_MS);
    return true;
  }

  get #batchLength(): number {
    return Math.min(MOST_IN_BATCH, BATCH_MS / this.#msPerTask);
  }

  #takeBatch(freeThreads: number): ThinkerTask[] {
    const most = Math.min(this.#batchLength, this.#waiting.length / freeThreads);
    const batch: ThinkerTask[] = [];
    let bytes = 0;
    let full = false;
    this.#waiting = this.#waiting.filter((task) => {
      const solitary = task.suspect || task.buffer === undefined;
      if (full || (solitary && batch.length > 0) || this.#holdsItsShare(task.site)) return true;
      batch.push(task);
      bytes += task.buffer?.byteLength ?? 0;
      full = solitary || batch.length >= most || bytes >= MOST_BATCH_BYTES;
      return false;
    });
    this.#waitingBytes -= bytes;
    return batch;
  }

  #holdsItsShare(site: Site | undefined): boolean {
    const share = site?.settings.thinkers ?? null;
    return site !== undefined && share !== null && (this.#batchesBySite.get(site.key) ?? 0) >= share;
  }

  async #send(batch: ThinkerTask[]): Promise<void> {
    const sites = new Set(batch.flatMap(({ site }) => (site?.settings.thinkers ? site.key : [])));
    const started = performance.now();
    this.#count(sites, 1);
    await (batch[0].suspect ? this.pool.sendAlone(batch[0]) : this.pool.send(batch));
    this.#count(sites, -1);
    this.#msPerTask += ((performance.now() - started) / batch.length - this.#msPerTask) * 0.3;
    this.#dispatch();
  }

  #count(sites: Set<string>, change: number): void {
    this.#batches += change;
    for (const site of sites) {
      const count = (this.#batchesBySite.get(site) ?? 0) + change;
      if (count === 0) this.#batchesBySite.delete(site);
      else this.#batchesBySite.set(site, count);
    }
  }
}
