import type { Plugin } from '../../src/index.js';
import { ITEMS, type Item, KEY, PROBLEMS, type Problem } from './collections.js';
import { joinDetails } from './joinDetails.js';

import { scrapePage } from './scrapePage.js';
import { learns, SCHEMA, type ScraperConfig, typesFor, validate } from './settings.js';
import { Tally } from './Tally.js';

const LEARN_AGAIN =
  "If the site's layout has changed, the settings no longer fit it. To learn them again, add --fresh.";
const NOT_BY_ACCEPT = '--accept keeps the settings, so it is only for items that are really gone.';

export default {
  name: 'scraper',
  config: SCHEMA,
  validate,
  learns,
  types: typesFor,
  think(page, config): void | Promise<void> {
    if (!learns(config)) return scrapePage(page, config);
    return import('./learn/trial.js').then(({ tryPage }) => tryPage(page, config));
  },
  listen(events, { config, log }): void {
    if (config.expect.length === 0) return;
    events.on('SpideringSummary', ({ summary: { changes, failures, errors } }) => {
      const offersAccept = errors.some((error) => error.includes('--accept'));
      if (changes === null || (failures.length === 0 && !offersAccept)) return;
      log.warn(offersAccept ? `${LEARN_AGAIN} ${NOT_BY_ACCEPT}` : LEARN_AGAIN);
    });
  },
  async finish(context): Promise<void> {
    const { crawl, config } = context;
    if (learns(config)) return import('./learn/finishTrial.js').then(({ finishTrial }) => finishTrial(context));
    if (config.key.length > 0) context.emit(KEY, { fields: config.key });
    const tally = new Tally(context);
    if (config.detail.select === null) {
      for await (const item of crawl.records<Item>(ITEMS)) tally.addItem(item);
    } else {
      for await (const item of joinDetails(crawl, config.detail.field, (problem) => tally.addProblem(problem))) {
        context.emit(ITEMS, item);
        tally.addItem(item);
      }
    }
    for await (const problem of crawl.records<Problem>(PROBLEMS)) tally.addProblem(problem);
    tally.report();
  },
} satisfies Plugin<ScraperConfig>;
