import type { CrawlOptions, JSpiderOptions } from '../api/options.js';
import type { Plugin } from '../api/plugin.js';
import { withMoreUrls } from '../config/moreUrls.js';
import { PropertiesConfiguration } from '../config/PropertiesConfiguration.js';
import { checkOptions, JSPIDER_OPTIONS } from '../engine/checkArguments.js';
import type { Configuration } from '../engine/SpiderContextFactory.js';
import { ConfigError } from '../errors.js';
import { startingPoint } from '../scope/startingPoint.js';
import { HTML_TYPES } from '../thinkers/types.js';

/** The crawl of one site. */
export interface CrawlPlan {
  baseUrl: string;
  configuration: Configuration;
  options: JSpiderOptions;
  types: string[];
  signal: AbortSignal | undefined;
}

function configurationOf(given: CrawlOptions['configuration']): Configuration {
  if (given === undefined || typeof given === 'string') return new PropertiesConfiguration(given);
  if (typeof given?.resolve === 'function') return given as Configuration;
  throw new ConfigError('The option `configuration` is a folder, a shipped name, or what ConfigurationFactory gives.');
}

interface SiteStarts {
  baseUrl: string;
  /** As the command's further URLs. A local folder takes none, so its further files are followed. */
  listed: string[];
  followed: string[];
}

/** A site's first URL is its base URL. */
function bySite(urls: string | URL | Iterable<string | URL>, publicUrl: string | undefined): SiteStarts[] {
  const list = typeof urls === 'string' || urls instanceof URL ? [urls] : Array.from(urls ?? []);
  if (list.length === 0) throw new ConfigError('crawl() needs a URL, or a list of at least one.');
  const sites = new Map<string, SiteStarts>();
  for (const typed of list.map(String)) {
    const { url, mount } = startingPoint(typed, publicUrl);
    const site = mount?.path ?? new URL(url).origin;
    const starts = sites.get(site);
    if (starts) (mount ? starts.followed : starts.listed).push(url);
    else sites.set(site, { baseUrl: typed, listed: [], followed: [] });
  }
  return [...sites.values()];
}

function pluginFor(followed: string[], onFailure: CrawlOptions['onFailure']): Plugin {
  return {
    name: 'onFailure',
    start({ follow }): void {
      for (const url of followed) follow(url);
    },
    listen(events): void {
      if (!onFailure) return;
      events.on('ResourceFetchError', ({ resource }) => onFailure(resource));
      events.on('ResourceParsed', ({ resource }) => resource.state === 'PARSE_ERROR' && onFailure(resource));
    },
  };
}

/** Checks the arguments of `crawl()`. */
export function planCrawls(urls: string | URL | Iterable<string | URL>, all: CrawlOptions): CrawlPlan[] {
  checkOptions('crawl()', all, [...JSPIDER_OPTIONS, 'configuration', 'types', 'signal', 'onFailure']);
  const { configuration: given, types = HTML_TYPES, signal, onFailure, ...options } = all;
  if (!Array.isArray(types)) throw new ConfigError("The option `types` is a list, such as ['application/json'].");
  const configuration = configurationOf(given);
  const sites = bySite(urls, options.as);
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
      overrides: withMoreUrls(options.overrides ?? {}, listed),
      plugins: [...(options.plugins ?? []), pluginFor(followed, onFailure)],
    },
    types: types.map((type) => type.trim().toLowerCase()),
    signal,
  }));
}
