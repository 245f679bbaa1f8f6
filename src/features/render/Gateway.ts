import type { Settings } from '../../config/settings.js';
import type { Site } from '../../config/sites/Sites.js';
import type { BrowserLogin, PageHost, ScriptRequest } from '../../engine/Feature.js';
import { takePayload } from '../../model/body/payload.js';
import { shareDomain } from '../../model/domains.js';
import { ABANDONED, type FetchRequest, type Mount } from '../../model/fetching.js';
import { hasHeader, headerIn } from '../../model/headers.js';
import type { Result } from '../../model/rows.js';
import { siteOf } from '../../model/siteOf.js';
import { formEncoded } from '../../model/url/escapes.js';
import { originOf, targetOf } from '../../model/url/target.js';
import type { Visit } from '../../model/Visit.js';
import { requestHeaders } from '../../spiders/http/requestHeaders.js';
import type { Fetched, PageRequest, SiteSession } from '../../spiders/sites/SiteSession.js';
import {
  type BrowserRequest,
  type BrowserResponse,
  type Failure,
  failure,
  type ScriptCookie,
  type SocketPermit,
} from './protocol.js';
import type { Exchange, Recorder } from './Recorder.js';
import { ResponseCache } from './ResponseCache.js';
import { because } from './reasons.js';

/** A crawler only reads. POST is allowed because many applications read with it. */
const METHODS = ['GET', 'HEAD', 'OPTIONS', 'POST'];
/** Request headers that the spider sets itself, or that would describe another client than the spider. */
const NOT_FORWARDED =
  /^(cookie|user-agent|referer|host|connection|content-length|accept-encoding|upgrade.*|if-.*|sec-ch-.*|proxy-.*)$/;

export interface RenderedPage {
  url: string;
  session: SiteSession;
  /** What the page has loaded, where that is recorded. */
  exchanges?: Exchange[];
  /** Set for a login, with why its password was held back, and the status of the request that carried it. */
  login?: BrowserLogin;
  refusal?: Failure;
  passwordStatus?: number;
}

function holds(text: string | undefined, secret: string): boolean {
  const spellings = [secret, encodeURIComponent(secret), formEncoded(secret), JSON.stringify(secret).slice(1, -1)];
  return spellings.some((spelling) => text?.includes(spelling));
}

/** A password goes only into the body of a request, and only to the login page's own site. */
function passwordRefusal({ url, body }: ScriptRequest, login: BrowserLogin): Failure | undefined {
  const { hostname, origin, searchParams } = new URL(url);
  if ([...searchParams.values()].includes(login.password)) return failure('rule', because('render.passwordInUrl'));
  const isElsewhere = holds(body, login.password) && !shareDomain(hostname, new URL(login.url).hostname);
  return isElsewhere ? failure('rule', because('render.passwordElsewhere', origin)) : undefined;
}

function failureOf({ result }: Visit): Failure {
  const { cause, reason, status } = result as Result;
  return failure(cause ?? 'connection', reason ?? because('render.noAnswer'), status);
}

/** Sends the browser's requests through the sessions of the sites that they go to. */
export class Gateway {
  readonly #cache = new ResponseCache();

  constructor(
    private readonly host: PageHost,
    private readonly mount: Mount | null,
    private readonly proxy: Settings['proxy'],
    private readonly recorder: Recorder | undefined,
  ) {}

  async load(page: RenderedPage, request: BrowserRequest): Promise<BrowserResponse | Failure> {
    const { method, newCookies, progress } = request;
    this.acceptCookies(page, newCookies);
    const session = await this.#admit(page, request);
    if ('cause' in session) return session;
    const isLoggedIn = this.host.parts().some((part) => part.guards?.(page.session.site));
    const { authorization } = request.headers;
    if (this.recorder) this.host.secrets.addHeaders(session.site.profile.secretHeaders);
    if (this.recorder && isLoggedIn && authorization) this.host.secrets.addHeaders({ authorization });

    let isOwn = false;
    const send = (): Promise<Fetched | Visit> => {
      isOwn = true;
      const sendWith = (validators?: object): Promise<Fetched | Visit> => this.#send(session, request, validators);
      return this.recorder?.revalidate(request, sendWith) ?? sendWith();
    };
    let fetched = await this.#cache.through(request, send);
    // The page that started the shared request may have abandoned it.
    if (!isOwn && !('response' in fetched) && progress[0] !== ABANDONED) fetched = await send();
    if (!('response' in fetched)) return failureOf(fetched);
    const { status, headers, setCookies = [], payload, tooLargeToParse } = fetched.response;
    if (tooLargeToParse) return failure('size', because('parseLimit', session.site.settings.max.parseBytes));
    if (method === 'GET' || method === 'POST') page.exchanges?.push([request, fetched]);
    if (page.login && holds(request.body, page.login.password)) page.passwordStatus = status;
    return { status, headers, setCookies: isOwn ? setCookies : [], body: takePayload(payload) };
  }

