import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defines, exported, launch } from './cli.js';
import { startPostgres, startRedis, unlessInstalled } from './servers.js';
import { folder, links, serve, typed } from './site.js';

export const LEASE_MS = 1500;

// Stores a record for each page, and logs each commit and each `finish` in a file that all nodes share.
const PLUGIN = `
import { appendFileSync } from 'node:fs';
const note = (entry) => appendFileSync(process.env.JOURNAL, JSON.stringify({ node: process.env.NODE, ...entry }) + '\\n');
const block = (ms = 0) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(ms));
export default {
  name: 'witness',
  think: (page) => page.emit('pages', { url: page.url }),
  start: () => note({ started: true }),
  listen: (events) => void events.on('RecordEmitted', ({ collection }) => collection === 'pages' && note({ page: true })),
  async finish(context) {
    note({ finishing: true });
    block(process.env.FINISH_BLOCKS_MS);
    await new Promise((resolve) => setTimeout(resolve, Number(process.env.FINISH_MS ?? 0)));
    let count = 0;
    for await (const _ of context.crawl.records('pages')) count++;
    context.emit('totals', { count });
    await context.output.write('total.txt', String(count));
    note({ finished: count });
  },
};`;

export async function until(condition) {
  const deadline = performance.now() + 60_000;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`never came true: ${condition}`);
    await sleep(10);
  }
}

/** Runs `tests(t, { postgres, redis })` with both servers, or skips them. */
export function withServers(t, name, tests) {
  return t.test(name, unlessInstalled('postgres', 'redis-server'), async (t) => {
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    t.teardown(() => Promise.all([postgres.remove(), redis.remove()]));
    await tests(t, { postgres, redis });
  });
}

/** A site whose home page links to `pages` others. `answer(target)` may give a page a route of its own. */
export async function slowSite(t, { pages, latencyMs, answer = () => undefined }) {
  const targets = Array.from({ length: pages }, (_, index) => `/${index}`);
  const load = { now: 0, most: 0 };
  const site = await serve(t, (target) => async (request, response) => {
    load.most = Math.max(load.most, ++load.now);
    const own = await answer(target, request);
    await sleep(latencyMs);
    load.now--;
    if (own) own(request, response);
    else if (target === '/robots.txt') response.writeHead(404).end();
    else typed('text/html', target === '/' ? links(...targets) : links('/'))(request, response);
  });
  return { ...site, load, urls: ['/', ...targets].map((target) => site.origin + target).sort() };
}

/** One crawl of `url`, and the means to start nodes on it and to see what they did. */
export function clusterOn(t, { postgres, redis }, url, settings = {}) {
  const root = folder(t, { 'witness.mjs': PLUGIN, journal: '' });
  const storage = defines({ 'jspider.storage.provider': 'postgres', 'jspider.storage.config.url': postgres.url });
  const shared = {
    ...(redis && { 'jspider.cluster.url': redis.url }),
    // A later test's site may get the same port, and with it the same default name.
    'jspider.storage.config.crawl': basename(root),
    'jspider.cluster.lease': LEASE_MS,
    'jspider.threads.spiders.count': 4,
    'jspider.threads.thinkers.count': 1,
    'site.threads.spiders.count': 12,
    ...settings,
  };
  const journal = (kind) =>
    readFileSync(join(root, 'journal'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map(JSON.parse)
      .filter((entry) => kind in entry);
  const read = (what) => exported(what, join(root, 'a'), storage);
  return {
    root,
    storage,
    journal,
    read,
    committedBy: (name) => journal('page').filter(({ node }) => node === name).length,
    /** The first node's name is `a`. */
    start(name, { args = [], env, own = {} } = {}) {
      const options = ['-q', '--out', name, '--plugin', './witness.mjs', ...storage, ...defines({ ...shared, ...own })];
      const node = launch([url, ...options, ...args], {
        cwd: root,
        env: { NODE: name, JOURNAL: join(root, 'journal'), ...env },
      });
      t.teardown(() => node.child.kill('SIGKILL'));
      return node;
    },
    /** The nodes exit 0, each page has one record, and one node did the end-of-crawl work, on all of them. */
    async checkWhole(nodes, urls) {
      for (const { code, stderr } of await Promise.all(nodes.map(({ ended }) => ended)))
        t.equal(code, 0, 'exit', { stderr });
      t.strictSame((await read('pages')).map(({ url }) => url).sort(), urls, 'one record a page');
      t.strictSame(
        journal('finished').map(({ finished }) => finished),
        [urls.length],
        'finished once',
      );
    },
  };
}
