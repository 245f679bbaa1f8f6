import type { MessagePort } from 'node:worker_threads';
import type { Bodies } from '../model/fetching.js';
import type { HeldBody } from './protocol.js';

const MOST_BYTES = 24 << 20;

/** The bodies that wait on one spider for a thinker. */
export class HeldBodies {
  readonly #bodies = new Map<number, Uint8Array>();
  #bytes = 0;

  constructor(private readonly thread: number) {}

  get isFull(): boolean {
    return this.#bytes > MOST_BYTES;
  }

  hold(id: number, bytes: Uint8Array): HeldBody {
    this.#bodies.set(id, bytes);
    this.#bytes += bytes.length;
    return { id, thread: this.thread, length: bytes.length };
  }

  /** Moves the bodies through the port, or without a port drops them. Ids from a spider that has died are left out. */
  release(ids: number[], port: MessagePort | undefined): void {
    const bodies: Bodies = [];
    for (const id of ids) {
      const bytes = this.#bodies.get(id);
      if (!bytes) continue;
      this.#bodies.delete(id);
      this.#bytes -= bytes.length;
      bodies.push([id, bytes]);
    }
    const buffers = bodies.map(([, { buffer }]) => buffer as ArrayBuffer);
    port?.postMessage(bodies, buffers);
    port?.close();
  }
}
