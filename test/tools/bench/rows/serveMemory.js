import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { call, PYTHON_NEEDS, pythonPages, withServer } from '../apiServer.js';
import { PYTHON_DOCS } from '../measure.js';
import { withNginx } from '../nginx.js';

const SCRAPES = 20_000;
const STEPS = 5;
const CLIENTS = 8;
const MOST_PAGE_BYTES = 40_000;

export default {
  title: `the memory of jspider serve when idle, and over ${SCRAPES} scrapes of the Python docs' smaller pages`,
  needs: PYTHON_NEEDS,
  run: () =>
    withNginx(PYTHON_DOCS, ({ url }) =>
      withServer(async ({ api, megabytes }) => {
        const pages = pythonPages(200).filter((name) => statSync(join(PYTHON_DOCS, name)).size < MOST_PAGE_BYTES);
        await sleep(2000);
        console.log(`  idle: ${megabytes()} MB`);
        const started = performance.now();
        let done = 0;
        for (let step = 1; step <= STEPS; step++) {
          const client = async () => {
            while (done < (step * SCRAPES) / STEPS) {
              const { data } = await call(`${api}/scrape`, { url: `${url}${pages[done % pages.length]}?n=${done++}` });
              if (!data.markdown) throw new Error(`${data.metadata.url} gave no text`);
            }
          };
          await Promise.all(Array.from({ length: CLIENTS }, client));
          console.log(`  after ${done}: ${megabytes()} MB, ${((performance.now() - started) / 1000).toFixed(0)} s`);
        }
        await sleep(40_000);
        console.log(`  idle again, 40 s later: ${megabytes()} MB`);
      }),
    ),
};
