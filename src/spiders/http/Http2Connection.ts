import { type ClientHttp2Session, connect, constants, type OutgoingHttpHeaders } from 'node:http2';
import type { Socket } from 'node:net';
import { type Exchange, MOST_HEADER_BYTES } from './Exchange.js';

const IDLE_MS = 30_000;
const STREAM_WINDOW_BYTES = 1 << 20;
const SESSION_WINDOW_BYTES = 8 << 20;
/** RFC 9113 8.2.2 forbids these. */
const CONNECTION_HEADERS = /^(connection|proxy-connection|keep-alive|transfer-encoding|upgrade)$/;

function fieldsOf(path: string, headers: string[]): OutgoingHttpHeaders {
  const fields: OutgoingHttpHeaders = { ':path': path };
  for (let index = 0; index < headers.length; index += 2) {
    const name = headers[index].toLowerCase();
    if (!CONNECTION_HEADERS.test(name)) fields[name === 'host' ? ':authority' : name] = headers[index + 1];
  }
  return fields;
}

/**
 * A connection that carries all of an origin's requests at once. It uses Node's own client, because undici's drops
 * the requests under way at a graceful GOAWAY, and encodes the bytes of a header twice.
 */
export class Http2Connection {
  readonly #session: ClientHttp2Session;

  constructor(origin: string, socket: Socket) {
    const session = connect(origin, {
      createConnection: () => socket,
      maxHeaderListPairs: 2000,
      settings: { enablePush: false, initialWindowSize: STREAM_WINDOW_BYTES, maxHeaderListSize: MOST_HEADER_BYTES },
    });
    // Each stream hears of the error too.
    session.on('error', () => undefined);
    session.once('remoteSettings', () => session.destroyed || session.setLocalWindowSize(SESSION_WINDOW_BYTES));
    session.setTimeout(IDLE_MS, () => this.retire());
    session.unref();
    this.#session = session;
  }

  get open(): boolean {
    return !this.#session.closed && !this.#session.destroyed;
  }

  get(path: string, headers: string[], exchange: Exchange): void {
    const stream = this.#session.request(fieldsOf(path, headers));
    let missing: number | undefined;
    exchange.release = (outcome): void => {
      if (outcome !== 'complete') stream.close(constants.NGHTTP2_CANCEL);
      // The fault may be the connection's.
      if (outcome === 'failed') this.retire();
    };
    exchange.onConnect();
    stream.on('response', (fields, _flags: number, raw: string[] = []) => {
      const status = fields[':status'] ?? 0;
      missing = status === 304 ? 0 : Number(fields['content-length'] ?? 0);
      exchange.head(status, '', raw.slice(2));
      // Not before now: Node may hand a flowing stream its first chunk ahead of the headers.
      stream.on('data', (chunk: Buffer) => {
        missing = (missing ?? 0) - chunk.length;
        exchange.onData(chunk);
      });
    });
    let failure: Error | undefined;
    stream.on('error', (error) => {
      failure = error;
    });
    stream.on('close', () => {
      if (!failure && stream.rstCode === constants.NGHTTP2_NO_ERROR && missing !== undefined && missing <= 0)
        exchange.onComplete();
      else exchange.onError(failure ?? new Error('the HTTP/2 stream closed before the end of the response'));
    });
  }

  /** Closes once the requests under way have ended. */
  retire(): void {
    this.#session.close();
  }
}
