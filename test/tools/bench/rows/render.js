import { besidePlaywrightCrawler, CRAWLEE_NEEDS } from '../besidePlaywrightCrawler.js';

export default {
  title: "a Vue application of 200 routes, beside Crawlee's PlaywrightCrawler",
  optional: true,
  needs: CRAWLEE_NEEDS,
  run: ({ rounds }) => besidePlaywrightCrawler({ count: 200 }, Math.min(rounds, 3)),
};
