import { Worker } from 'node:worker_threads';
import { messageOf } from '../../api/errors.js';
import { threadFile } from '../../model/packageFile.js';
import { Semaphore } from '../../model/Semaphore.js';
import { Rpc } from '../../model/threads/rpc.js';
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

/** A shared browser ends after resting for this long, and gives its memory back. */
const IDLE_MS = 5 * 60_000;

export const PAGE_ENDED = failure('rule', because('render.pageEnded'));

/** What a page in a tab asks of its crawl. */
export type PageServices = Omit<RenderHost, 'warn'>;

/** The browser's thread, as the main thread sees it. It starts with the first page, and several crawls may share it. */
export class BrowserThread {
  readonly #tabs: Semaphore;
  /** By the task's id. */
  readonly #pages = new Map<number, PageServices>();
  #thread: { worker: Worker; rpc: Rpc<RenderService> } | undefined;
  #idle: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(
    size: number,
    private readonly setup: BrowserSetup,
    private readonly warn: (message: string) => void,
  ) {
    this.#tabs = new Semaphore(size);
  }

  /** `isWanted` is asked when a tab is free. */
  render(task: RenderTask, services: PageServices, isWanted: () => boolean): Promise<Snapshot | Failure> {
    return this.#tabs.run(async () => {
      clearTimeout(this.#idle);
      this.#pages.set(task.id, services);
      try {
        return isWanted() ? await this.#render(task) : PAGE_ENDED;
      } finally {
        this.#pages.delete(task.id);
        if (this.#pages.size === 0) this.#idle = setTimeout(() => void this.#end(), IDLE_MS).unref();
      }
    });
  }

  async release(owner: number): Promise<void> {
    await this.#thread?.rpc.remote.release(owner).catch(() => undefined);
  }

  /** Abandons the pages in progress, and resolves when the browser has exited. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#end();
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
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.rpc.remote.close().catch(() => undefined);
    await thread?.worker.terminate();
  }

  #open(): Rpc<RenderService> {
    if (this.#thread) return this.#thread.rpc;
    const worker = new Worker(threadFile('render'), {
      workerData: this.setup,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const rpc = new Rpc<RenderService>(worker);
    const pages = this.#pages;
    rpc.serve({
      load: async (id, request) => pages.get(id)?.load(id, request) ?? PAGE_ENDED,
      permitSocket: async (id, url) => pages.get(id)?.permitSocket(id, url) ?? PAGE_ENDED,
      refuseMessage: async (id, url, body) => pages.get(id)?.refuseMessage(id, url, body) ?? PAGE_ENDED,
      acceptCookies: async (id, cookies) => pages.get(id)?.acceptCookies(id, cookies),
      warn: this.warn,
    } satisfies RenderHost);
    const died = (error: Error): void => {
      if (this.#thread?.rpc === rpc) {
        this.#thread = undefined;
        this.warn("The browser's thread died, and was replaced.");
      }
      rpc.fail(error);
    };
    worker.on('error', died).on('exit', () => died(new Error("The browser's thread has ended.")));
    this.#thread = { worker, rpc };
    return rpc;
  }
}
