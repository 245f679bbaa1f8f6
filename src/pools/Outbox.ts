import { parentPort } from 'node:worker_threads';
import type { Results } from './messages.js';

/** On a worker: gathers results into one message. */
export class Outbox<Result> {
  #message: Results<Result> = { ids: [], results: [] };
  #buffers: ArrayBuffer[] = [];

  get size(): number {
    return this.#message.ids.length;
  }

  /** `buffer` is moved, not copied. */
  add(id: number, result: Result, buffer?: ArrayBuffer): void {
    this.#message.ids.push(id);
    this.#message.results.push(result);
    if (buffer) this.#buffers.push(buffer);
  }

  send(): void {
    if (this.size === 0) return;
    parentPort?.postMessage(this.#message, this.#buffers);
    this.#message = { ids: [], results: [] };
    this.#buffers = [];
  }
}
