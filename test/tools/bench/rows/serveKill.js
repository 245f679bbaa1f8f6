import { setTimeout as sleep } from 'node:timers/promises';
import { call, resultOf, startServer } from '../apiServer.js';
import { withGeneratedSites } from '../generated.js';
import { inScratch, median } from '../measure.js';

const CLIENTS = 50;
const SECONDS = 120;
const PAGES = 20;
const POLL_MS = 500;

/** Tries again while the server is away. */
async function patiently(work) {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (error.status || tries === 100) throw error;
      await sleep(POLL_MS);
    }
  }
}

export default {
  title: `${CLIENTS} clients crawl and scrape for ${SECONDS} s, and the server is killed in the middle`,
  run: () =>
    withGeneratedSites({ sites: 5, pages: PAGES, linksPerPage: 5, latencyMs: 20 }, ({ urls }) =>
      inScratch(async (out) => {
        let server = await startServer(out);
        const { api, port } = server;
        const end = performance.now() + SECONDS * 1000;
        const [scrapeMs, accepted, whole] = [[], new Set(), new Set()];
        const client = async (_, number) => {
          const url = urls[number % urls.length];
          while (performance.now() < end) {
            const job = await patiently(() => call(`${api}/crawl`, { url }));
            accepted.add(job.id);
            await patiently(async () => {
              const started = performance.now();
              await call(`${api}/scrape`, { url });
              scrapeMs.push(performance.now() - started);
            });
            const { status, data } = await patiently(() => resultOf(job.url, () => sleep(POLL_MS)));
            const pages = new Set(data.map(({ metadata }) => metadata.url));
            if (status === 'completed' && data.length === PAGES && pages.size === PAGES) whole.add(job.id);
          }
        };
        const kill = async () => {
          await sleep(SECONDS * 500);
          console.log(`  killed with ${accepted.size - whole.size} crawls open, at ${server.megabytes()} MB`);
          await server.stop('SIGKILL');
          server = await startServer(out, port);
        };
        try {
          await Promise.all([kill(), ...Array.from({ length: CLIENTS }, client)]);
          console.log(`  ${accepted.size} crawls accepted, ${accepted.size - whole.size} lost or not whole`);
          console.log(`  a scrape beside them: ${median(scrapeMs).toFixed(0)} ms at the median`);
        } finally {
          await server.stop();
        }
      }),
    ),
};
