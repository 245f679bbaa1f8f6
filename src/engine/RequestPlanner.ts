import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Site } from '../config/sites/Sites.js';
import { MOST_BARE_BYTES } from '../html/signature/compare.js';
import { matchesType } from '../model/body/mediaTypes.js';
import { isWhole } from '../model/body/payload.js';
import { mostSitemapBytes } from '../model/fetching.js';
import { BRINGS_SITEMAPS, IS_BASE, IS_SITEMAP, isGuessedSitemap, LISTED, WITH_DATA } from '../model/flags.js';
import { hasHeader } from '../model/headers.js';
import type { QueuedRequest } from '../model/QueuedRequest.js';
import { guessedType } from '../model/requests.js';
import type { Base, CrawlState } from '../model/rows.js';
import { HTML_TYPES } from '../model/types.js';
import { withoutFragment } from '../model/url/target.js';
import type { SpiderResponse } from '../spiders/protocol.js';
import type { PageRequest } from '../spiders/sites/SiteSession.js';
import type { PageTask } from '../thinkers/protocol.js';
import type { Submission } from '../thinkers/ThinkerQueue.js';
import { parseTimeLimit } from '../thinkers/ThinkerWatchdog.js';
import type { CrawlPart } from './Feature.js';
import type { SpiderContext } from './SpiderContext.js';

/** A request, and the circumstances that decide how it is read. */
export interface PlacedRequest {
  request: QueuedRequest;
  site: Site;
  base: Base;
  /** For a page that brings sitemaps: the sitemaps that robots.txt names. */
  sitemaps: string[] | undefined;
}

export interface PlanningContext extends Pick<SpiderContext, 'plugins' | 'sink' | 'settings'> {
  output: Pick<SpiderContext['output'], 'bodiesDir'>;
  fingerprints: Pick<CrawlState['fingerprints'], 'reading'>;
  store: { state: Pick<CrawlState, 'base' | 'strippedParams'> };
  /** Whether an error page goes to a thinker, even if no plugin asks for it. */
  readsErrors?: boolean;
}

/** No block page is so large and comes from a file. */
function isLargeFile({ headers, size }: SpiderResponse): boolean {
  return headers['last-modified'] !== undefined && (size ?? 0) > MOST_BARE_BYTES;
}

/** Says what to ask of a spider and of a thinker for a request. */
export class RequestPlanner {
  readonly readsErrors: boolean;

  readonly #readsChecked: boolean;
  /** The engine's own reading takes time in step with the page, and needs no limit. */
  readonly #hasTimeLimit: boolean;
  readonly #bodiesDir: string | null;
  readonly #fingerprint: string;
  readonly #strippedParams: string[] | undefined;
  /** The Accept header, where a plugin's settings ask for another type than HTML. */
  readonly #accept: string | undefined;
  /** The types of which the caller gets every page, changed or not. */
  readonly #sinkTypes: string[] | undefined;

  #lastReading: { site: Site; kind: string; baseUrl: string; given: string; reading: number } | undefined;

  /** Whether a later run has the content of every page to guard. */
  readonly #keepsAll: boolean;

  constructor(
    { plugins, output, fingerprints, sink, store, settings, readsErrors = false }: PlanningContext,
    private readonly parts: CrawlPart[],
  ) {
    const thinking = plugins.filter(({ plugin }) => plugin.think);
    this.readsErrors = readsErrors || thinking.some(({ plugin }) => plugin.seesErrors);
    this.#readsChecked = thinking.some(({ plugin }) => plugin.seesCheckOnly);
    this.#hasTimeLimit = thinking.length > 0;
    this.#bodiesDir = plugins.some(({ plugin }) => plugin.bodies) ? output.bodiesDir : null;
    this.#fingerprint = fingerprints.reading;
    this.#strippedParams = store.state.strippedParams;
    const preferred = thinking.find(({ configuredTypes }) => configuredTypes)?.configuredTypes?.[0];
    this.#accept = preferred && `${preferred},*/*;q=0.8`;
    this.#sinkTypes = sink?.types;
    this.#keepsAll = thinking.length > 0 || this.#bodiesDir !== null || (sink !== undefined && !settings.isTemporary);
  }

  /** Whether the stored copy was read as it would be now. */
  isReadAlike(placed: PlacedRequest): boolean {
    return placed.request.copy?.reading === this.readingOf(placed);
  }

  /** Whether the stored copy is too young to ask for again. */
  isRecent(placed: PlacedRequest): boolean {
    const { refreshAfter } = placed.site.settings;
    const copy = refreshAfter > 0 ? this.#reusableCopy(placed) : undefined;
    return copy?.isFromEarlierRun === true && Date.now() - copy.fetchedAt < refreshAfter;
  }

