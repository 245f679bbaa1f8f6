import { besidePlaywrightCrawler, CRAWLEE_NEEDS } from '../besidePlaywrightCrawler.js';

export default {
  title: "200 pages of which one in ten needs scripts, beside Crawlee's PlaywrightCrawler",
  optional: true,
  needs: CRAWLEE_NEEDS,
  run: ({ rounds }) => besidePlaywrightCrawler({ count: 200, scriptedEvery: 10 }, Math.min(rounds, 3)),
};
