import { launch } from '../../../support/cli.js';
import { withGeneratedSites } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure } from '../measure.js';

const MILLION = 1_000_000;

function crawl(pages) {
  return withGeneratedSites({ pages }, async ({ urls, served }) => {
    const result = await inScratch((out) => measure([...JSPIDER, urls[0], '--out', out, '--quiet']));
    if (served.requests !== pages + 2)
      throw new Error(`${served.requests} requests for ${pages} pages, robots.txt and the sitemap`);
    return result;
  });
}

/** Starts the crawl, kills it after `requests` requests, and resolves to the seconds until its first. */
async function killAfter(requests, args, served) {
  const [started, goal] = [performance.now(), served.requests + requests];
  const { child, ended } = launch(args, { timeout: 900_000 });
  let first;
  served.onRequest = () => {
    first ??= performance.now();
    if (served.requests >= goal) child.kill('SIGKILL');
  };
  const { signal, stderr } = await ended;
  if (signal !== 'SIGKILL') throw new Error(`the crawl ended by itself: ${stderr}`);
  return (first - started) / 1000;
}

export default {
  title: '1,000,000 generated pages of 30 links each, against 100,000; and resuming after kill -9',
  async run() {
    const { small, large } = await inTurn({ small: () => crawl(MILLION / 10), large: () => crawl(MILLION) }, 1);
    const rate = Math.round(MILLION / large.seconds);
    console.log(`  ratio: ${(large.seconds / small.seconds).toFixed(1)}; ${rate} pages a second`);
    await withGeneratedSites({ pages: MILLION }, ({ urls, served }) =>
      inScratch(async (out) => {
        const args = [urls[0], '--out', out, '--quiet'];
        await killAfter(MILLION / 2, args, served);
        console.log(`  killed halfway: first request after ${(await killAfter(100, args, served)).toFixed(2)} s`);
      }),
    );
  },
};