  forSpider(placed: PlacedRequest): PageRequest {
    const { url, method, body, headers, digest, flags, grant, linkedFrom: referrer } = placed.request;
    const wanted = flags & IS_SITEMAP ? 'sitemap' : flags & (IS_BASE | LISTED) ? 'base' : 'wanted';
    const checked = wanted === 'wanted' ? 'checked' : wanted;
    const read = grant !== 'check' ? wanted : this.#readsChecked ? checked : 'none';
    const request: PageRequest = { url: withoutFragment(url), method, read, referrer };
    if (headers) Object.assign(request, { body, headers, digest });
    if (this.#accept || body !== undefined) request.headers = { ...this.#defaultHeaders(placed), ...headers };
    // To anything but a GET, a validator that matches is a reason to refuse.
    const copy = method === 'GET' ? this.#reusableCopy(placed) : undefined;
    // What a rendered page shows can change while its document stays the same.
    if (copy && !copy.isRedirect && !copy.isRendered)
      Object.assign(request, { etag: copy.etag, lastModified: copy.lastModified });
    return request;
  }

  forThinker(
    { request, site, base, sitemaps }: PlacedRequest,
    response: SpiderResponse,
  ): Submission & { task: PageTask } {
    const { max, obeyNofollow, userAgent, thinkers, parseTimeout } = site.settings;
    const mime = response.mime ?? 'application/octet-stream';
    const maybeSitemap =
      (request.flags & IS_SITEMAP) !== 0 || ((request.flags & (IS_BASE | LISTED)) !== 0 && !HTML_TYPES.includes(mime));

    const submission: Submission & { task: PageTask } = {
      task: {
        type: 'page',
        url: request.url,
        request: request.headers && {
          method: request.method,
          body: request.body,
          headers: request.headers,
          digest: request.digest,
        },
        site: request.site,
        status: response.status,
        mime,
        headers: response.headers,
        payload: response.payload,

        data: request.data,
        depth: request.depth,
        checkOnly: request.grant === 'check',
        maybeSitemap,
        isGuess: isGuessedSitemap(request.flags) || undefined,
        sitemaps,
        base,
        strippedParams: this.#strippedParams,
        maxBytes: maybeSitemap ? mostSitemapBytes(max.parseBytes) : max.parseBytes,
        userAgent: obeyNofollow ? userAgent : null,
        features: undefined,
        isKept:
          request.grant === 'full' && (this.#keepsAll || (this.#sinkTypes !== undefined && !isLargeFile(response))),
        returnsBody:
          request.grant === 'full' && response.payload !== undefined && matchesType(mime, this.#sinkTypes ?? []),
      },

      share: thinkers === null ? undefined : { site: request.site, thinkers },
      timeLimit: this.#hasTimeLimit ? parseTimeLimit(parseTimeout) : undefined,
      stored: request,
    };
    for (const part of this.parts) part.prepare?.(submission.task, site, base);
    return submission;
  }

  /** A checksum of everything but the page itself that decides its links and records. It is stored as `reading`. */
  readingOf({ request: { grant, flags, data }, site, base, sitemaps }: PlacedRequest): number {
    const given = flags & (WITH_DATA | BRINGS_SITEMAPS) ? JSON.stringify([data, sitemaps]) : '';
    const kind = `${grant} ${flags & IS_SITEMAP}`;
    const last = this.#lastReading;
    if (last?.site === site && last.kind === kind && last.baseUrl === base.url && last.given === given)
      return last.reading;
    let options = `${kind} ${site.settings.obeyNofollow}`;
    for (const part of this.parts) options += JSON.stringify(part.readingOptions?.(site, base)) ?? '';
    const reading = crc32(`${this.#fingerprint} ${base.url} ${options} ${given}`);
    this.#lastReading = { site, kind, baseUrl: base.url, given, reading };
    return reading;
  }

  /** The Accept and Content-Type headers to send, unless the site's configured headers set them. */
  #defaultHeaders({ request: { body }, site }: PlacedRequest): Record<string, string> {
    const { secretHeaders } = site.profile;
    const headers: Record<string, string> = {};
    if (this.#accept && !hasHeader(secretHeaders, 'accept')) headers.accept = this.#accept;
    if (body !== undefined && !hasHeader(secretHeaders, 'content-type')) headers['content-type'] = guessedType(body);
    return headers;
  }

  #reusableCopy(placed: PlacedRequest): QueuedRequest['copy'] {
    const copy = this.#sinkTypes ? undefined : placed.request.copy;
    if (copy?.reading === undefined || copy.reading !== this.readingOf(placed)) return undefined;
    const lacksBody = this.#bodiesDir !== null && copy.bodyFile && !isWhole(join(this.#bodiesDir, copy.bodyFile));
    return lacksBody ? undefined : copy;
  }
}
