import { createRequire } from 'node:module';
import type { Client, Dispatcher } from 'undici';
import type { Dialer, Route } from './Dialer.js';

/** undici refuses headers that reach its limit. */
const HEADER_LIMIT = (64 << 10) + 1;

// All of undici takes four times as long to load, in every spider thread.
const UndiciClient: typeof Client = createRequire(import.meta.url)('undici/lib/dispatcher/client.js');

/** One socket, opened when needed and kept alive. It carries one request at a time, so a fault spoils only that one. */
export class Connection {
  readonly #client: Client;
  #dialing: AbortController | undefined;

  constructor(dialer: Dialer, route: Route) {
    this.#client = new UndiciClient(route.target.origin, {
      allowH2: true,
      maxHeaderSize: HEADER_LIMIT,
      // The Watchdog keeps the time, also while connecting.
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: (_options, callback): void => {
        this.#dialing = new AbortController();
        dialer.dial(route, this.#dialing.signal).then(
          (socket) => callback(null, socket),
          (error) => callback(error, null),
        );
      },
    });
  }

  get(path: string, headers: string[], handler: Dispatcher.DispatchHandler): void {
    this.#client.dispatch({ method: 'GET', path, headers }, handler);
  }

  destroy(): void {
    this.#dialing?.abort();
    this.#client.destroy(null, () => undefined);
  }
}
