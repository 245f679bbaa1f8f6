import type { FeatureHost } from '../../engine/Feature.js';
import { takePayload } from '../../model/body/payload.js';
import { ABANDONED, type FetchRequest, type Mount } from '../../model/fetching.js';
import type { Result } from '../../model/rows.js';
import { siteOf } from '../../model/siteOf.js';
import { targetOf } from '../../model/url/target.js';
import type { Visit } from '../../model/Visit.js';
import type { Fetched, PageRequest, SiteSession } from '../../spiders/sites/SiteSession.js';
import { type BrowserRequest, type BrowserResponse, type Failure, failure } from './protocol.js';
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
}

function failureOf({ result }: Visit): Failure {
  const { cause, reason, status } = result as Result;
  return failure(cause ?? 'connection', reason ?? because('render.noAnswer'), status);
}

/** Sends the browser's requests through the sessions of the sites that they go to. */
export class Gateway {
  readonly #cache = new ResponseCache();

  constructor(
    private readonly host: Pick<FeatureHost, 'scheduler' | 'store' | 'crawl' | 'parts'>,
    private readonly mount: Mount | null,
  ) {}

  async load(page: RenderedPage, request: BrowserRequest): Promise<BrowserResponse | Failure> {
    const { url, method, newCookies, progress } = request;
    const target = targetOf(url);
    if (target.origin === '') return failure('rule', because('scheme'));
    if (!METHODS.includes(method)) return failure('rule', because('render.method', method));
    const session = this.host.scheduler.sessionOf(siteOf(target, this.mount));
    if (session.site.local && !page.session.site.local) return failure('rule', because('render.localFile'));
    for (const part of this.host.parts()) {
      const harm = part.scriptRefusal?.(request, session.site, { url: page.url, site: page.session.site });
      if (harm) return failure('action', because('text', this.host.crawl.words(harm)));
    }
    await session.readRobots();
    const refusal = session.robots.refusal(session.site, url);
    if (refusal) return failureOf(refusal);
    if (newCookies.length > 0 && session.site.settings.useCookies) {
      const setCookies = newCookies.map((pair) => `${pair}; Path=/`);
      this.host.store.cookies.accept(url, setCookies);
    }

    let isOwn = false;
    const send = (): Promise<Fetched | Visit> => {
      isOwn = true;
      return this.#send(session, request);
    };
    let fetched = await this.#cache.through(request, send);
    // The page that started the shared request may have abandoned it.
    if (!isOwn && !('response' in fetched) && progress[0] !== ABANDONED) fetched = await send();
    if (!('response' in fetched)) return failureOf(fetched);
    const { status, headers, setCookies = [], payload, tooLargeToParse } = fetched.response;
    if (tooLargeToParse) return failure('size', because('parseLimit', session.site.settings.max.parseBytes));
    return { status, headers, setCookies: isOwn ? setCookies : [], body: takePayload(payload) };
  }

  /** The cached response for a script or style sheet that the crawl now requests too. */
  responseTo({ url, method, headers }: PageRequest): Fetched | undefined {
    return method === 'GET' && !headers ? this.#cache.code(url) : undefined;
  }

  async #send(session: SiteSession, request: BrowserRequest): Promise<Fetched | Visit> {
    const { url, body, progress } = request;
    const configured = Object.keys(session.site.profile.secretHeaders).map((name) => name.toLowerCase());
    const forwarded = Object.entries(request.headers).filter(
      ([name]) => !NOT_FORWARDED.test(name) && !configured.includes(name),
    );
    const method = request.method as FetchRequest['method'];
    const [headers, referrer] = [Object.fromEntries(forwarded), request.headers.referer];
    const fetched = await session.sendFirst({ url, method, body, headers, referrer, progress, read: 'any' });
    // A temporary file would be deleted by its first reader, and a cached response has many.
    if ('response' in fetched && fetched.response.payload)
      fetched.response.payload = { bytes: takePayload(fetched.response.payload) };
    return fetched;
  }
}
