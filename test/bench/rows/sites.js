import { defines } from '../../support/cli.js';
import { withGeneratedSites } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure } from '../measure.js';

const [SITES, PAGES, LATENCY_MS, FETCHES] = [200, 500, 100, 512];
const SETTINGS = defines({ 'site.handle': true, 'jspider.threads.spiders.count': FETCHES });

export default {
  title: `${SITES} sites of ${PAGES} pages, ${LATENCY_MS} ms of latency, ${FETCHES} fetches at once`,
  run: ({ rounds }) =>
    withGeneratedSites({ sites: SITES, pages: PAGES, latencyMs: LATENCY_MS }, async ({ urls, served }) => {
      const runs = Math.min(rounds, 3);
      const crawl = (out) => measure([...JSPIDER, urls[0], '--out', out, '--quiet', ...SETTINGS]);
      const { jspider } = await inTurn({ jspider: () => inScratch(crawl) }, runs);
      const rate = served.requests / runs / jspider.seconds;
      const ceiling = (FETCHES * 1000) / LATENCY_MS;
      const share = ((rate / ceiling) * 100).toFixed(1);
      console.log(`  ${served.requests / runs} requests, ${Math.round(rate)} a second: ${share}% of ${ceiling}`);
    }),
};
