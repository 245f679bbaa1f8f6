import type { Piscina } from 'piscina';
import { messageOf } from '../api/errors.js';
import { discardPayload } from '../model/body/payload.js';
import { threadFile } from '../model/packageFile.js';
import { unpackParseResult } from '../model/packedVisits.js';
import { MOST_HEAP_MB } from '../model/threads/heap.js';
import { ReportedMistake } from '../model/threads/mistakes.js';
import { openPiscina, type PiscinaOptions } from '../model/threads/openPiscina.js';
import type { Packed } from '../model/threads/packed.js';
import { type ParseResult, releaseLinks } from '../model/Visit.js';
import {
  type Batch,
  type Intercepted,
  packTask,
  type ThinkerSetup,
  type ThinkResult,
  type WorkTask,
} from './protocol.js';
import { type Submission, ThinkerQueue } from './ThinkerQueue.js';
import { ThinkerWatchdog } from './ThinkerWatchdog.js';
import type { Mistake } from './watchPlugins.js';

/** A thread that only finds links keeps few objects alive, so a small young generation will do. */
const SCANNER_LIMITS = { maxYoungGenerationSizeMb: 6 };
/** A message costs as much as reading a small page, so while the spiders have work, pages wait this long for a batch to fill. */
const GATHER_MS = 8;
const MOST_DRAIN_MS = 60_000;
export const MOST_DEFAULT_THINKERS = 8;

/** `crash` says why the task's thread died before it had a result. */
export type ThinkerResult<Value> = ThinkResult<Value> | { crash: string };

interface Waiting extends Submission {
  resolve(result: ThinkerResult<never>): void;
}

export interface Demand {
  /** Whether the spiders will soon need the links that wait here. */
  isUrgent(): boolean;
  /** Called when the pool is not congested, and may have been before. */
  onRoom(): void;
}

export type Thinkers = Pick<ThinkerPool, 'think' | 'work'>;

/** Runs a batch on threads that several crawls share. */
export type RunBatch = (batch: Batch, signal: AbortSignal | undefined) => Promise<(ThinkResult | Packed)[]>;

export function openThinkerThreads(
  onMistake: (message: string, page?: string) => void,
  options: PiscinaOptions,
): Piscina {
  const resourceLimits = { maxOldGenerationSizeMb: MOST_HEAP_MB, ...options?.resourceLimits };
  return openPiscina(threadFile('thinkers'), { ...options, resourceLimits }).on('message', (message: Mistake) => {
    // A plugin may post messages of its own.
    if (typeof message?.mistake === 'string') onMistake(message.mistake, message.page);
  });
}

/** Shared threads outlive a crawl, and so would the memory of the bodies and links that it has left behind. */
function abandon({ task }: Submission, result?: ThinkerResult<unknown>): void {
  if (task.type !== 'page') return;
  discardPayload(task.payload);
  const value = result && 'value' in result ? (result.value as ParseResult | Intercepted) : undefined;
  if (value && 'links' in value) releaseLinks(value);
}

