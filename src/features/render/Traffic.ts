import { isUtf8 } from 'node:buffer';
import { STATUS_CODES } from 'node:http';
import type { CDPSession } from 'playwright-core';
import { messageOf } from '../../api/errors.js';
import { decodeBody } from '../../model/body/contentCoding.js';
import { ABANDONED } from '../../model/fetching.js';
import { originOf, withoutFragment } from '../../model/url/target.js';
import type { PendingRequests } from './PendingRequests.js';
import { type BrowserResponse, type Failure, failure, type RenderHost, type RenderTask } from './protocol.js';
import { because } from './reasons.js';

export interface PausedRequest {
  requestId: string;
  frameId: string;
  networkId?: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

export interface Network {
  /** The browser-wide session, which sees the requests of all frames and workers. */
  session: CDPSession;
  host: RenderHost;
  hanging: Set<string>;
}

/** A page's request for a script or for data, and how it ended. */
export interface Subrequest {
  url: string;
  isData: boolean;
  failure: Failure | undefined;
}

/** Resource types that add nothing to a page's text or links. The crawl itself fetches any that its job needs. */
const UNWANTED = /^(Image|Media|Font|TextTrack|Manifest|Ping|CSPViolationReport|Prefetch|EventSource)$/;
const MOST_REQUESTS = 2000;
const MOST_RELOADS = 2;
const MOST_DESTINATIONS = 20;
const TRANSFER_HEADERS = /^(content-encoding|content-length|transfer-encoding|connection|keep-alive|alt-svc)$/;

const buffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

/** The browser asks for a tab's icon by itself, and gives that request no type. */
const isIcon = ({ resourceType, request }: PausedRequest): boolean =>
  resourceType === 'Other' && request.headers.Accept?.startsWith('image/') === true;

/** Handles the intercepted requests of one page while it is rendered. */
export class Traffic {
  readonly loaded: Subrequest[] = [];
  readonly destinations = new Set<string>();
  readonly #asked = new Set<string>();
  readonly #origins: Set<string>;
  #requests = 0;
  #documents = 0;

  constructor(
    private readonly task: RenderTask,
    private readonly network: Network,
    private readonly pending: PendingRequests,
    /** `cookies` are the browser's name=value pairs that the cookie jar has too. */
    private readonly tab: { mainFrame: string; cookies: Set<string> },
  ) {
    this.#origins = new Set([originOf(task.url)]);
  }

  knowsOrigin(url: string): boolean {
    return this.#origins.has(originOf(url));
  }

  handle(paused: PausedRequest): void {
    const { requestId, frameId, resourceType, request } = paused;
    const { url, body, headers } = this.task;
    if (UNWANTED.test(resourceType) || isIcon(paused)) this.#refuse(requestId);
    else if (resourceType !== 'Document' || frameId !== this.tab.mainFrame) void this.#forward(paused);
    else if (this.#documents++ === 0) this.#fulfil(requestId, { status: 200, headers, setCookies: [], body });
    else if (request.url === withoutFragment(url) && this.#documents <= 1 + MOST_RELOADS) void this.#forward(paused);
    else {
      // A 204 keeps the page in place. The crawl's rules decide whether the destination is fetched.
      if (request.method === 'GET' && this.destinations.size < MOST_DESTINATIONS) this.destinations.add(request.url);
      this.#fulfil(requestId, { status: 204, headers: {}, setCookies: [], body: new Uint8Array() });
    }
  }

  async #forward({ requestId, networkId, resourceType, request }: PausedRequest): Promise<void> {
    const { url, method, postDataEntries } = request;
    const isCode = resourceType === 'Script' || resourceType === 'Stylesheet';
    const isRepeat = this.#asked.has(url);
    this.#asked.add(url);
    this.#origins.add(originOf(url));
    const headers = Object.fromEntries(
      Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const sent =
      postDataEntries && Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
    const body = sent?.toString();
    const giveUp = isCode ? (): void => this.#refuse(requestId) : undefined;
    const { progress, responded } = this.pending.forwarded(networkId ?? requestId, { url, method, body }, giveUp);

    let result: BrowserResponse | Failure;
    try {
      if (++this.#requests > MOST_REQUESTS) throw new Error(`the page made over ${MOST_REQUESTS} requests`);
      if (sent && !isUtf8(sent)) throw new Error('its body is not text');
      const sharing = isCode ? 'code' : isRepeat ? 'none' : 'data';
      const newCookies = this.#newCookies(url, headers.cookie);
      result = await this.network.host.load(this.task.id, {
        url,
        method,
        headers,
        body,
        sharing,
        newCookies,
        progress,
      });
      if ('body' in result) this.#fulfil(requestId, isCode ? cacheable(result) : result);
    } catch (error) {
      result = failure('protocol', because('text', messageOf(error)));
    }
    if ('cause' in result && progress[0] !== ABANDONED) this.#refuse(requestId);
    const isData = resourceType === 'XHR' || resourceType === 'Fetch';
    const isNoted =
      (isData || resourceType === 'Script') && method !== 'OPTIONS' && this.#requests <= MOST_REQUESTS + 1;
    if (isNoted && progress[0] !== ABANDONED) this.#note(url, isData, result);
    responded();
  }

  #note(url: string, isData: boolean, result: BrowserResponse | Failure): void {
    if ('cause' in result) this.loaded.push({ url, isData, failure: result });
    else if (result.status < 300) this.loaded.push({ url, isData, failure: undefined });
    else if (result.status >= 400) {
      this.loaded.push({ url, isData, failure: failure('status', because('status', result.status), result.status) });
    }
  }

  #newCookies(url: string, header: string | undefined): string[] {
    if (!header || originOf(url) !== originOf(this.task.url)) return [];
    const pairs = header.split('; ').filter((pair) => !this.tab.cookies.has(pair));
    for (const pair of pairs) this.tab.cookies.add(pair);
    return pairs;
  }

  /** Throws for a body that cannot be decoded within the size limit. */
  #fulfil(requestId: string, { status, headers, setCookies, body }: BrowserResponse): void {
    const decoded = decodeBody(buffer(body), headers['content-encoding'], this.task.maxBytes);
    const pairs = Object.entries(headers).filter(([name]) => !TRANSFER_HEADERS.test(name));
    for (const text of setCookies) {
      pairs.push(['set-cookie', text]);
      this.tab.cookies.add(text.split(';', 1)[0].trim());
    }
    this.network.session
      .send('Fetch.fulfillRequest', {
        requestId,
        responseCode: status,
        responsePhrase: STATUS_CODES[status] ?? 'Unknown',
        responseHeaders: pairs.map(([name, value]) => ({ name, value: value.replaceAll('\n', ', ') })),
        body: decoded.toString('base64'),
      })
      .catch(() => this.#refuse(requestId));
  }

  #refuse(requestId: string): void {
    this.network.session.send('Fetch.failRequest', { requestId, errorReason: 'Failed' }).catch(() => undefined);
  }
}

/** Makes a script or style sheet cacheable, so that the tab keeps it compiled for its next page. */
function cacheable(response: BrowserResponse): BrowserResponse {
  const { pragma: _pragma, vary: _vary, age: _age, date: _date, ...headers } = response.headers;
  return response.status === 200
    ? { ...response, headers: { ...headers, 'cache-control': 'max-age=86400' } }
    : response;
}
