import { ConfigError } from '../../api/errors.js';
import type { Log } from '../../api/plugin.js';
import { startingPoint } from '../../config/sites/startingPoint.js';
import type { FeaturePlan, PlannedCrawl, StartRequest } from '../../engine/Feature.js';
import type { Start, StartingPoints } from '../../engine/StartingPoints.js';
import { LISTED, OPENS_SITE } from '../../model/flags.js';
import type { CrawlState } from '../../model/rows.js';
import { isDrained } from '../../model/runState.js';
import { listCrawlName } from '../../store/output/places.js';
import type { StoredCrawl } from '../../store/storage/StoredCrawl.js';
import type { ListedSites } from './ListedSites.js';
import { progressOf } from './slots.js';
import { UrlList } from './UrlList.js';

/** Listed URLs that fail only get a warning. The crawl fails if all of them do. */
function listFailure(state: CrawlState, crawl: StoredCrawl, log: Log): string | undefined {
  const { answered, failed, example: first } = state.tally.listed;
  const example = first?.reason && `${first.url} (${crawl.words(first.reason)})`;
  const isOver = isDrained(state);
  if (isOver && answered === 0 && failed > 0) return `No starting point could be fetched, such as ${example}.`;
  if (failed > 0) {
    log.warn(
      `${failed} of ${answered + failed} starting points could not be fetched, such as ${example}. ` +
        'To see all: jspider export resources --where depth=0',
    );
  } else if (isOver && answered === 0) log.warn('Every starting point is left out. "jspider why <url>" tells why.');
  return undefined;
}

/** Reads the list, which may stand beside the base URL or in its place. */
export async function listedStarts({ baseUrl, options, settings, log, signal }: StartRequest): Promise<StartingPoints> {
  const base = baseUrl === '' ? undefined : startingPoint(baseUrl, options.as);
  if (base?.mount || options.as !== undefined) {
    throw new ConfigError('A local folder is crawled alone, without further URLs or a list (-i).');
  }
  const list = await UrlList.read(base, settings, log, signal);
  const areAll = settings.site({ origin: new URL(list.first.url).origin, baseSite: true, typed: true }).max.depth === 0;
  return {
    first: list.first,
    crawlName: listCrawlName(list.label, settings.name),
    identity: list.identity,
    roles: list.sites,
    areAll,
    initial: [],
    *batches(): Iterable<Start[]> {
      // At depth 0 only the listed URLs are wanted, so no site's sitemaps are looked for.
      for (const batch of list.batches())
        yield batch.map(([url, opensSite]) => [url, opensSite && !areAll ? LISTED | OPENS_SITE : LISTED]);
    },
    arePublic: () => list.hosts.arePublic(),
    failure: async ({ store, crawl }) => listFailure(store.state, crawl, log),
    close: () => list.close(),
  };
}

export function plan({ starts, sites, log }: PlannedCrawl): FeaturePlan {
  return {
    onStoreMessage(places: number[]): void {
      (starts.roles as ListedSites).learn(places);
      sites.reviewRoles();
    },
    attach: ({ store }) => ({
      warn(): void {
        const { removed } = progressOf(store.state);
        if (!removed || store.state.phase === 'rejected') return;
        log.warn(`URLs that are no longer listed, and whose results are removed: ${removed}.`);
      },
    }),
  };
}
