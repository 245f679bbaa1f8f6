import type { Socket } from 'node:net';
import { setImmediate as afterIo } from 'node:timers/promises';
import type { TLSSocket } from 'node:tls';
import type { Dispatcher } from 'undici';
import { codeOf } from '../../api/errors.js';
import type { FetchFault, FetchRequest, FetchResult } from '../../model/fetching.js';
import type { ResponseReader } from '../response/ResponseReader.js';
import type { Connector } from './connect.js';
import { connectorFor, type Route } from './connect.js';
import { Exchange, MOST_HEADER_BYTES } from './Exchange.js';
import { isSloppyResponse, lenientGet } from './lenient.js';
import type { ProxyServer } from './proxies.js';
import { requestHeaders } from './requestHeaders.js';
import { hasTooManySockets } from './sockets.js';
import { undici } from './undici.js';

/** After this many sloppy responses in a row, the strict parser is not tried first any more. */
const SLOPPY_SERVER = 2;

/** `kept` and `http2` connections are used again; a `new` or `lenient` one carries one request over HTTP/1.1. */
type Transport = 'kept' | 'http2' | 'new' | 'lenient';

function refusesHttp1(error: Error | undefined): boolean {
  return codeOf(error) === 'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL';
}

/** Sends one origin's requests. A GET is sent once more where the connection failed, and not the page. */
export class Origin {
  readonly #pools = new Map<Transport, Dispatcher>();
  readonly #connect: Connector;
  /** The proxy that is sent whole URLs; an https origin is reached through a tunnel instead. */
  readonly #forwarder: ProxyServer | undefined;
  #http2: 'off' | 'offered' | 'required';
  #hasResponded = false;
  #sloppyInARow = 0;

  constructor(private readonly route: Route) {
    this.#connect = connectorFor(route, false);
    this.#http2 = route.site.http2 && route.target.protocol === 'https:' ? 'offered' : 'off';
    this.#forwarder = route.target.protocol === 'http:' ? route.proxy : undefined;
  }

  /** `newReader` makes the reader for each try. */
  async fetch(request: FetchRequest, newReader: () => ResponseReader): Promise<FetchResult> {
    const transport = this.#firstTransport(request);
    const first = this.#send(request, transport, newReader());
    const result = await first.reader.result;
    // undici frees a connection one iteration of the event loop after its response. An earlier request would open another.
    await afterIo();
    if ('status' in result) {
      this.#hasResponded = true;
      if (transport !== 'lenient') this.#sloppyInARow = 0;
      return result;
    }
    const next = request.method === 'GET' ? this.#secondTransport(transport, first, result) : undefined;
    if (!next) return result;
    const second = this.#send(request, next, newReader());
    const last = await second.reader.result;
    if ('status' in last) return last;
    // A body whose chunks the lenient parser cannot read either may look cut short to it.
    if (next === 'lenient' && first.hasResponse && last.cause === 'connection') return result;
    if (!refusesHttp1(second.error)) return transport === 'http2' ? last : { ...last, resent: true };
    this.#http2 = 'required';
    return result;
  }

  /** Closes each connection as soon as it is idle. */
  close(): void {
    for (const pool of this.#pools.values()) pool.close(() => undefined);
    this.#pools.clear();
  }

  #firstTransport({ method, isRetry }: FetchRequest): Transport {
    // undici would send a POST again after a GOAWAY.
    if (this.#http2 === 'required' || (this.#http2 === 'offered' && method === 'GET')) return 'http2';
    if (method === 'GET' && (this.route.isBrief || this.#sloppyInARow >= SLOPPY_SERVER)) return 'lenient';
    // A retry avoids the kept connections, since the first try may have failed on a stale one.
    return isRetry ? 'new' : 'kept';
  }

  #secondTransport(first: Transport, { error, hasResponse }: Exchange, fault: FetchFault): Transport | undefined {
    if (first === 'http2') {
      if (!error && fault.cause !== 'timeout') return undefined;
      // Many servers send a GOAWAY after some number of requests.
      if (error?.message.includes('GOAWAY')) return this.#http2 === 'required' ? 'http2' : 'new';
      if (this.#http2 === 'required') return undefined;
      this.#http2 = 'off';
      return 'new';
    }
    if (!error || (hasResponse && fault.cause !== 'protocol')) return undefined;
    if (refusesHttp1(error)) {
      this.#http2 = 'required';
      return 'http2';
    }
    if (first === 'lenient') return undefined;
    if (isSloppyResponse(error)) {
      this.#sloppyInARow++;
      return 'lenient';
    }
    // A server may close a kept connection just as a request sets out (RFC 9112 9.3.1).
    return first !== 'new' && this.#hasResponded && fault.cause === 'connection' ? 'new' : undefined;
  }

  #send(request: FetchRequest, transport: Transport, reader: ResponseReader): Exchange {
    const { url, method, body, site } = request;
    const { origin, host } = this.route.target;
    const path = this.#forwarder ? url : url.slice(origin.length);
    const { all, open } = requestHeaders(request, this.#forwarder?.authorization);
    const exchange = new Exchange(site, this.#forwarder, reader, transport === 'http2');
    reader.requestHeaders = open;
    // Many times quicker than `flat`.
    const headers = ([] as string[]).concat(...all);
    if (transport === 'lenient') {
      this.#connect(false)
        .then((socket) => lenientGet(socket, host, path, headers, exchange))
        .catch((error) => exchange.onResponseError(undefined, error));
    } else {
      const pool = this.#pools.get(transport) ?? this.#openPool(transport);
      pool.dispatch({ method, path, headers, body }, exchange);
      if (transport === 'new') pool.close(() => undefined);
      else this.#pools.set(transport, pool);
      if (hasTooManySockets()) this.close();
    }
    return exchange;
  }

  #openPool(transport: Transport): Dispatcher {
    const allowH2 = transport === 'http2';
    const open = allowH2 ? connectorFor(this.route, true) : this.#connect;
    return new (undici().Pool)(this.route.target.origin, {
      connect: (_options, callback): void => {
        const opened = (socket: Socket): void => {
          if (allowH2 && (socket as TLSSocket).alpnProtocol !== 'h2') {
            socket.destroy();
            callback(new Error('the server does not speak HTTP/2'), null);
          } else callback(null, socket);
        };
        open(this.route.target.protocol === 'http:').then(opened, (error) => callback(error, null));
      },
      connections: allowH2 ? 1 : this.route.site.atOnce,
      pipelining: allowH2 ? this.route.site.atOnce : 1,
      allowH2,
      // undici refuses headers that reach its limit.
      maxHeaderSize: MOST_HEADER_BYTES + 1,
      // The Watchdog keeps the time.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }
}
