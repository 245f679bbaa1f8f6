import { createRequire } from 'node:module';
import type { ResourceLimits } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { messageOf } from '../errors.js';
import type { Batch, Results } from './messages.js';

// `require` spares the start-up the scan that `import` makes of a CommonJS module.
const PiscinaPool: typeof Piscina = createRequire(import.meta.url)('piscina');

export interface Order<Job, Result> {
  job: Job;
  /** Moved to the worker, not copied. */
  buffer?: ArrayBuffer;
  /** Its batch may hold a worker no longer than this. The worker is then ended, and the batch lost. */
  timeLimit?: { ms: number; reason: string };
  done(result: Result): void;
  /** The worker died first. */
  lost(reason: string): void;
}

export interface PoolOptions {
  worker: URL;
  setup: unknown;
  threads: number;
  /** How many start at once. The others start when work has to wait. */
  firstThreads: number;
  batchesPerThread: number;
  resourceLimits: ResourceLimits;
  /** A thread failed outside any job. */
  onError(error: unknown): void;
}

/** A piscina pool that carries batches of jobs, and can run one job alone to learn whether it kills its worker. */
export class WorkerPool<Job, Result> {
  /** Settles when the threads can take work. */
  readonly ready: Promise<unknown>;
  readonly threads: number;
  readonly #piscina: Piscina<Batch<Job>, void>;
  readonly #open = new Map<number, Order<Job, Result>>();
  readonly #running = new Set<Promise<void>>();
  #isolation: Promise<void> | undefined;
  #nextId = 0;
  #closed = false;

  constructor({ worker, setup, threads, firstThreads, batchesPerThread, resourceLimits, onError }: PoolOptions) {
    this.threads = threads;
    this.#piscina = new PiscinaPool({
      filename: worker.href,
      workerData: setup,
      minThreads: firstThreads,
      maxThreads: threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      concurrentTasksPerWorker: batchesPerThread,
      // Workers own sockets and timers, which the default mode freezes between tasks.
      atomics: 'disabled',
      recordTiming: false,
      // The host program's flags, such as --eval or a loader, are not meant for our threads.
      execArgv: [],
      resourceLimits,
    });
    this.#piscina.on('message', (message: Results<Result>) => this.#deliver(message));
    this.#piscina.on('error', (error: unknown) => this.#closed || onError(error));
    this.ready = Promise.all(Array.from({ length: firstThreads }, () => this.#piscina.run({ firstId: 0, jobs: [] })));
    this.ready.catch(() => undefined);
  }

  /** While true, anything sent has to wait. */
  get isolating(): boolean {
    return this.#isolation !== undefined;
  }

  /** Resolves when the worker is through with the batch. */
  send(orders: Order<Job, Result>[]): Promise<void> {
    return this.#isolation !== undefined ? this.#isolation.then(() => this.send(orders)) : this.#run(orders);
  }

  /** Waits until nothing else runs, so that a death can have no other cause. */
  async sendAlone(order: Order<Job, Result>): Promise<void> {
    const isolation = Promise.all([this.#isolation, ...this.#running]).then(async () => {
      await this.#run([order]);
      if (this.#isolation === isolation) this.#isolation = undefined;
    });
    this.#isolation = isolation;
    await isolation;
  }

  #run(orders: Order<Job, Result>[]): Promise<void> {
    if (this.#closed) return Promise.resolve();
    const firstId = this.#nextId;
    for (const order of orders) this.#open.set(this.#nextId++, order);
    const transferList = orders.flatMap(({ buffer }) => buffer ?? []);
    const limit = orders.find(({ timeLimit }) => timeLimit)?.timeLimit;
    const stall = limit && new AbortController();
    const timer = limit && setTimeout(() => stall?.abort(), limit.ms);
    const running = this.#piscina
      .run({ firstId, jobs: orders.map(({ job }) => job) }, { transferList, signal: stall?.signal } as object)
      .catch((error: unknown) => {
        const reason = limit && stall?.signal.aborted ? limit.reason : messageOf(error);
        for (const index of orders.keys()) this.#take(firstId + index)?.lost(reason);
      })
      .finally(() => {
        clearTimeout(timer);
        this.#running.delete(running);
      });
    this.#running.add(running);
    return running;
  }

  #take(id: number): Order<Job, Result> | undefined {
    const order = this.#open.get(id);
    this.#open.delete(id);
    return order;
  }

  #deliver(message: Results<Result>): void {
    // A plugin may post messages of its own.
    if (!Array.isArray(message?.ids)) return;
    for (const [index, id] of message.ids.entries()) this.#take(id)?.done(message.results[index]);
  }

  /** Abandons what is still running. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#open.clear();
    await this.#piscina.destroy();
  }
}