  acceptCookies({ session }: RenderedPage, cookies: ScriptCookie[]): void {
    if (session.site.settings.useCookies)
      for (const { url, text } of cookies) this.host.store.cookies.accept(url, [text]);
  }

  async permitSocket(page: RenderedPage, url: string): Promise<SocketPermit | Failure> {
    const session = await this.#admit(page, { url, method: 'GET', headers: {}, body: undefined });
    if ('cause' in session) return session;
    const { profile: site, local } = session.site;
    if (local) return failure('rule', because('render.localFile'));
    const cookie = site.useCookies ? this.host.store.cookies.headerFor(url) : undefined;
    const { all } = requestHeaders({
      url,
      method: 'GET',
      read: 'any',
      site,
      cookie,
      headers: { Origin: originOf(page.url) },
    });
    const publicOnly = this.host.publicOnly && !site.mayBePrivate;
    return { url, site, headers: Object.fromEntries(all), proxy: this.proxy, publicOnly };
  }

  /** A message is judged as the body of a POST is. */
  async refuseMessage(page: RenderedPage, url: string, body: string): Promise<Failure | undefined> {
    const session = await this.#admit(page, { url, method: 'POST', headers: {}, body });
    return 'cause' in session ? session : undefined;
  }

  /** The session that a request goes through, or why it is not sent. A login's requests are no part of the crawl. */
  async #admit(page: RenderedPage, request: ScriptRequest): Promise<SiteSession | Failure> {
    const { url, method } = request;
    const target = targetOf(url);
    if (target.origin === '') return failure('rule', because('scheme'));
    if (!METHODS.includes(method)) return failure('rule', because('render.method', method));
    const session = this.host.scheduler.sessionOf(siteOf(target, this.mount));
    if (session.site.local && !page.session.site.local) return failure('rule', because('render.localFile'));
    if (page.login) {
      const refusal = passwordRefusal(request, page.login);
      page.refusal ??= refusal;
      return refusal ?? session;
    }
    for (const part of this.host.parts()) {
      const harm = part.scriptRefusal?.(request, session.site, { url: page.url, site: page.session.site });
      if (harm) return failure('action', because('text', this.host.crawl.words(harm)));
    }
    await session.readRobots();
    const refusal = session.robots.refusal(session.site, url);
    return refusal ? failureOf(refusal) : session;
  }

  #cookiesWith({ url, ownCookies }: BrowserRequest, site: Site): string {
    const others = [headerIn(site.profile.secretHeaders, 'cookie'), this.host.store.cookies.headerFor(url)];
    const pairs = [...others.flatMap((header) => header?.split(/;\s*/) ?? []), ...ownCookies];
    return [...new Map(pairs.map((pair) => [pair.split('=')[0], pair])).values()].join('; ');
  }

  /** The cached response for a script or style sheet that the crawl now requests too. */
  responseTo({ url, method, headers }: PageRequest): Fetched | undefined {
    return method === 'GET' && !headers ? this.#cache.code(url) : undefined;
  }

  async #send(session: SiteSession, request: BrowserRequest, validators?: object): Promise<Fetched | Visit> {
    const { url, body, progress, ownCookies } = request;
    const { secretHeaders } = session.site.profile;
    const forwarded = Object.entries(request.headers).filter(
      ([name]) => !NOT_FORWARDED.test(name) && !hasHeader(secretHeaders, name),
    );
    const method = request.method as FetchRequest['method'];
    const [headers, referrer] = [Object.fromEntries(forwarded), request.headers.referer];
    if (ownCookies.length > 0 && session.site.settings.useCookies)
      headers.cookie = this.#cookiesWith(request, session.site);
    const fetched = await session.sendFirst({
      url,
      method,
      body,
      headers,
      referrer,
      progress,
      read: 'any',
      ...validators,
    });
    // A temporary file would be deleted by its first reader, and a cached response has many.
    if ('response' in fetched && fetched.response.payload)
      fetched.response.payload = { bytes: takePayload(fetched.response.payload) };
    return fetched;
  }
}
