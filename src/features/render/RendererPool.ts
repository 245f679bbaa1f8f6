import { Worker } from 'node:worker_threads';
import { messageOf } from '../../api/errors.js';
import { threadFile } from '../../model/packageFile.js';
import { Rpc } from '../../model/threads/rpc.js';
import type { PoolLoad } from '../../spiders/sites/Load.js';
import {
  type BrowserSetup,
  type Failure,
  failure,
  type RenderHost,
  type RenderService,
  type RenderTask,
  type Snapshot,
} from './protocol.js';
import { because } from './reasons.js';

const YOUNG_GENERATION_MB = 24;

/** The tabs, as the main thread sees them. Their thread and its browser start with the first page. */
export class RendererPool {
  readonly #waiting: (() => void)[] = [];
  #busy = 0;
  #thread: { worker: Worker; rpc: Rpc<RenderService> } | undefined;
  #closing: Promise<void> | undefined;

  constructor(
    private readonly size: number,
    private readonly setup: BrowserSetup,
    private readonly host: RenderHost,
  ) {}

  get load(): PoolLoad & { waiting: number } {
    return { size: this.size, busy: this.#busy, blocked: false, waiting: this.#waiting.length };
  }

  get #isClosed(): boolean {
    return this.#closing !== undefined;
  }

  /** Runs `work` when a tab is free, and reserves that tab until the work ends. */
  async withTab<T>(work: () => Promise<T>): Promise<T> {
    if (this.#busy < this.size) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  /** Never settles once the pool is closed. */
  render(task: RenderTask): Promise<Snapshot | Failure> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return;
      this.#render(task).then(
        (result) => this.#isClosed || resolve(result),
        (error) => this.#isClosed || reject(error),
      );
    });
  }

  /** Abandons the pages in progress, and resolves when the browser has exited. */
  close(): Promise<void> {
    this.#closing ??= this.#end();
    return this.#closing;
  }

  /** A thread that has died is replaced, and the page runs once more. */
  async #render(task: RenderTask, mayRepeat: boolean = !task.login): Promise<Snapshot | Failure> {
    const rpc = this.#open();
    try {
      return await rpc.remote.render(task);
    } catch (error) {
      if (this.#isClosed || this.#thread?.rpc === rpc) throw error;
      return mayRepeat ? this.#render(task, false) : failure('crash', because('render.threadDied', messageOf(error)));
    }
  }

  async #end(): Promise<void> {
    await this.#thread?.rpc.remote.close().catch(() => undefined);
    await this.#thread?.worker.terminate();
  }

  #open(): Rpc<RenderService> {
    if (this.#thread) return this.#thread.rpc;
    const worker = new Worker(threadFile('render'), {
      workerData: this.setup,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const rpc = new Rpc<RenderService>(worker);
    rpc.serve(this.host);
    const died = (error: Error): void => {
      if (this.#thread?.rpc === rpc && !this.#isClosed) {
        this.#thread = undefined;
        this.host.warn("The browser's thread died, and was replaced.");
      }
      rpc.fail(error);
    };
    worker.on('error', died).on('exit', () => died(new Error("The browser's thread has ended.")));
    this.#thread = { worker, rpc };
    return rpc;
  }
}
