import { defines } from '../../support/cli.js';
import { withGeneratedSites } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure } from '../measure.js';

const [SITES, PAGES, LATENCY_MS] = [200, 500, 100];

function crawlWith(fetches, runs) {
  return withGeneratedSites({ sites: SITES, pages: PAGES, latencyMs: LATENCY_MS }, async ({ urls, served }) => {
    const settings = defines({ 'site.handle': true, 'jspider.threads.spiders.count': fetches });
    const crawl = (out) => measure([...JSPIDER, urls[0], '--out', out, '--quiet', ...settings]);
    const [{ seconds }] = Object.values(await inTurn({ [`${fetches} fetches at once`]: () => inScratch(crawl) }, runs));
    const rate = served.requests / runs / seconds;
    const ceiling = (fetches * 1000) / LATENCY_MS;
    const share = ((rate / ceiling) * 100).toFixed(1);
    console.log(`    ${served.requests / runs} requests, ${Math.round(rate)} a second: ${share}% of ${ceiling}`);
  });
}

export default {
  title: `${SITES} sites of ${PAGES} pages, with ${LATENCY_MS} ms of latency`,
  async run({ rounds }) {
    await crawlWith(512, Math.min(rounds, 3));
    // Half the load shows how much of the gap is the machine's.
    await crawlWith(256, 1);
  },
};
