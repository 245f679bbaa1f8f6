import type { PageSink } from '../../engine/PageSink.js';
import type { PageTask } from '../../thinkers/protocol.js';

const MOST_PAGES = 32;
const MOST_BYTES = 8 << 20;

export interface QueuedPage {
  task: PageTask;
  body: Uint8Array;
  duplicateOf: string | undefined;
}

/** The pages that wait for the caller's loop. */
export class PageQueue implements PageSink {
  readonly #pages: (QueuedPage & { done(): void })[] = [];
  #bytes = 0;
  #isClosed = false;
  #wake: () => void = () => undefined;

  constructor(readonly types: string[]) {}

  get congested(): boolean {
    return this.#pages.length >= MOST_PAGES || this.#bytes >= MOST_BYTES;
  }

  take(task: PageTask, body: Uint8Array, duplicateOf?: string): Promise<void> {
    return new Promise((done) => {
      this.#pages.push({ task, body, duplicateOf, done });
      this.#bytes += body.length;
      this.#wake();
    });
  }

  /** Ends the caller's loop. Pages that were not delivered stay queued in the store. */
  readonly close = (): void => {
    this.#isClosed = true;
    this.#wake();
  };

  async *[Symbol.asyncIterator](): AsyncIterator<QueuedPage> {
    while (!this.#isClosed) {
      const page = this.#pages.shift();
      if (page) {
        this.#bytes -= page.body.length;
        yield page;
        page.done();
      } else await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }
}
