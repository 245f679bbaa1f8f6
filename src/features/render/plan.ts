import type { FeaturePlan, PlannedCrawl } from '../../engine/Feature.js';
import { routeOf } from '../../model/url/routes.js';
import { fragmentOf } from '../../model/url/target.js';
import { findBrowser } from './findBrowser.js';
import { Renderer } from './Renderer.js';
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
      const renderer = new Renderer(executable, crawl, host);
      return {
        responseTo: (request) => renderer.answerFor(request),
        readingOptions(site): unknown {
          const rendering = site.settings.valuesOf(SITE_RENDER);
          return rendering.mode === 'never' ? undefined : rendering;
        },
        think: (task, session) => renderer.think(task, session),
        pool: { name: 'renderers', monitoring, advice: ADVICE, load: () => renderer.load },
        summarise(summary): void {
          summary.rendered = renderer.rendered;
        },
        close: () => renderer.close(),
      };
    },
  };
}
