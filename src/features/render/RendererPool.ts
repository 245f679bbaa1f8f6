import { Semaphore } from '../../model/Semaphore.js';
import type { PoolLoad } from '../../spiders/sites/Load.js';
import { type BrowserThread, PAGE_ENDED, type PageServices } from './BrowserThread.js';
import type { Failure, RenderTask, Snapshot } from './protocol.js';

let lastId = 0;

/** One crawl's tabs, in a browser of its own or in one that it shares. */
export class RendererPool {
  readonly #owner = ++lastId;
  readonly #tabs: Semaphore;
  #hasRendered = false;
  #closing: Promise<void> | undefined;

  constructor(
    size: number,
    private readonly browser: BrowserThread,
    private readonly isShared: boolean,
  ) {
    this.#tabs = new Semaphore(size);
  }

  get load(): PoolLoad & { waiting: number } {
    const { size, busy, waiting } = this.#tabs;
    return { size, busy, blocked: false, waiting };
  }

  /** Runs `work` when a tab is free, and reserves that tab until the work ends. */
  withTab<T>(work: () => Promise<T>): Promise<T> {
    return this.#tabs.run(work);
  }

  /** Once the pool is closed it never settles, unless the browser is shared: others may wait for what it shows. */
  render(task: Omit<RenderTask, 'id' | 'owner'>, services: PageServices): Promise<Snapshot | Failure> {
    const isOpen = (): boolean => this.#closing === undefined;
    this.#hasRendered = true;
    return new Promise((resolve, reject) => {
      const abandon = (): unknown => this.isShared && resolve(PAGE_ENDED);
      this.browser.render({ ...task, id: ++lastId, owner: this.#owner }, services, isOpen).then(
        (result) => (isOpen() ? resolve(result) : abandon()),
        (error) => (isOpen() ? reject(error) : abandon()),
      );
    });
  }

  /** Abandons the pages in progress, and resolves when their tabs have gone. */
  close(): Promise<void> {
    if (this.isShared) this.#closing ??= this.#hasRendered ? this.browser.release(this.#owner) : Promise.resolve();
    this.#closing ??= this.browser.close();
    return this.#closing;
  }
}
