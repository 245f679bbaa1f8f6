import type { Plugin } from '../../src/index.js';
import { ITEMS, type Item, PROBLEMS, type Problem } from './collections.js';
import { joinDetails } from './joinDetails.js';

import { scrapePage } from './scrapePage.js';
import { SCHEMA, type ScraperConfig, validate } from './settings.js';
import { Tally } from './Tally.js';

export default {
  name: 'scraper',
  config: SCHEMA,
  validate,
  think: scrapePage,
  async finish(context): Promise<void> {
    const { crawl, config } = context;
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
