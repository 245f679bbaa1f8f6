import { defines } from '../../../support/cli.js';
import { withGeneratedSites } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure, median } from '../measure.js';

const [SITES, PAGES, LATENCY_MS] = [200, 500, 100];

/** The rate over the last three quarters of a crawl, from the times of its requests. */
function steadyRate(times) {
  const steady = times.slice(times.length / 4);
  return (steady.length * 1000) / (steady.at(-1) - steady[0]);
}

function crawlWith(fetches, runs) {
  return withGeneratedSites({ sites: SITES, pages: PAGES, latencyMs: LATENCY_MS }, async ({ urls, served }) => {
    const settings = defines({ 'site.handle': true, 'jspider.threads.spiders.count': fetches });
    const steadyRates = [];
    const crawl = async (out) => {
      const times = [];
      served.onRequest = () => times.push(performance.now());
      const run = await measure([...JSPIDER, urls[0], '--out', out, '--quiet', ...settings]);
      steadyRates.push(steadyRate(times));
      return run;
    };
    const [{ seconds }] = Object.values(await inTurn({ [`${fetches} fetches at once`]: () => inScratch(crawl) }, runs));
    const ceiling = (fetches * 1000) / LATENCY_MS;
    const share = (rate) => `${Math.round(rate)} a second, ${((rate / ceiling) * 100).toFixed(1)}% of ${ceiling}`;
    console.log(`    whole process, ${served.requests / runs} requests: ${share(served.requests / runs / seconds)}`);
    console.log(`    after the first quarter: ${share(median(steadyRates))}`);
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
