import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { Dialer, Route } from './Dialer.js';
import type { Exchange } from './Exchange.js';
import { Http1Connection } from './Http1Connection.js';
import type { Http2Connection } from './Http2Connection.js';

/** The connections to one origin: a shared one if it speaks HTTP/2, else one for each request under way. */
export class Origin {
  #shared: Http2Connection | undefined;
  #idle: Http1Connection[] = [];
  #retired = false;

  constructor(
    private readonly dialer: Dialer,
    private readonly route: Route,
  ) {}

  get(path: string, headers: string[], exchange: Exchange): void {
    if (this.#shared?.open) {
      this.#shared.get(path, headers, exchange);
      return;
    }
    let idle = this.#idle.pop();
    while (idle && !idle.open) idle = this.#idle.pop();
    if (idle) this.#send(idle, path, headers, exchange);
    else this.#connect(path, headers, exchange).catch((error) => exchange.onError(error));
  }

  /** Closes each connection as soon as it is idle. */
  retire(): void {
    this.#retired = true;
    this.#shared?.retire();
    for (const connection of this.#idle.splice(0)) connection.destroy();
  }

  async #connect(path: string, headers: string[], exchange: Exchange): Promise<void> {
    const dialing = new AbortController();
    exchange.release = (): void => dialing.abort();
    const socket = await this.dialer.dial(this.route, ['h2', 'http/1.1'], dialing.signal);
    const { origin } = this.route.target;
    if ((socket as TLSSocket).alpnProtocol === 'h2') {
      const connection = await this.#share(socket);
      if (!dialing.signal.aborted) connection.get(path, headers, exchange);
      if (this.#retired) connection.retire();
    } else {
      const redial = (signal: AbortSignal): Promise<Socket> => this.dialer.dial(this.route, ['http/1.1'], signal);
      this.#send(new Http1Connection(origin, socket, redial), path, headers, exchange);
    }
  }

  /** Of several connections that were opened at once, the first serves all. */
  async #share(socket: Socket): Promise<Http2Connection> {
    const { Http2Connection } = await import('./Http2Connection.js');
    if (this.#shared?.open) socket.destroy();
    else this.#shared = new Http2Connection(this.route.target.origin, socket);
    return this.#shared;
  }

  #send(connection: Http1Connection, path: string, headers: string[], exchange: Exchange): void {
    exchange.release = (outcome): void => {
      if (outcome === 'complete' && !this.#retired) this.#idle.push(connection);
      // undici may be in the middle of parsing.
      else queueMicrotask(() => connection.destroy());
    };
    connection.get(path, headers, exchange);
  }
}
