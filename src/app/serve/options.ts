// What a request to the API asks of the library.

import type { PageAction } from '../../api/actions.js';
import type { MapOptions, RunOptions } from '../../api/engine.js';
import type { FormatOptions, GetOptions } from '../../api/get.js';
import type { RequestFlags } from '../../api/options.js';
import { formatKeys } from '../library/flags.js';
import { withMoreUrls } from '../library/moreUrls.js';
import { badRequest } from './ApiError.js';
import type { BatchRequest, CrawlRequest, MapRequest, ScrapeOptions } from './requests.js';

const JOB_PLUGINS = ['markdown', 'formats', 'search'];

/** What of a page its caller is to get. */
export interface Wanted {
  formats: string[];
  /** Whether the caller has given actions of its own. */
  actions: boolean;
}

export function wantedBy({ formats, actions = [] }: ScrapeOptions): Wanted {
  return { formats: formats.map(({ type }) => type), actions: actions.length > 0 };
}

export function formatOptions(options: ScrapeOptions): FormatOptions {
  const { formats, includeTags, excludeTags, waitFor = 0, actions = [] } = options;
  const pictures = formats.filter((format) => format.type === 'screenshot');
  if (pictures.length > 1) throw badRequest('formats: there may be only one screenshot.');
  const wait: PageAction[] = waitFor > 0 ? [{ type: 'wait', milliseconds: waitFor }] : [];
  return {
    formats: formats.flatMap(({ type }) => (type === 'screenshot' ? [] : type)),
    mainContent: options.onlyMainContent,
    select: includeTags.join(', ') || undefined,
    omit: excludeTags.join(', ') || undefined,
    // The format's screenshot is the last one.
    actions: [...wait, ...actions, ...pictures],
  };
}

function headerFlags({ headers, location }: Pick<MapRequest, 'headers' | 'location'>): RequestFlags {
  const agent = Object.keys(headers).find((name) => name.toLowerCase() === 'user-agent') ?? '';
  const { [agent]: userAgent, ...others } = headers;
  const language = location?.languages?.join(', ');
  return { userAgent, headers: language ? { 'Accept-Language': language, ...others } : others };
}

/** A request that cannot do without a browser fails if there is none. */
function fetchOptions(
  options: ScrapeOptions,
  { actions = [] }: FormatOptions,
): RequestFlags & Pick<GetOptions, 'overrides'> {
  return {
    ...headerFlags(options),
    render: options.fastMode ? false : undefined,
    overrides: {
      'site.tls.verify': options.skipTlsVerification === undefined ? undefined : !options.skipTlsVerification,
      'jspider.render.optional': actions.length > 0 ? false : undefined,
    },
  };
}

export function scrapeOptions(options: ScrapeOptions): GetOptions {
  const formats = formatOptions(options);
  return { ...formats, ...fetchOptions(options, formats) };
}

function jobOptions(options: ScrapeOptions, threads: number | undefined): RunOptions {
  const formats = formatOptions(options);
  const { overrides, render, ...flags } = fetchOptions(options, formats);
  return {
    ...flags,
    threads,
    plugins: JOB_PLUGINS,
    render: formats.actions?.length ? 'always' : render,
    overrides: {
      ...overrides,
      ...formatKeys(formats),
      'plugin.markdown.pages': 'all',
      'site.deadline': options.timeout,
    },
  };
}

export function crawlOptions(request: CrawlRequest): RunOptions {
  const { limit, delay, sitemap } = request;
  const options = jobOptions(request.scrapeOptions, request.maxConcurrency);
  return {
    ...options,
    // Redirects, sitemaps, copies and broken links are fetched too, and are no results.
    maxPages: Math.min(Number.MAX_SAFE_INTEGER, limit + Math.ceil(limit / 10) + 10),
    rate: delay ? 1 / delay : undefined,
    within: {
      below: !request.crawlEntireDomain,
      subdomains: request.allowSubdomains,
      external: request.allowExternalLinks,
      sitemapOnly: sitemap === 'only',
      queries: request.ignoreQueryParameters ? 'first' : 'all',
      depth: request.maxDiscoveryDepth,
      wholeUrl: request.regexOnFullURL,
      include: request.includePaths,
      exclude: request.excludePaths,
    },
    overrides: { ...options.overrides, 'site.sitemaps.use': sitemap !== 'skip' },
  };
}

export function batchOptions(request: BatchRequest, urls: string[]): RunOptions {
  const options = jobOptions(request, request.maxConcurrency);
  // The caller has named each site that its headers are to go to.
  const hosts = Object.keys(request.headers).length > 0 ? [...new Set(urls.map((url) => new URL(url).hostname))] : [];
  const overrides = { 'plugin.formats.anyText': true, 'jspider.credentials.hosts': hosts.join() || undefined };
  return { ...options, depth: 0, overrides: withMoreUrls({ ...options.overrides, ...overrides }, urls) };
}

export function mapOptions(request: MapRequest): MapOptions {
  const { limit, search, timeout, sitemap } = request;
  return {
    limit,
    search,
    timeout,
    ...headerFlags(request),
    within: {
      subdomains: request.includeSubdomains,
      sitemapOnly: sitemap === 'only',
      queries: request.ignoreQueryParameters ? 'none' : 'all',
    },
    overrides: { 'site.sitemaps.use': sitemap !== 'skip' },
  };
}
