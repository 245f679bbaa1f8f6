import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Site } from '../config/sites/Sites.js';
import { matchesType } from '../model/body/mediaTypes.js';
import { isWhole } from '../model/body/payload.js';
import { mostSitemapBytes } from '../model/fetching.js';
import { BRINGS_SITEMAPS, IS_BASE, IS_SITEMAP, LISTED, WITH_DATA } from '../model/flags.js';
import type { Job } from '../model/Job.js';
import { guessedType } from '../model/requests.js';
import type { Base } from '../model/rows.js';
import { HTML_TYPES } from '../model/types.js';
import { withoutFragment } from '../model/url/target.js';
import type { SpiderAnswer } from '../spiders/protocol.js';
import type { PageRequest } from '../spiders/sites/SiteSession.js';
import type { PageJob } from '../thinkers/protocol.js';
import type { ThinkerTask } from '../thinkers/ThinkerQueue.js';
import type { CrawlPart } from './Feature.js';
import type { SpiderContext } from './SpiderContext.js';

/** A job, and the circumstances that decide how it is read. */
export interface PlacedJob {
  job: Job;
  site: Site;
  base: Base;
  /** For the base URL: those of robots.txt. */
  sitemaps: string[] | undefined;
}

/** Says what to ask of a spider and of a thinker for a job. */
export class Orders {
  readonly readsErrors: boolean;

  readonly #readsChecked: boolean;
  /** The engine's own reading takes time in step with the page, and needs no limit. */
  readonly #hasTimeLimit: boolean;
  readonly #bodiesDir: string | null;
  readonly #fingerprint: string;
  readonly #strippedParams: string[] | undefined;
  /** Where a plugin's settings ask for another type than HTML. */
  readonly #accept: string | undefined;
  /** The types of which the caller gets every page, changed or not. */
  readonly #sinkTypes: string[] | undefined;

  constructor(
    {
      plugins,
      output,
      fingerprints,
      sink,
      store,
    }: Pick<SpiderContext, 'plugins' | 'output' | 'fingerprints' | 'sink' | 'store'>,
    private readonly parts: CrawlPart[],
  ) {
    const thinking = plugins.filter(({ plugin }) => plugin.think);
    this.readsErrors = thinking.some(({ plugin }) => plugin.seesErrors);
    this.#readsChecked = thinking.some(({ plugin }) => plugin.seesCheckOnly);
    this.#hasTimeLimit = thinking.length > 0;
    this.#bodiesDir = plugins.some(({ plugin }) => plugin.bodies) ? output.bodiesDir : null;
    this.#fingerprint = fingerprints.reading;
    this.#strippedParams = store.state.strippedParams;
    const preferred = thinking.find(({ configuredTypes }) => configuredTypes)?.configuredTypes?.[0];
    this.#accept = preferred && `${preferred},*/*;q=0.8`;
    this.#sinkTypes = sink?.types;
  }

  /** Whether the stored copy was read as it would be now. */
  isReadAlike(placed: PlacedJob): boolean {
    return placed.job.copy?.reading === this.readingOf(placed);
  }

  /** Whether the stored copy is too young to ask for again. */
  isRecent(placed: PlacedJob): boolean {
    const { refreshAfter } = placed.site.settings;
    const copy = refreshAfter > 0 ? this.#reusableCopy(placed) : undefined;
    return copy?.isFromEarlierRun === true && Date.now() - copy.fetchedAt < refreshAfter;
  }

  forSpider(placed: PlacedJob): PageRequest {
    const { url, method, body, headers, digest, flags, grant, linkedFrom: referrer } = placed.job;
    const wanted = flags & IS_SITEMAP ? 'sitemap' : flags & (IS_BASE | LISTED) ? 'base' : 'wanted';
    const read = grant === 'check' && !this.#readsChecked ? 'none' : wanted;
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
    { job, site, base, sitemaps }: PlacedJob,
    answer: SpiderAnswer,
    alone: boolean,
  ): ThinkerTask & { job: PageJob } {
    const { max, obeyNofollow, userAgent, thinkers, parseTimeout: ms } = site.settings;
    const mime = answer.mime ?? 'application/octet-stream';
    const maybeSitemap =
      (job.flags & IS_SITEMAP) !== 0 || ((job.flags & (IS_BASE | LISTED)) !== 0 && !HTML_TYPES.includes(mime));
    const hasBody = (answer.held ?? answer.payload) !== undefined;
    const task: ThinkerTask & { job: PageJob } = {
      job: {
        type: 'page',
        url: job.url,
        request: job.headers && { method: job.method, body: job.body, headers: job.headers, digest: job.digest },
        site: job.site,
        status: answer.status,
        mime,
        headers: answer.headers,
        payload: answer.payload,
        held: answer.held?.id,
        data: job.data,
        depth: job.depth,
        checkOnly: job.grant === 'check',
        maybeSitemap,
        sitemaps,
        base,
        strippedParams: this.#strippedParams,
        maxBytes: maybeSitemap ? mostSitemapBytes(max.parseBytes) : max.parseBytes,
        userAgent: obeyNofollow ? userAgent : null,
        features: undefined,
        isKept:
          job.grant === 'full' && (this.#hasTimeLimit || this.#bodiesDir !== null || this.#sinkTypes !== undefined),
        returnsBody: job.grant === 'full' && hasBody && matchesType(mime, this.#sinkTypes ?? []),
      },
      body: answer.held,
      share: thinkers === null ? undefined : { site: job.site, thinkers },
      timeLimit: this.#hasTimeLimit ? { ms, reason: `it took longer than ${ms} ms (site.parse.timeout)` } : undefined,
      alone,
    };
    for (const part of this.parts) part.prepare?.(task.job, site, base);
    return task;
  }

  /** A checksum of all that, beside the page itself, decides which links and records it gives. It is stored. */
  readingOf({ job: { grant, flags, data }, site, base, sitemaps }: PlacedJob): number {
    const given = flags & (WITH_DATA | BRINGS_SITEMAPS) ? JSON.stringify([data, sitemaps]) : '';
    let manner = `${grant} ${flags & IS_SITEMAP} ${site.settings.obeyNofollow}`;
    for (const part of this.parts) manner += JSON.stringify(part.manner?.(site, base)) ?? '';
    return crc32(`${this.#fingerprint} ${base.url} ${manner} ${given}`);
  }

  /** Those that yield to the site's configured headers. */
  #defaultHeaders({ job: { body }, site }: PlacedJob): Record<string, string> {
    const configured = Object.keys(site.profile.secretHeaders).map((name) => name.toLowerCase());
    const headers: Record<string, string> = {};
    if (this.#accept && !configured.includes('accept')) headers.accept = this.#accept;
    if (body !== undefined && !configured.includes('content-type')) headers['content-type'] = guessedType(body);
    return headers;
  }

  #reusableCopy(placed: PlacedJob): Job['copy'] {
    const copy = this.#sinkTypes ? undefined : placed.job.copy;
    if (copy?.reading === undefined || copy.reading !== this.readingOf(placed)) return undefined;
    const lacksBody = this.#bodiesDir !== null && copy.bodyFile && !isWhole(join(this.#bodiesDir, copy.bodyFile));
    return lacksBody ? undefined : copy;
  }
}
