import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { call, PYTHON_NEEDS, pythonPages, withServer } from '../apiServer.js';
import { median, PYTHON_DOCS } from '../measure.js';
import { withNginx } from '../nginx.js';

const PEER_FOLDER = resolve(process.env.READABILITY_DIR ?? '.');
const PEERS = ['@mozilla/readability', 'linkedom', 'turndown'];
const PAGES = 40;
/** The server is a process that has run for a while, and the peer needs as long to get warm. */
const WARM_ROUNDS = 5;

function bareScraper() {
  const [{ Readability }, { parseHTML }, Turndown] = PEERS.map(createRequire(`${PEER_FOLDER}/`));
  const turndown = new Turndown();
  return async (url) => {
    const html = await (await fetch(url)).text();
    return turndown.turndown(new Readability(parseHTML(html).document).parse().content);
  };
}

async function msPerPage(urls, scrape) {
  const started = performance.now();
  for (const url of urls) if (!(await scrape(url))) throw new Error(`${url} gave no text`);
  return (performance.now() - started) / urls.length;
}

export default {
  title: `warm scrapes of ${PAGES} pages of the Python docs, one at a time, beside fetch, Readability and Turndown`,
  needs: { ...PYTHON_NEEDS, ...Object.fromEntries(PEERS.map((name) => [`${PEER_FOLDER}/node_modules/${name}`, name])) },
  run: ({ rounds }) =>
    withNginx(PYTHON_DOCS, ({ url: root }) =>
      withServer(async ({ api }) => {
        const urls = pythonPages(PAGES).map((name) => root + name);
        const scrapers = [async (url) => (await call(`${api}/scrape`, { url })).data.markdown, bareScraper()];
        const times = [];
        for (let round = -WARM_ROUNDS; round < rounds; round++) {
          const pair = [await msPerPage(urls, scrapers[0]), await msPerPage(urls, scrapers[1])];
          if (round >= 0) times.push(pair);
        }
        const [ours, theirs] = [0, 1].map((side) => median(times.map((pair) => pair[side])).toFixed(1));
        const ratio = median(times.map(([own, other]) => other / own)).toFixed(1);
        console.log(`  jspider serve ${ours} ms a page, the peer ${theirs} ms: ${ratio} times as fast`);
      }),
    ),
};
