import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';
import type { SiteProfile } from '../../model/fetching.js';
import { packHeaders } from '../../model/threads/packed.js';
import type { ResponseReader } from '../response/ResponseReader.js';
import { type ProxyServer, proxyRefusal } from './proxies.js';
import { Watchdog, watchProgress } from './Watchdog.js';

/** A body that nobody needs is read only to keep its connection, which is not worth a longer wait. */
const DRAIN_MS = 500;
/** A page's stream of events has no end. It gets one when it has not begun, has gone quiet, or has run for this long. */
const EVENTS_MS = { first: 2500, quiet: 1200, most: 5000 };
const GIVEN_UP = new Error('the rest of the response is not wanted');

export const MOST_HEADER_BYTES = 64 << 10;

type Controller = Pick<Dispatcher.DispatchController, 'abort' | 'rawHeaders'>;

/** One request under way: passes what a connection reads on to a `ResponseReader`, and ends exactly once. */
export class Exchange implements Dispatcher.DispatchHandler {
  /** The connection's error, if that ended the request. */
  error: Error | undefined;
  readonly #watchdog: Watchdog;
  readonly #abandonment: NodeJS.Timeout | undefined;
  #controller: Controller | undefined;
  #drainTimer: NodeJS.Timeout | undefined;
  #eventsEndAt: number | undefined;
  #ended = false;
  #status: number | undefined;

  constructor(
    site: SiteProfile,
    /** Set when the response may be the proxy's own. */
    private readonly proxy: ProxyServer | undefined,
    readonly reader: ResponseReader,
    private readonly isHttp2: boolean,
  ) {
    this.#watchdog = new Watchdog(site, (error) => this.#fail(error));
    const { progress } = reader.request;
    if (progress) this.#abandonment = watchProgress(progress, (error) => this.#fail(error));
  }

  /** Whether a response has begun. */
  get hasResponse(): boolean {
    return this.#status !== undefined;
  }

  onRequestStart(controller: Controller): void {
    this.#controller = controller;
    if (this.#ended || !this.reader.sending()) this.#abort();
    // After a GOAWAY, undici sends a request again although its response had begun.
    else if (this.hasResponse)
      this.onResponseError(controller, new Error('the server ended the HTTP/2 connection (GOAWAY)'));
  }

  onResponseStart(
    { rawHeaders }: Controller,
    status: number,
    parsed: IncomingHttpHeaders,
    statusText: string = '',
  ): void {
    // From HTTP/2, undici hands over each byte beyond ASCII as a character in UTF-8.
    const decoded = (bytes: Buffer): string => bytes.toString(this.isHttp2 ? 'utf8' : 'latin1');
    const needsRaw = this.isHttp2 || this.reader.keepsHeaders;
    this.head(status, statusText, needsRaw ? (rawHeaders as Buffer[]).map(decoded) : packHeaders(parsed));
  }

  head(status: number, statusText: string, rawHeaders: string[]): void {
    if (this.#ended) return;
    this.#watchdog.received(0);
    if (status < 200) return;
    this.#status = status;
    if (status === 407 && this.proxy) this.#fail(proxyRefusal(this.proxy, status));
    else if (!this.reader.head(status, statusText, rawHeaders)) this.#abort();
    else if (this.reader.draining) this.#drainTimer = setTimeout(() => this.#fail(GIVEN_UP), DRAIN_MS);
    else if (this.reader.isEventStream) this.#endEventsIn(EVENTS_MS.first);
  }

  #endEventsIn(ms: number): void {
    this.#eventsEndAt ??= performance.now() + EVENTS_MS.most;
    clearTimeout(this.#drainTimer);
    const end = (): void => {
      this.reader.end();
      this.#abort();
    };
    this.#drainTimer = setTimeout(end, Math.max(0, Math.min(ms, this.#eventsEndAt - performance.now())));
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    if (this.#ended) return;
    this.#watchdog.received(chunk.length);
    if (!this.reader.data(chunk)) this.#abort();
    else if (this.#eventsEndAt !== undefined && chunk.includes('data')) this.#endEventsIn(EVENTS_MS.quiet);
  }

  onResponseEnd(): void {
    if (this.#ended) return;
    if (this.isHttp2 && this.reader.incomplete) {
      this.onResponseError(undefined, new Error('the HTTP/2 stream closed before the end of the response'));
      return;
    }
    this.reader.end();
    this.#end();
  }

  onResponseError(_controller: unknown, error: Error): void {
    // undici misses the body that a 204 has announced, though it cannot have one.
    if (this.#status === 204) this.onResponseEnd();
    if (this.#ended) return;
    this.error = error;
    this.#fail(error);
  }

  #fail(error: unknown): void {
    if (this.#ended) return;
    this.reader.fail(error);
    this.#abort();
  }

  #abort(): void {
    this.#end();
    this.#controller?.abort(GIVEN_UP);
  }

  #end(): void {
    this.#ended = true;
    this.#watchdog.stop();
    clearTimeout(this.#drainTimer);
    clearInterval(this.#abandonment);
  }
}
