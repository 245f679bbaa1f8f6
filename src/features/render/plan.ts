import type { CrawlPart, FeatureHost, FeaturePlan, PageHost, PlannedCrawl } from '../../engine/Feature.js';
import { typedRouteOf } from '../../model/url/routes.js';
import { fragmentOf, originOf } from '../../model/url/target.js';
import { findBrowser, lookForBrowser } from './findBrowser.js';
import { PAGE_HEADERS } from './protocol.js';
import { RenderStage } from './RenderStage.js';
import { RENDERERS, SITE_RENDER } from './settings.js';

const ADVICE =
  'The renderers held the crawl back: pages waited for the browser. If cores are free, raise jspider.threads.renderers.count.';

export function plan(crawl: PlannedCrawl): FeaturePlan | undefined {
  const { baseUrl, settings, starts } = crawl;
  const { browser, monitoring, isOptional } = settings.valuesOf(RENDERERS);
  const screenshots = crawl.plugins.some(({ plugin }) => plugin.screenshots);
  if (isOptional && !screenshots && browser === null && !lookForBrowser(null)) return undefined;
  const executable = findBrowser(browser);
  const route = !starts.identity && typedRouteOf(starts.first.url + fragmentOf(baseUrl.trim()));
  const attach = (host: PageHost, crawlHost?: FeatureHost): CrawlPart => {
    const stage = new RenderStage(executable, crawl, host, crawlHost);
    const { renderer } = stage;
    return {
      responseTo: (request) => renderer.responseTo(request),
      readingOptions(site): unknown {
        const rendering = site.settings.valuesOf(SITE_RENDER);
        return rendering.mode === 'never'
          ? undefined
          : { ...rendering, screenshots: screenshots || undefined, records: renderer.recordsRequests || undefined };
      },
      think: (task, session) => stage.think(task, session),
      pool: { name: 'renderers', monitoring, advice: ADVICE, load: () => renderer.pool.load },
      isCongested: () => stage.backlog.isFull,
      renders: (site) => site.settings.valuesOf(SITE_RENDER).mode !== 'never',
      logInByBrowser: (login) => renderer.logIn(login, host.scheduler.sessionOf(originOf(login.url))),
      conclude: () => renderer.conclude(),
      summarise(summary): void {
        summary.rendered = renderer.rendered;
      },
      close: () => renderer.pool.close(),
    };
  };
  return {
    seeds: route ? [route] : [],
    headers: PAGE_HEADERS,
    attach: (host) => attach(host, host),
    attachToPages: attach,
  };
}