/** The thinkers' threads, which take their tasks in batches. */
export class ThinkerPool {
  /** Settles when the first threads are up, with their plugins. */
  readonly ready: Promise<unknown>;
  /** Undefined where the threads are shared. */
  readonly #piscina: Piscina | undefined;
  readonly #queue = new ThinkerQueue<Waiting>();
  /** One thread can have a second batch at hand. With several, that batch could wait while another thread is free. */
  readonly #mostBatches: number;
  /** The number of the plugin whose `think` is running, from 1. Reliable only while a task runs alone. */
  readonly #thinking = new Int32Array(new SharedArrayBuffer(4));
  /** The plugins whose `work` has run out of time. Their further `work` fails without running. */
  readonly #stalled = new Set<number | string>();
  #demand: Demand | undefined;
  #scheduled: NodeJS.Immediate | undefined;
  #gathering: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(
    private readonly setup: ThinkerSetup,
    readonly size: number,
    private readonly onMistake: (message: string, page?: string) => void,
    private readonly shared?: RunBatch,
  ) {
    this.#mostBatches = Math.max(2, size);
    this.#piscina = shared ? undefined : this.#openThreads();
    this.ready = this.#onEachThread();
    this.ready.catch(() => undefined);
  }

  #openThreads(): Piscina {
    const { setup, size } = this;
    const piscina = openThinkerThreads(this.onMistake, {
      workerData: { ...setup, thinking: this.#thinking },
      // Without plugins, further threads start only when tasks have to wait.
      minThreads: setup.plugins.length > 0 ? size : 1,
      maxThreads: size,
      concurrentTasksPerWorker: this.#mostBatches / size,
      resourceLimits: setup.plugins.length === 0 ? SCANNER_LIMITS : {},
    });
    return piscina.on('error', this.#onError);
  }

  get busy(): number {
    return Math.min(this.size, this.#queue.running.size);
  }

  get waiting(): number {
    return this.#queue.length;
  }

  /** While true, the spiders get no new requests. */
  get congested(): boolean {
    return this.#queue.isFull;
  }

  follow(demand: Demand): void {
    this.#demand = demand;
  }

  /** A task whose thread dies runs once more, alone. Never settles once the pool is closed. */
  think<Value>({ task, share, timeLimit, alone }: Submission): Promise<ThinkerResult<Value>> {
    return new Promise((resolve) => {
      if (this.#isClosed) return abandon({ task });
      this.#queue.add({ task, share, timeLimit, alone, resolve });
      this.#scheduled ??= setImmediate(() => this.#dispatch(false));
    });
  }

  /** Runs a plugin's `work` or a feature's. */
  async work<Value>(task: WorkTask, timeLimit?: Submission['timeLimit']): Promise<Value> {
    const result = await this.think<Value>({ task, timeLimit });
    if ('value' in result) return result.value;
    const message = 'error' in result ? result.error : result.crash;
    throw this.#isStalled(task) ? new ReportedMistake(message) : new Error(message);
  }

  /** For the end of a crawl: lets what users' plugins have left running show its mistakes. */
  async drain(): Promise<void> {
    if (this.setup.plugins.some(({ ref }) => !ref.isShipped)) await this.#onEachThread('drain').catch(this.#onError);
  }

  /** Abandons the tasks that wait or run. */
  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#gathering);
    for (const submission of this.#queue.takeAll()) abandon(submission);
    return this.#piscina?.destroy() ?? Promise.resolve();
  }

  readonly #onError = (error: unknown): void => {
    if (!this.#isClosed) this.onMistake(`A thread failed between tasks: ${messageOf(error)}`);
  };

  /** Idle threads get one task each. The default, an empty batch, has them load their plugins. */
  #onEachThread(name?: 'drain'): Promise<unknown> {
    const empty: Batch = { tasks: [] };
    const run = (): Promise<void> | undefined =>
      this.#piscina?.run(empty, { name, signal: name && AbortSignal.timeout(MOST_DRAIN_MS) });
    return Promise.all(Array.from({ length: this.#piscina?.minThreads ?? 0 }, run));
  }

  #isStalled(task: Submission['task']): boolean {
    return task.type === 'work' && this.#stalled.has(task.worker);
  }

  #dispatch(hasGathered: boolean): void {
    const queue = this.#queue;
    this.#scheduled = undefined;
    if (hasGathered) this.#gathering = undefined;
    while (queue.running.size < this.#mostBatches && queue.length > 0 && !this.#isClosed) {
      const isUrgent = this.#demand?.isUrgent();
      if (!hasGathered && !isUrgent && !queue.fillsBatch) {
        this.#gathering ??= setTimeout(() => this.#dispatch(true), GATHER_MS);
        break;
      }
      const batch = queue.takeBatch(isUrgent ? this.#mostBatches - queue.running.size : 1);
      if (batch.length === 0) break;
      void this.#send(batch);
      clearTimeout(this.#gathering);
      this.#gathering = undefined;
    }
    if (!this.congested) this.#demand?.onRoom();
  }

  async #send(submissions: Waiting[]): Promise<void> {
    const [{ alone, task, timeLimit }] = submissions;
    const watchdog = submissions.some(({ timeLimit }) => timeLimit) ? new ThinkerWatchdog(submissions) : undefined;
    let startedAt = performance.now();
    let results: ThinkerResult<unknown>[];
    try {
      if (this.#isStalled(task)) throw new Error(timeLimit?.reason);
      if (alone) await this.#onEachThread().then(() => this.#thinking.fill(0), this.#onError);

      startedAt = performance.now();
      const tasks = submissions.map(({ task }) => (task.type === 'page' ? packTask(task) : task));
      const batch: Batch = { tasks, progress: watchdog?.progress.memory };
      const returned: (ThinkResult | Packed)[] = await (this.#piscina?.run(batch, { signal: watchdog?.signal }) ??
        this.shared?.({ ...batch, setup: this.setup }, watchdog?.signal));
      results = returned.map((result) => (Array.isArray(result) ? { value: unpackParseResult(result) } : result));
    } catch (error) {
      const crash = watchdog?.overdue?.timeLimit?.reason ?? messageOf(error);
      if (!this.#isClosed) this.#blame(submissions[0], crash, watchdog?.overdue !== undefined);
      results = submissions.map(() => ({ crash }));
    }
    watchdog?.stop();
    if (this.#isClosed) {
      for (const [index, submission] of submissions.entries()) abandon(submission, results[index]);
      return;
    }
    results.forEach((result, index) => {
      const submission = submissions[index];
      if ('crash' in result && !alone) this.#queue.add({ ...submission, alone: true });
      else submission.resolve(result as ThinkerResult<never>);
    });
    this.#queue.finished(submissions, results.length, performance.now() - startedAt);
    this.#dispatch(false);
  }

  /** Reports the plugin that ended a thread, where that is certain. */
  #blame({ task, alone }: Submission, crash: string, isOverdue: boolean): void {
    const { plugins } = this.setup;
    if (task.type === 'work' && isOverdue && !this.#isStalled(task)) {
      this.#stalled.add(task.worker);
      this.onMistake(`Plugin ${plugins.find(({ index }) => index === task.worker)?.name} failed in work: ${crash}`);
    }
    const plugin = alone && plugins[this.#thinking[0] - 1];
    if (plugin && task.type === 'page')
      this.onMistake(`Plugin ${plugin.name} failed on ${task.url}: ${crash}`, task.url);
  }
}
