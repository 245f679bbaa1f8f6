import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { faultOf } from '../faults.js';
import type { Dialer, Route } from './Dialer.js';
import type { Exchange } from './Exchange.js';
import { Http1Connection } from './Http1Connection.js';
import type { Http2Connection } from './Http2Connection.js';
import { isSloppyResponse, lenientGet } from './lenientGet.js';

/** After this many, the strict parser is not tried first any more. */
const SLOPPY_SERVER = 2;

type Parser = 'strict' | 'lenient';

interface Call {
  path: string;
  headers: string[];
  exchange: Exchange;
}

/** The connections to one origin: a shared one if it speaks HTTP/2, else one for each request under way. */
export class Origin {
  #shared: Http2Connection | undefined;
  /** While `#shared` is being replaced. It never rejects. */
  #reopening: Promise<void> | undefined;
  #idle: Http1Connection[] = [];
  /** How many responses in a row only the lenient parser might read. */
  #sloppyInARow = 0;
  #retired = false;

  constructor(
    private readonly dialer: Dialer,
    private readonly route: Route,
  ) {}

  /** A retry takes no idle connection, in case the fault was that of one like it. */
  get(call: Call, isRetry: boolean): void {
    if (this.#sloppyInARow >= SLOPPY_SERVER) {
      this.#connect(call, 'lenient');
      return;
    }
    const kept = isRetry ? undefined : this.#keptConnection();
    call.exchange.recover = (error): boolean => this.#recover(call, error, kept !== undefined);
    if (!kept) this.#connect(call, 'strict');
    else if (kept instanceof Http1Connection) this.#send(kept, call);
    else kept.get(call.path, call.headers, call.exchange);
  }

  /** Closes each connection as soon as it is idle. */
  retire(): void {
    this.#retired = true;
    this.#shared?.retire();
    for (const connection of this.#idle.splice(0)) connection.destroy();
  }

  /** Sends a call once more where the fault is not the page's, and answers whether it did. */
  #recover(call: Call, error: Error, wasKept: boolean): boolean {
    const sloppy = isSloppyResponse(error);
    if (sloppy) this.#sloppyInARow++;
    // A server may close a kept connection just as a request sets out (RFC 9112 9.3.1).
    else if (!wasKept || faultOf(error, 0).cause !== 'connection') return false;
    call.exchange.release?.('failed');
    this.#connect(call, sloppy ? 'lenient' : 'strict');
    return true;
  }

  #keptConnection(): Http1Connection | Http2Connection | undefined {
    if (this.#shared?.open) return this.#shared;
    let idle = this.#idle.pop();
    while (idle && !idle.open) idle = this.#idle.pop();
    return idle;
  }

  #connect(call: Call, parser: Parser): void {
    const dialing = new AbortController();
    call.exchange.release = (): void => dialing.abort();
    const failed = (error: unknown): void => call.exchange.fail(error);
    const dial = async (): Promise<void> =>
      this.#use(await this.dialer.dial(this.route, ['h2', 'http/1.1'], dialing.signal), call, parser, dialing.signal);
    const join = async (): Promise<void> => {
      if (dialing.signal.aborted) return;
      if (this.#shared?.open) this.#shared.get(call.path, call.headers, call.exchange);
      else await dial();
    };
    if (!this.#shared || this.#shared.open) join().catch(failed);
    // One handshake serves all the requests that a closed HTTP/2 connection has left behind.
    else if (this.#reopening !== undefined) this.#reopening.then(join).catch(failed);
    else {
      this.#reopening = dial()
        .catch(failed)
        .finally(() => {
          this.#reopening = undefined;
        });
    }
  }

  async #use(socket: Socket, call: Call, parser: Parser, givenUp: AbortSignal): Promise<void> {
    const { path, headers, exchange } = call;
    const { origin, host } = this.route.target;
    if ((socket as TLSSocket).alpnProtocol === 'h2') {
      const { Http2Connection } = await import('./Http2Connection.js');
      // Of several connections that were opened at once, the first serves all.
      if (this.#shared?.open) socket.destroy();
      else this.#shared = new Http2Connection(origin, socket);
      if (!givenUp.aborted) this.#shared.get(path, headers, exchange);
      if (this.#retired) this.#shared.retire();
    } else if (parser === 'lenient') {
      lenientGet(socket, host, path, headers, exchange);
    } else {
      const redial = (signal: AbortSignal): Promise<Socket> => this.dialer.dial(this.route, ['http/1.1'], signal);
      this.#send(new Http1Connection(origin, socket, redial), call);
    }
  }

  #send(connection: Http1Connection, { path, headers, exchange }: Call): void {
    exchange.release = (outcome): void => {
      if (outcome === 'complete') this.#sloppyInARow = 0;
      if (outcome === 'complete' && !this.#retired) this.#idle.push(connection);
      // undici may be in the middle of parsing.
      else queueMicrotask(() => connection.destroy());
    };
    connection.get(path, headers, exchange);
  }
}
