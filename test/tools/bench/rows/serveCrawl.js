import { setTimeout as sleep } from 'node:timers/promises';
import { call, PYTHON_NEEDS, resultOf, withServer } from '../apiServer.js';
import { crawlOnce, median, PYTHON_DOCS } from '../measure.js';
import { withNginx } from '../nginx.js';

const POLL_MS = 200;

/** From the request until the client has every page, on a server that has not crawled before. */
const throughApi = (url) =>
  withServer(async ({ api }) => {
    const started = performance.now();
    const { status, data } = await resultOf((await call(`${api}/crawl`, { url })).url, () => sleep(POLL_MS));
    if (status !== 'completed') throw new Error(`the crawl is ${status}`);
    return { seconds: (performance.now() - started) / 1000, pages: data.length };
  });

export default {
  title: 'a crawl of the Python docs through the API, beside the markdown job',
  needs: PYTHON_NEEDS,
  run: ({ rounds }) =>
    withNginx(PYTHON_DOCS, async ({ url }) => {
      const runs = [];
      for (let round = 0; round < rounds; round++)
        runs.push([await throughApi(url), await crawlOnce([url, 'markdown'])]);
      const [api, job] = [0, 1].map((side) => median(runs.map((pair) => pair[side].seconds)).toFixed(2));
      const ratio = median(runs.map(([own, other]) => own.seconds / other.seconds)).toFixed(2);
      console.log(`  the API ${api} s for ${runs[0][0].pages} pages, the job ${job} s: ${ratio} times as long`);
    }),
};
