import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import t from 'tap';
import { defines, jspider } from '../../support/cli.js';
import { clusterOn, slowSite, until, withServers } from '../../support/cluster.js';
import { freePort } from '../../support/port.js';
import { PASSWORD } from '../../support/servers.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

await t.test('a single machine loads no client of either server', async (t) => {
  const site = await serve(t, { '/': 'home' });
  const cwd = folder(t, {
    'modules.mjs': `import { createRequire } from 'node:module';
      export default { name: 'modules', finish: () => console.log(Object.keys(createRequire(import.meta.url).cache).join('\\n')) };`,
  });
  const { stdout } = await jspider([site.url, '-q', '--plugin', './modules.mjs'], { cwd });
  t.match(stdout, /node_modules\/better-sqlite3\//);
  t.notMatch(stdout, /node_modules\/(pg|bullmq|ioredis)\//);
});

await withServers(t, 'a cluster', async (t, servers) => {
  await t.test('shares one site, ends together, is read from anywhere, and is refreshed only when asked', async (t) => {
    const site = await slowSite(t, {
      pages: 120,
      latencyMs: 40,
      async answer(target, { headers }) {
        if (target !== '/') return /^\/\d/.test(target) && headers.cookie !== 'session=1' ? answer(403) : undefined;
        await until(() => cluster.journal('started').length >= 3);
        return typed('text/html', links(...site.urls), { 'set-cookie': 'session=1' });
      },
    });
    const cluster = clusterOn(t, servers, site.url);
    const own = { 'jspider.threads.spiders.count': 2, 'jspider.threads.thinkers.count': 2 };
    const nodes = [cluster.start('a'), cluster.start('b'), cluster.start('c', { own })];
    await cluster.checkWhole(nodes, site.urls);
    t.equal(site.requested().length, site.urls.length, 'each page is fetched once, with the cookie that one node got');
    t.ok(['a', 'b', 'c'].every(cluster.committedBy), 'every node took part');

    const redis = new Redis(servers.redis.url);
    t.teardown(() => redis.disconnect());
    t.strictSame(await redis.keys('*:events'), [], 'the queue is removed');

    const elsewhere = folder(t);
    const [why, report, bare] = await Promise.all([
      jspider(['why', '/7', ...cluster.storage], { cwd: elsewhere }),
      jspider(['report', '--out', 'b', ...cluster.storage], { cwd: cluster.root }),
      jspider(['export', 'pages', '--out', 'b'], { cwd: cluster.root }),
    ]);
    t.match(why, { code: 0, stdout: `${site.origin}/7` });
    t.match(readFileSync(report.stdout.trim(), 'utf8'), site.origin);
    t.match(bare, { code: 2, stderr: /stored in PostgreSQL/ });
    t.notOk(existsSync(join(cluster.root, 'a', 'crawl.sqlite')));

    const requests = site.log.length;
    const [late, different] = await Promise.all([
      cluster.start('d').ended,
      cluster.start('e', { own: { 'site.depth.max': 3 } }).ended,
    ]);
    t.match(late, { code: 0 });
    t.match(different, { code: 2, stderr: /started with a different configuration/ });
    t.equal(site.log.length, requests);
    t.equal(cluster.journal('finished').length, 1);

    t.match(await cluster.start('a', { args: ['--refresh'], own: { 'jspider.threads.spiders.count': 12 } }).ended, {
      code: 0,
    });
    t.strictSame(new Set((await cluster.read('resources')).map(({ change }) => change)), new Set(['same']));
    t.strictSame(await cluster.read('totals'), [{ count: site.urls.length }]);
  });

  await t.test('follows a base URL that moves, and stops as a whole at the time limit', async (t) => {
    let open = false;
    const site = await slowSite(t, {
      pages: 40,
      latencyMs: 1,
      answer: (target) => target === '/9' && until(() => open),
    });
    const old = await serve(t, { '/': redirect(site.url) }, { address: '127.0.0.2' });
    const cluster = clusterOn(t, servers, old.url, { 'jspider.limit.time': 4000 });
    const ends = await Promise.all([cluster.start('a').ended, cluster.start('b').ended]);
    t.match(ends, [{ code: 0 }, { code: 0 }]);
    t.match(cluster.journal('finished'), { length: 1, 0: { finished: 40 } }, 'no page waited for the slow one');
    open = true;
    t.match(await cluster.start('a').ended, { code: 0 });
    t.strictSame(await cluster.read('totals'), [{ count: 41 }]);
  });

  await t.test('checks links once, and its nodes share the verdict, though each was told --fresh', async (t) => {
    const home = links('/good', '/missing');
    const site = await serve(t, { '/': home, '/good': home });
    const cluster = clusterOn(t, servers, site.url);
    t.match(await cluster.start('a', { args: ['checkErrors'] }).ended, { code: 1 });
    t.match(await cluster.start('b', { args: ['checkErrors'] }).ended, { code: 0 }, 'a latecomer has no part in it');
    site.routes['/'] = async (request, response) => {
      await until(() => cluster.journal('started').length === 4);
      typed('text/html', home)(request, response);
    };
    const ends = await Promise.all(
      ['a', 'b'].map((name) => cluster.start(name, { args: ['checkErrors', '--fresh'] }).ended),
    );
    t.match(ends, [{ code: 1 }, { code: 1 }]);
    t.equal(ends.filter(({ stderr }) => stderr.includes('joins it in spite of --fresh')).length, 1);
    t.equal(cluster.journal('finished').length, 2);
    t.match(await cluster.read('findings'), {
      length: 1,
      0: { url: `${site.origin}/missing`, referrers: { length: 2 } },
    });
  });

  await t.test('PostgreSQL alone crawls and refreshes, beside the other crawls', async (t) => {
    const site = await slowSite(t, { pages: 30, latencyMs: 1 });
    const alone = clusterOn(t, { postgres: servers.postgres }, site.url);
    await alone.checkWhole([alone.start('a')], site.urls);
    t.match(await alone.start('a').ended, { code: 0 });
    t.equal(site.requested().length, 2 * site.urls.length);
  });

  await t.test('refuses what cannot work, and names an unreachable server without its password', async (t) => {
    const site = await serve(t, { '/': 'home' });
    const port = await freePort();
    const { postgres, redis } = servers;
    const cases = [
      [
        `postgres://u:${PASSWORD}@127.0.0.1:${port}/db`,
        redis.url,
        3,
        /Cannot use PostgreSQL at 127.0.0.1:\d+ .*ECONNREFUSED/,
      ],
      [postgres.url.replace('@', 'x@'), redis.url, 3, /PostgreSQL at .*password authentication failed/],
      [`postgres://u:${PASSWORD}/x@127.0.0.1:${port}/db`, redis.url, 2, /config.url is not a URL/],
      [postgres.url, `redis://:${PASSWORD}@127.0.0.1:${port}`, 3, /Cannot use Redis at 127.0.0.1:\d+ .*ECONNREFUSED/],
      [postgres.url, redis.url.replace('@', 'x@'), 3, /Redis at .*WRONGPASS/],
      [undefined, redis.url, 2, /needs a store that all nodes share/],
      [postgres.url, redis.url, 2, /Plugin warc keeps response bodies/, ['--plugin', 'warc']],
    ];
    for (const [store, queue, code, stderr, args = []] of cases) {
      const settings = defines({ ...(store && { 'jspider.storage.config.url': store }), 'jspider.cluster.url': queue });
      const result = await jspider([site.url, ...settings, ...args], { cwd: folder(t) });
      t.match(result, { code, stderr });
      t.notMatch(result.stdout + result.stderr, PASSWORD);
    }
    t.strictSame(site.log, []);
  });
});
