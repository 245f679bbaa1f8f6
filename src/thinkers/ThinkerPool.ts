import type { MessagePort } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { messageOf } from '../api/errors.js';
import { takePayload } from '../model/body/payload.js';
import type { Bodies } from '../model/fetching.js';
import { threadFile } from '../model/packageFile.js';
import { ReportedMistake } from '../model/threads/mistakes.js';
import { openPiscina } from '../model/threads/openPiscina.js';
import type { HeldBody } from '../spiders/protocol.js';
import type { SpiderPool } from '../spiders/SpiderPool.js';
import type { Batch, BatchResult, ThinkerSetup, ThinkResult, WorkTask } from './protocol.js';
import { type Submission, ThinkerQueue } from './ThinkerQueue.js';
import { ThinkerWatchdog } from './ThinkerWatchdog.js';
import type { Mistake } from './watchPlugins.js';

/** A page that needs more kills its thinker, not the process. */
const THINKER_HEAP_MB = 2048;
/** A thread that only finds links keeps few objects alive, so a small young generation will do. */
const SCANNER_LIMITS = { maxYoungGenerationSizeMb: 6 };
/** A message costs as much as reading a small page, so while the spiders have work, pages wait this long for a batch to fill. */
const GATHER_MS = 8;
const MOST_DRAIN_MS = 60_000;

/** `crash` says why the task's thread died before it had a result. */
export type ThinkerResult<Value> = ThinkResult<Value> | { crash: string };

interface Waiting extends Submission {
  resolve(result: ThinkerResult<never>): void;
  /** The bytes of `body`, while the main thread has them from a batch that returned early. */
  unread?: Uint8Array;
}

/** Whether the page is the response to a request that must not be sent again, such as a POST. */
function isUnrepeatable({ task }: Submission): boolean {
  return task.type === 'page' && task.request !== undefined && task.request.method !== 'GET';
}

/** No bodies come from a spider that has died. */
function receive(port: MessagePort | undefined): Promise<Bodies> | Bodies {
  return port ? new Promise((resolve) => port.on('message', resolve).on('close', () => resolve([]))) : [];
}

export interface Demand {
  /** Whether the spiders will soon need the links that wait here. */
  isUrgent(): boolean;
  /** Called when the pool is not congested, and may have been before. */
  onRoom(): void;
}

/** The thinkers' threads, which take their tasks in batches. */
export class ThinkerPool {
  /** Settles when the first threads are up, with their plugins. */
  readonly ready: Promise<unknown>;
  readonly #piscina: Piscina;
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
    private readonly spiders: SpiderPool,
    private readonly onMistake: (message: string, page?: string) => void,
  ) {
    this.#mostBatches = Math.max(2, size);
    this.#piscina = openPiscina(threadFile('thinkers'), {
      workerData: { ...setup, thinking: this.#thinking },
      // Without plugins, further threads start only when tasks have to wait.
      minThreads: setup.plugins.length > 0 ? size : 1,
      maxThreads: size,
      concurrentTasksPerWorker: this.#mostBatches / size,
      resourceLimits: { maxOldGenerationSizeMb: THINKER_HEAP_MB, ...(setup.plugins.length === 0 && SCANNER_LIMITS) },
    });
    this.#piscina.on('message', (message: Mistake) => {
      // A plugin may post messages of its own.
      if (typeof message?.mistake === 'string') onMistake(message.mistake, message.page);
    });
    this.#piscina.on('error', this.#onError);
    this.ready = this.#onEachThread();
    this.ready.catch(() => undefined);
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

  /** Never settles once the pool is closed. The response to a POST is read once more, alone, if its thread dies. */
  think<Value>(submission: Submission): Promise<ThinkerResult<Value>> {
    const first = this.#enqueue<Value>(submission);
    if (!isUnrepeatable(submission)) return first;
    return first.then((result) =>
      'crash' in result ? this.#enqueue<Value>({ ...submission, body: undefined, alone: true }) : result,
    );
  }

  /** Runs a plugin's `work` or a feature's, and once more, alone, if its thread dies. */
  async work<Value>(task: WorkTask, timeLimit?: Submission['timeLimit']): Promise<Value> {
    let result = await this.#enqueue<Value>({ task, timeLimit, alone: false });
    if ('crash' in result) result = await this.#enqueue<Value>({ task, timeLimit, alone: true });
    if ('value' in result) return result.value;
    const message = 'error' in result ? result.error : (result as { crash: string }).crash;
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
    return this.#piscina.destroy();
  }

  readonly #onError = (error: unknown): void => {
    if (!this.#isClosed) this.onMistake(`A thread failed between tasks: ${messageOf(error)}`);
  };

  /** Idle threads get one task each. The default, an empty batch, has them load their plugins. */
  #onEachThread(name?: 'drain'): Promise<unknown> {
    const empty: Batch = { tasks: [], ports: [], bodies: [] };
    const run = (): Promise<void> =>
      this.#piscina.run(empty, { name, signal: name && AbortSignal.timeout(MOST_DRAIN_MS) });
    return Promise.all(Array.from({ length: this.#piscina.minThreads }, run));
  }

  #enqueue<Value>(submission: Submission): Promise<ThinkerResult<Value>> {
    return new Promise((resolve) => {
      this.#queue.add({ resolve, ...submission });
      this.#scheduled ??= setImmediate(() => this.#dispatch(false));
    });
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
      if (submissions.some(isUnrepeatable)) await Promise.all(submissions.filter(isUnrepeatable).map(this.#keepBody));
      startedAt = performance.now();
      results = await this.#run(submissions, watchdog);
    } catch (error) {
      const crash = watchdog?.overdue?.timeLimit?.reason ?? messageOf(error);
      if (!this.#isClosed) this.#blame(submissions[0], crash, watchdog?.overdue !== undefined);
      results = submissions.map(() => ({ crash }));
    }
    watchdog?.stop();
    if (this.#isClosed) return;
    for (const [index, result] of results.entries()) submissions[index].resolve(result as ThinkerResult<never>);
    this.#queue.finished(submissions, results.length, performance.now() - startedAt);
    this.#dispatch(false);
  }

  /** Runs one piscina task. The submissions that get no result from it get their bodies back, as `unread`. */
  async #run(submissions: Waiting[], watchdog: ThinkerWatchdog | undefined): Promise<ThinkResult[]> {
    const held: HeldBody[] = [];
    const bodies: Bodies = [];
    for (const { body, unread } of submissions) {
      if (body && unread) bodies.push([body.id, unread]);
      else if (body) held.push(body);
    }
    const ports = this.spiders.handOver(held);
    const tasks = submissions.map(({ task }) => task);
    const batch: Batch = { tasks, ports, bodies, progress: watchdog?.progress.memory };
    const options = { transferList: [...ports, ...bodies.map(([, { buffer }]) => buffer)], signal: watchdog?.signal };
    const { results, unread }: BatchResult = await this.#piscina.run(batch, options as object);
    const returned = new Map(unread);
    for (const submission of submissions) submission.unread = submission.body && returned.get(submission.body.id);
    return results;
  }

  /** Puts a page's body into its task, of which a thinker gets only a copy, so that the body outlives a crash. */
  readonly #keepBody = async (submission: Waiting): Promise<void> => {
    const { task, body } = submission;
    if (task.type !== 'page') return;
    submission.body = undefined;
    if (body) {
      const [received] = await receive(this.spiders.handOver([body])[0]);
      if (received) Object.assign(task, { held: undefined, payload: { bytes: received[1] } });
    } else if (task.payload) task.payload = { bytes: takePayload(task.payload) };
  };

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
