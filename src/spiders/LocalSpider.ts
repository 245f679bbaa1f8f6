import { takePayload } from '../model/body/payload.js';
import type { FetchRequest } from '../model/fetching.js';
import { BatchRunner } from './BatchRunner.js';
import type { Fetcher } from './Fetcher.js';
import type { SpiderResult } from './protocol.js';
import type { SpiderPlan } from './SpiderPool.js';

/** Stands in for the pool, and fetches on the caller's thread. */
export class LocalSpider {
  readonly #runner: BatchRunner;
  readonly #open = new Map<number, (result: SpiderResult) => void>();
  #nextId = 0;

  constructor(fetcher: Fetcher, onCookies: SpiderPlan['onCookies']) {
    this.#runner = new BatchRunner(fetcher, {
      number: 0,
      addCookies: onCookies,
      addResult: (id, result): void => {
        // The thread outlives its requests, so a response that nobody reads must hold no shared memory and no file.
        if ('status' in result && result.payload) result.payload = { bytes: takePayload(result.payload) };
        this.#open.get(id)?.(result);
        this.#open.delete(id);
      },
    });
  }

  fetch(site: string, atOnce: number, request: FetchRequest): Promise<SpiderResult> {
    return new Promise((resolve) => {
      const id = this.#nextId++;
      this.#open.set(id, resolve);
      this.#runner.accept([{ site, atOnce, requests: [{ id, ...request }] }], 0);
    });
  }

  cancel(site: string): void {
    this.#runner.cancel(site);
  }
}
