import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { defines } from '../../../support/cli.js';
import { programPath, startPostgres, startRedis } from '../../../support/servers.js';
import { withGeneratedSites } from '../generated.js';
import { inScratch, JSPIDER, measure, median } from '../measure.js';

// Three nodes, both servers and the sites share one machine. The fetch limit is low, so that two cores carry them all.
const [SITES, PAGES, LATENCY_MS, FETCHES] = [50, 400, 100, 16];
const URLS = SITES * PAGES;

// A commit holds the crawl's one advisory lock that has two keys.
const COMMITTING = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND granted";
const STORED = `
  SELECT pg_database_size(current_database()) AS bytes, pg_current_wal_lsn() - '0/0' AS logged`;

/** Of a process and the children that it has waited for, as PostgreSQL does for each ended session. */
function cpuSeconds({ child }) {
  const fields = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}

/** The part of the time until `work` settles in which some node was committing, by sampling. */
async function committingShare(client, work) {
  const samples = [];
  const ended = work.then(
    () => true,
    () => true,
  );
  do samples.push((await client.query({ name: 'committing', text: COMMITTING })).rowCount);
  while (!(await Promise.race([ended, sleep(Math.random() * 50)])));
  return samples.filter(Boolean).length / samples.length;
}

/** One crawl on new servers, from the start of the nodes to the exit of the last. */
async function crawl({ urls, served }, nodes, fetches) {
  const [postgres, redis] = await Promise.all([startPostgres({ durable: true }), startRedis()]);
  const client = new pg.Client(postgres.url);
  try {
    await client.connect();
    const settings = defines({
      'site.handle': true,
      'site.threads.spiders.count': 4,
      'jspider.threads.spiders.count': fetches,
      'jspider.threads.thinkers.count': 1,
      'jspider.storage.provider': 'postgres',
      'jspider.storage.config.url': postgres.url,
      'jspider.cluster.url': redis.url,
    });
    const [before, requestsBefore] = [(await client.query(STORED)).rows[0], served.requests];
    const running = inScratch((scratch) => {
      const node = (_, index) => measure([...JSPIDER, urls[0], '-q', '--out', join(scratch, `${index}`), ...settings]);
      return Promise.all(Array.from({ length: nodes }, node));
    });
    const share = await committingShare(client, running);
    const runs = await running;
    const requests = served.requests - requestsBefore;
    // Each node may read each robots.txt, and one tries the sitemap.
    if (requests < URLS || requests > URLS + SITES * nodes + 1)
      throw new Error(`${requests} requests for ${URLS} pages`);
    const seconds = Math.max(...runs.map((run) => run.seconds));
    const [after] = (await client.query(STORED)).rows;
    return {
      seconds,
      nodes: runs.reduce((sum, run) => sum + run.cpuSeconds, 0),
      postgres: cpuSeconds(postgres),
      redis: cpuSeconds(redis),
      committing: share * seconds,
      bytes: after.bytes - before.bytes,
      logged: after.logged - before.logged,
    };
  } finally {
    await client.end();
    await Promise.all([postgres.remove(), redis.remove()]);
  }
}

function report(name, runs) {
  const middle = (key) => median(runs.map((run) => run[key]));
  const each = (key, scale) => Math.round((middle(key) * scale) / URLS);
  const rate = URLS / middle('seconds');
  console.log(`  ${name}: ${middle('seconds').toFixed(1)} s, ${Math.round(rate)} pages a second`);
  console.log(
    `    per URL: CPU ${each('nodes', 1e6)} µs in the nodes, ${each('postgres', 1e6)} in PostgreSQL, ` +
      `${each('redis', 1e6)} in Redis; ${each('committing', 1e6)} µs under the commit lock; ` +
      `${each('bytes', 1)} bytes stored, ${each('logged', 1)} logged`,
  );
  return rate;
}

export default {
  title: `${SITES} sites of ${PAGES} pages, ${LATENCY_MS} ms of latency, ${FETCHES} fetches at once on each node`,
  needs: {
    [programPath('postgres') ?? '/usr/lib/postgresql']: 'postgresql',
    [programPath('redis-server') ?? '/usr/bin/redis-server']: 'redis-server',
  },
  async run({ rounds }) {
    const [one, three, flatOut] = [[], [], []];
    for (let round = 0; round < Math.min(rounds, 3); round++) {
      await withGeneratedSites({ sites: SITES, pages: PAGES, latencyMs: LATENCY_MS }, async (sites) => {
        one.push(await crawl(sites, 1, FETCHES));
        three.push(await crawl(sites, 3, FETCHES));
      });
      await withGeneratedSites({ sites: SITES, pages: PAGES }, async (sites) =>
        flatOut.push(await crawl(sites, 1, 256)),
      );
    }
    const alone = report('one node', one);
    console.log(`  three nodes crawl ${(report('three nodes', three) / alone).toFixed(2)} times as fast (target: 2.5)`);
    report('one node without latency, for the cost in large commits', flatOut);
  },
};
