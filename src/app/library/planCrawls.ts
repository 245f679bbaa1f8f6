import { ConfigError } from '../../api/errors.js';
import type { CrawlOptions, InlinePlugin, JSpiderOptions } from '../../api/options.js';
import type { Configuration } from '../../config/resolveSettings.js';
import { startingPoint } from '../../config/sites/startingPoint.js';
import { checkOptions, JSPIDER_OPTIONS } from '../../engine/checkArguments.js';
import { asText } from '../../engine/planning.js';
import { HTML_TYPES } from '../../model/types.js';
import { configurationOf, sharedBy } from './configurations.js';
import { CRAWL_FLAGS, flagKeys } from './flags.js';
import { withMoreUrls } from './moreUrls.js';

/** The crawl of one site. */
export interface CrawlPlan {
  baseUrl: string;
  configuration: Configuration;
  options: JSpiderOptions;
  types: string[];
  signal: AbortSignal | undefined;
  /** Whether the caller has given `onFailure`. */
  hasOnFailure: boolean;
}

interface SiteStarts {
  baseUrl: string;
  /** The base URL as it is requested. */
  url: string;
  /** The site's further starting points. A local folder takes none, so its further files are followed. */
  listed: string[];
  followed: string[];
}

/** A site's first URL is its base URL. */
function bySite(urls: string | URL | Iterable<string | URL>, publicUrl: string | undefined): SiteStarts[] {
  const list = typeof urls === 'string' || urls instanceof URL ? [urls] : Array.from(urls ?? []);
  if (list.length === 0) throw new ConfigError('crawl() needs a URL, or a list of at least one.');
  const sites = new Map<string, SiteStarts>();
  for (const typed of list.map(String)) {
    const { url, mount, auth } = startingPoint(typed, publicUrl);
    const site = mount?.path ?? new URL(url).origin;
    const starts = sites.get(site);
    if (starts) (mount ? starts.followed : starts.listed).push(auth ? typed : url);
    else sites.set(site, { baseUrl: typed, url, listed: [], followed: [] });
  }
  return [...sites.values()];
}

function pluginFor(followed: string[], onFailure: CrawlOptions['onFailure']): InlinePlugin {
  return {
    name: 'onFailure',
    start({ follow }): void {
      for (const url of followed) follow(url);
    },
    listen(events): void {
      if (!onFailure) return;
      events.on('ResourceFetchError', ({ resource }) => onFailure(resource));
      // Where robots.txt could not be fetched, no page could be.
      events.on(
        'ResourceForbidden',
        ({ resource }) => !['robots', 'rule', 'private'].includes(resource.cause ?? '') && onFailure(resource),
      );
      events.on('ResourceParsed', ({ resource }) => resource.state === 'PARSE_ERROR' && onFailure(resource));
    },
  };
}

/** Checks the arguments of `crawl()`. */
export function planCrawls(urls: string | URL | Iterable<string | URL>, all: CrawlOptions): CrawlPlan[] {
  checkOptions('crawl()', all, [...JSPIDER_OPTIONS, ...CRAWL_FLAGS, 'configuration', 'types', 'signal', 'onFailure']);
  const { configuration: given, types = HTML_TYPES, signal, onFailure } = all;
  const options: JSpiderOptions = Object.fromEntries(
    Object.entries(all).filter(([name]) => JSPIDER_OPTIONS.includes(name)),
  );
  const overrides = flagKeys(all, asText(all.overrides ?? {}));
  if (!Array.isArray(types)) throw new ConfigError("The option `types` is a list, such as ['application/json'].");
  const sites = bySite(urls, options.as);
  const configuration = sharedBy(
    sites.map(({ url }) => url),
    configurationOf(given),
    overrides,
  );
  if (sites.length > 1 && options.outDir !== undefined) {
    throw new ConfigError(
      'An `outDir` holds the crawl of one site. Call crawl() for each site, with a folder of its own.',
    );
  }
  return sites.map(({ baseUrl, listed, followed }) => ({
    baseUrl,
    configuration,
    options: {
      ...options,
      overrides: withMoreUrls(overrides, listed),
      plugins: [...(options.plugins ?? []), pluginFor(followed, onFailure)],
    },
    types: types.map((type) => type.trim().toLowerCase()),
    signal,
    hasOnFailure: onFailure !== undefined,
  }));
}
