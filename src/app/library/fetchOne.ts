import type { Summary } from '../../api/events.js';
import type { InlinePlugin, JSpiderOptions } from '../../api/options.js';
import type { Body, Crawl, Resource } from '../../api/records.js';
import type { Configuration } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import type { PageSink } from '../../engine/PageSink.js';
import { runTemporaryCrawl } from './runTemporaryCrawl.js';

export interface FetchedPage {
  /** The resource at the end of the redirects. It may have failed or been refused: see its `state` and `reason`. */
  resource: Resource;
  /** The redirects that led there. */
  hops: Resource[];
  body: Body | undefined;
  /** The temporary crawl, which has the page's links and records. */
  crawl: Crawl;
  summary: Summary;
}

export type FetchOneOptions = Pick<JSpiderOptions, 'overrides' | 'as' | 'log'> & {
  /** Shipped names or files, in place of the configuration's own plugins. */
  plugins?: string[];
  /** How many links further to go: none unless given. */
  depth?: number;
  signal?: AbortSignal;
  /** Gets each page as plugins see it. */
  sink?: PageSink;
};

export function onePageOf(configuration: Configuration, depth: number): Configuration {
  return {
    resolve: (request): Settings => {
      const settings = configuration.resolve({
        ...request,
        isOneStart: true,
        overrides: { ...request?.overrides, 'site.depth.max': `${depth}` },
      });
      return {
        ...settings,
        spiders: { ...settings.spiders, workers: 1 },
        thinkers: { ...settings.thinkers, count: 1 },
        storage: { ...settings.storage, provider: 'memory' },
        filters: {},
        plugins: settings.plugins.filter(({ className }) => request?.plugins?.includes(className.value)),
      };
    },
  };
}

async function fetchedFrom(crawl: Crawl, url: string, summary: Summary): Promise<FetchedPage> {
  const hops: Resource[] = [];
  let resource = (await crawl.resource(url)) as Resource;
  while (
    resource.redirectTo !== null &&
    resource.state === 'FETCHED' &&
    !hops.some((hop) => hop.url === resource.url)
  ) {
    hops.push(resource);
    resource = (await crawl.resource(resource.redirectTo)) as Resource;
  }
  return { resource, hops, body: await crawl.body(resource.url), crawl, summary };
}

/** Fetches one URL through the engine, with the site's settings, and leaves nothing behind once `use` has settled. */
export async function fetchOne<T>(
  url: string,
  configuration: Configuration,
  { signal, sink, plugins = [], depth = 0, ...options }: FetchOneOptions,
  use: (fetched: FetchedPage) => Promise<T>,
): Promise<T> {
  let result: Promise<T> | undefined;
  let typedUrl = url;
  const reader: InlinePlugin = {
    name: 'fetchOne',
    bodies: true,
    listen(events, { crawl }): void {
      events.on('SpideringStarted', ({ baseUrl }) => {
        typedUrl = baseUrl;
      });
      events.on('SpideringSummary', ({ summary }) => {
        if (summary.known > 0 && summary.unvisited === 0) result = fetchedFrom(crawl, typedUrl, summary).then(use);
        return result?.catch(() => undefined);
      });
    },
  };
  const all = { ...options, plugins: [...plugins, reader] };
  const { errors } = await runTemporaryCrawl(url, onePageOf(configuration, depth), all, { signal, sink });
  if (!result) throw new Error(errors[0] ?? 'Interrupted.');
  return result;
}
