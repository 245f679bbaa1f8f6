import type { Plugin } from '../../src/index.js';
import { ITEMS, type Item, PROBLEMS, type Problem } from './collections.js';
import { joinDetails } from './joinDetails.js';
import { missedPages } from './missedPages.js';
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
    const failedDetails = new Set<string>();
    const reportDetail = (problem: Problem): void => {
      failedDetails.add(problem.example);
      tally.addProblem(problem);
    };
    if (config.detail.select === null) {
      for await (const item of crawl.records<Item>(ITEMS)) tally.addItem(item);
    } else {
      for await (const item of joinDetails(crawl, config.detail.field, reportDetail)) {
        context.emit(ITEMS, item);
        tally.addItem(item);
      }
    }
    for await (const problem of missedPages(crawl, config)) {
      if (!failedDetails.has(problem.example)) tally.addProblem(problem);
    }
    for await (const problem of crawl.records<Problem>(PROBLEMS)) tally.addProblem(problem);
    tally.report();
  },
} satisfies Plugin<ScraperConfig>;
