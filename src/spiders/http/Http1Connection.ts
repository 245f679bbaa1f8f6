import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import type { Client } from 'undici';
import { type Exchange, MOST_HEADER_BYTES } from './Exchange.js';

// All of undici takes four times as long to load, in every spider thread.
const UndiciClient: typeof Client = createRequire(import.meta.url)('undici/lib/dispatcher/client.js');

/** A connection that is kept alive, and carries one request at a time. */
export class Http1Connection {
  readonly #client: Client;
  #redialing: AbortController | undefined;

  /** `redial` is for a socket that closes just before a request is written. */
  constructor(
    origin: string,
    private socket: Socket,
    redial: (signal: AbortSignal) => Promise<Socket>,
  ) {
    let unused = true;
    this.#client = new UndiciClient(origin, {
      // undici refuses headers that reach its limit.
      maxHeaderSize: MOST_HEADER_BYTES + 1,
      // The Watchdog keeps the time.
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: (_options, callback): void => {
        this.#redialing = unused ? undefined : new AbortController();
        unused = false;
        (this.#redialing ? redial(this.#redialing.signal) : Promise.resolve(socket)).then(
          (opened) => {
            this.socket = opened;
            callback(null, opened);
          },
          (error) => callback(error, null),
        );
      },
    });
  }

  get open(): boolean {
    return !this.socket.destroyed;
  }

  get(path: string, headers: string[], exchange: Exchange): void {
    this.#client.dispatch({ method: 'GET', path, headers }, exchange);
  }

  destroy(): void {
    this.#redialing?.abort();
    this.#client.destroy(null, () => this.socket.destroy());
  }
}
