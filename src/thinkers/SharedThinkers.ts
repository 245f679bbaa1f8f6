import type { Piscina } from 'piscina';
import { messageOf } from '../api/errors.js';
import { Semaphore } from '../model/Semaphore.js';
import { openThinkerThreads, type RunBatch } from './ThinkerPool.js';

/** A thread beyond the first ends after resting for this long, and gives its memory back. */
const IDLE_MS = 30_000;
const YOUNG_GENERATION_MB = 12;

/** Threads for all crawls and single pages of a process. Crawls leave one free, so that no page waits behind them. */
export class SharedThinkers {
  readonly #ofCrawls: Semaphore;
  #piscina: Piscina | undefined;

  constructor(
    count: number,
    private readonly warn: (message: string) => void,
  ) {
    this.#ofCrawls = new Semaphore(count);
  }

  readonly forPages: RunBatch = (batch, signal) => {
    this.#piscina ??= openThinkerThreads(this.warn, {
      workerData: { thinking: new Int32Array(1) },
      minThreads: 1,
      maxThreads: this.#ofCrawls.size + 1,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    }).on('error', (error) => this.warn(`A thread failed between tasks: ${messageOf(error)}`));
    return this.#piscina.run(batch, { signal });
  };

  readonly forCrawls: RunBatch = (batch, signal) => this.#ofCrawls.run(() => this.forPages(batch, signal));

  async close(): Promise<void> {
    await this.#piscina?.destroy();
  }
}
