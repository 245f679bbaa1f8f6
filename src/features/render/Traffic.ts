import { isUtf8 } from 'node:buffer';
import { STATUS_CODES } from 'node:http';
import type { CDPSession } from 'playwright-core';
import { messageOf } from '../../api/errors.js';
import { decodeBody } from '../../model/body/contentCoding.js';
import { shareDomain } from '../../model/domains.js';
import { ABANDONED } from '../../model/fetching.js';
import { originOf, withoutFragment } from '../../model/url/target.js';
import type { PendingRequests } from './PendingRequests.js';
import { type BrowserResponse, type Failure, failure, type RenderHost, type RenderTask } from './protocol.js';
import { because } from './reasons.js';
import { Sockets } from './Sockets.js';
import type { TabCookies } from './TabCookies.js';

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
  /** Tells apart the requests to one URL. */
  body?: string;
  isData: boolean;
  /** Whether it goes to the page's own site. */
  isOwn: boolean;
  isSocket?: boolean;
  isUnanswered?: boolean;
  failure: Failure | undefined;
}

/** Resource types that add nothing to a page's text or links. The crawl itself fetches any that its job needs. */
const UNWANTED = /^(Media|TextTrack|Manifest|Ping|CSPViolationReport)$/;
const DATA = /^(XHR|Fetch|EventSource)$/;
/** An address that says that it answers only when there is news. */
const LONG_POLL = /poll|subscri|listen|comet|socket|watch\b|stream|notif|updates|events|\b(live|wait)\b/i;
/** Stands in for each image that the job does not need, so that the page gets its load event. */
const BLANK_IMAGE: BrowserResponse = {
  status: 200,
  headers: { 'content-type': 'image/gif', 'cache-control': 'max-age=86400', 'access-control-allow-origin': '*' },
  setCookies: [],
  body: Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64'),
};
const NO_CONTENT: BrowserResponse = { status: 204, headers: {}, setCookies: [], body: new Uint8Array() };
const CLOSED_SHADOW = /(?<=shadowrootmode=["']?)closed/g;
const MOST_REQUESTS = 2000;
const MOST_RELOADS = 2;
/** In bytes. A counter of visits answers with no more. */
const MOST_ACKNOWLEDGEMENT = 2;
const MOST_DESTINATIONS = 20;
const TRANSFER_HEADERS = /^(content-encoding|content-length|transfer-encoding|connection|keep-alive|alt-svc)$/;

const buffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

/** The browser asks for a tab's icon by itself, and gives that request no type. */
const isIcon = ({ resourceType, request }: PausedRequest): boolean =>
  resourceType === 'Other' && request.headers.Accept?.startsWith('image/') === true;

/** No script can reach a declared shadow root that is closed. */
function withOpenShadows(body: Uint8Array): Uint8Array {
  const bytes = buffer(body);
  return bytes.includes('shadowrootmode')
    ? Buffer.from(bytes.toString('latin1').replace(CLOSED_SHADOW, 'open'), 'latin1')
    : body;
}

/** Handles the intercepted requests of one page while it is rendered. */
export class Traffic {
  readonly loaded: Subrequest[] = [];
  readonly destinations = new Set<string>();
  readonly asked = new Set<string>();
  /** The source of the scripts that a sample has fetched. */
  readonly scripts: string[] = [];
  readonly sockets: Sockets;
  /** Whether a script has asked the page's site for data, or got some from another. */
  usesData = false;
  /** Why a document that the browser asked for did not come. */
  documentFailure: Failure | undefined;
  /** Set once actions may lead the tab to another page, and when they have. */
  navigation: 'held' | 'allowed' | 'happened' = 'held';
  readonly #origins: Set<string>;
  #requests = 0;
  #documents = 0;

  constructor(
    private readonly task: RenderTask,
    private readonly network: Network,
    private readonly pending: PendingRequests,
    private readonly tab: { mainFrame: string; cookies: TabCookies },
  ) {
    this.#origins = new Set([originOf(task.url)]);
    this.sockets = new Sockets(task, network.host, pending, tab.cookies, (url, fault) => {
      this.usesData ||= !fault;
      this.loaded.push({
        url,
        isData: true,
        isOwn: originOf(url) === originOf(task.url),
        isSocket: true,
        failure: fault,
      });
    });
  }

  get loadsAssets(): boolean {
    return this.task.loadsAssets;
  }

  /** The requests to the page's site that it has waited for in vain. */
  unanswered(): Subrequest[] {
    const fault = failure('timeout', because('idleTimeout', this.task.timeoutMs));
    return this.pending
      .unanswered()
      .map((url) => ({ url, isData: true, isOwn: true, isUnanswered: true, failure: fault }));
  }

  /** For a WebSocket that the browser has tried to open by itself, as it does for a worker. */
  noteUncarried(url: string): void {
    const fault = failure('connection', because('render.workerSocket'));
    this.loaded.push({ url, isData: true, isOwn: this.#isOwn(url), isSocket: true, failure: fault });
  }

  knowsOrigin(url: string): boolean {
    return this.#origins.has(originOf(url));
  }

  handle(paused: PausedRequest): void {
    const { requestId, frameId, resourceType, request } = paused;
    const { url, body, headers, login } = this.task;
    const isAsset = resourceType === 'Image' || resourceType === 'Font';
    const isPrefetch = resourceType === 'Prefetch' || /prefetch/.test(request.headers['Sec-Purpose']);
    // The browser remembers an icon's 404, and would ask again for each page after a failure.
    if (isIcon(paused)) this.#fulfil(requestId, { ...NO_CONTENT, status: 404 });
    else if (UNWANTED.test(resourceType) || (isPrefetch && !this.loadsAssets)) this.#refuse(requestId);
    else if (isAsset && (!this.loadsAssets || login)) this.#fulfil(requestId, BLANK_IMAGE);
    else if (resourceType !== 'Document' || frameId !== this.tab.mainFrame || !body) void this.#forward(paused);
    else if (this.#documents++ === 0)
      this.#fulfil(requestId, { status: 200, headers, setCookies: [], body: withOpenShadows(body) });
    else if (this.navigation !== 'held') {
      this.navigation = 'happened';
      void this.#forward(paused);
    } else if (request.url === withoutFragment(url) && this.#documents <= 1 + MOST_RELOADS) void this.#forward(paused);
    else {
      // A 204 keeps the page in place. The crawl's rules decide whether the destination is fetched.
      if (request.method === 'GET' && this.destinations.size < MOST_DESTINATIONS) this.destinations.add(request.url);
      this.#fulfil(requestId, NO_CONTENT);
    }
  }

  #isOwn(url: string): boolean {
    return shareDomain(new URL(url).hostname, new URL(this.task.url).hostname);
  }

  async #forward({ requestId, networkId, frameId, resourceType, request }: PausedRequest): Promise<void> {
    const { url, method, postDataEntries } = request;
    const isCode = resourceType === 'Script' || resourceType === 'Stylesheet';
    const isAsset = resourceType === 'Image' || resourceType === 'Font';
    const [isData, isOwn] = [DATA.test(resourceType) || method === 'OPTIONS', this.#isOwn(url)];
    const isRepeat = this.asked.has(url);
    this.asked.add(url);
    this.usesData ||= isData && isOwn;
    this.#origins.add(originOf(url));
    const headers = Object.fromEntries(
      Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const sent =
      postDataEntries && Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
    const body = sent?.toString();
    const giveUp = isCode || isAsset ? (): void => this.#refuse(requestId) : undefined;
    const isEssential = isOwn && (resourceType === 'Script' || (isData && !LONG_POLL.test(new URL(url).pathname)));
    const described = { url, method, body, isAsset };
    const { progress, responded } = this.pending.forwarded(networkId ?? requestId, described, { giveUp, isEssential });

    let result: BrowserResponse | Failure;
    try {
      if (++this.#requests > MOST_REQUESTS) throw new Error(`the page made over ${MOST_REQUESTS} requests`);
      if (sent && !isUtf8(sent)) throw new Error('its body is not text');
      const sharing = isCode || isAsset ? 'code' : isRepeat ? 'none' : 'data';
      const { cookies } = this.tab;
      const newCookies = await cookies.changesBefore(originOf(url), headers.cookie);
      const ownCookies = headers.cookie?.split('; ').filter((pair) => cookies.scripted.has(pair.split('=')[0])) ?? [];
      result = await this.network.host.load(this.task.id, {
        url,
        method,
        headers,
        body,
        sharing,
        newCookies,
        ownCookies,
        progress,
      });
      const given = 'body' in result && this.#fulfil(requestId, sharing === 'code' ? cacheable(result) : result);
      if (given && resourceType === 'Script' && this.task.isSample) this.scripts.push(given.toString());
      this.usesData ||=
        isData && 'body' in result && result.status === 200 && result.body.length > MOST_ACKNOWLEDGEMENT;
    } catch (error) {
      result = failure('protocol', because('text', messageOf(error)));
    }
    if ('cause' in result && progress[0] !== ABANDONED) this.#refuse(requestId);
    if ('cause' in result && resourceType === 'Document' && frameId === this.tab.mainFrame)
      this.documentFailure = result;
    // A preflight counts only where it fails, since its request is then never made.
    const hasFailed = 'cause' in result || result.status >= 400;
    const isNoted =
      (isData || resourceType === 'Script') &&
      (method !== 'OPTIONS' || hasFailed) &&
      this.#requests <= MOST_REQUESTS + 1;
    if (isNoted && progress[0] !== ABANDONED) this.#note({ url, body, isData, isOwn }, result);
    responded();
  }

  #note(request: Omit<Subrequest, 'failure'>, result: BrowserResponse | Failure): void {
    if ('cause' in result) this.loaded.push({ ...request, failure: result });
    else if (result.status < 300) this.loaded.push({ ...request, failure: undefined });
    else if (result.status >= 400) {
      this.loaded.push({ ...request, failure: failure('status', because('status', result.status), result.status) });
    }
  }

  /** Returns the decoded body. Throws for one that cannot be decoded within the size limit. */
  #fulfil(requestId: string, { status, headers, setCookies, body }: BrowserResponse): Buffer {
    const decoded = decodeBody(buffer(body), headers['content-encoding'], this.task.maxBytes);
    const pairs = Object.entries(headers).filter(([name]) => !TRANSFER_HEADERS.test(name));
    for (const text of setCookies) {
      pairs.push(['set-cookie', text]);
      this.tab.cookies.noteFromServer(text);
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
    return decoded;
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
