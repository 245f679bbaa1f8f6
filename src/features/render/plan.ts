import type { FeaturePlan, PlannedCrawl } from '../../engine/Feature.js';
import { routeOf } from '../../model/url/routes.js';
import { fragmentOf } from '../../model/url/target.js';
import { findBrowser } from './findBrowser.js';
import { RenderStage } from './RenderStage.js';
import { RENDERERS, SITE_RENDER } from './settings.js';

const ADVICE =
  'The renderers held the crawl back: pages waited for the browser. If cores are free, raise jspider.threads.renderers.count.';

export function plan(crawl: PlannedCrawl): FeaturePlan {
  const { baseUrl, settings, starts } = crawl;
  const { browser, monitoring } = settings.valuesOf(RENDERERS);
  const executable = findBrowser(browser);
  const route = !starts.identity && routeOf(starts.first.url + fragmentOf(baseUrl.trim()), (id) => !/^\d+$/.test(id));
  return {
    seeds: route ? [route] : [],
    attach(host) {
      const stage = new RenderStage(executable, crawl, host);
      return {
        responseTo: (request) => stage.responseTo(request),
        readingOptions(site): unknown {
          const rendering = site.settings.valuesOf(SITE_RENDER);
          return rendering.mode === 'never' ? undefined : rendering;
        },
        think: (task, session) => stage.think(task, session),
        pool: { name: 'renderers', monitoring, advice: ADVICE, load: () => stage.load },
        summarise(summary): void {
          summary.rendered = stage.rendered;
        },
        close: () => stage.close(),
      };
    },
  };
}
