import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { clusterOn, LEASE_MS, slowSite, until, withServers } from '../../support/cluster.js';
import { PASSWORD } from '../../support/servers.js';

/** A crawl that crawls slowly until `release`, so that the faults hit it midway however long the nodes take to start. */
async function midway(t, servers, names, settings) {
  let released = false;
  const site = await slowSite(t, { pages: 600, latencyMs: 1, answer: () => (released ? undefined : sleep(200)) });
  const cluster = clusterOn(t, servers, site.url, settings);
  const nodes = names.map((name) => cluster.start(name));
  const ended = () => nodes.find(({ child }) => child.exitCode !== null);
  await until(() => ended() || names.every((name) => cluster.committedBy(name) > 2));
  if (ended()) throw new Error(`a node ended early: ${ended().output.stderr}`);
  const release = () => {
    released = true;
  };
  return { site, cluster, nodes, release };
}

await withServers(t, 'faults', async (t, servers) => {
  await t.test("a killed node's work moves on", async (t) => {
    const { site, cluster, nodes, release } = await midway(t, servers, ['a', 'b']);
    nodes[0].child.kill('SIGKILL');
    release();
    await cluster.checkWhole([nodes[1]], site.urls);
    t.ok(site.requested().length < site.urls.length + 40, 'only what was under way is fetched again');
  });

  await t.test('a frozen node is overtaken, and stores nothing twice when it wakes', async (t) => {
    // Its requests time out as it wakes, and without retries each would be stored as an error.
    const settings = { 'site.retries': 0, 'site.timeout': 2 * LEASE_MS };
    const { site, cluster, nodes, release } = await midway(t, servers, ['a', 'b'], settings);
    nodes[0].child.kill('SIGSTOP');
    release();
    await cluster.checkWhole([nodes[1]], site.urls);
    nodes[0].child.kill('SIGCONT');
    await cluster.checkWhole(nodes, site.urls);
  });

  await t.test('a node that wakes with its requests timed out loses no page', async (t) => {
    let hanging = true;
    const answer = (target) => (hanging && /^\/\d$/.test(target) ? new Promise(() => {}) : undefined);
    const site = await slowSite(t, { pages: 8, latencyMs: 1, answer });
    const cluster = clusterOn(t, servers, site.url, { 'site.retries': 0, 'site.timeout': LEASE_MS });
    const node = cluster.start('a');
    await until(() => site.load.now === 4);
    node.child.kill('SIGSTOP');
    hanging = false;
    await sleep(1.5 * LEASE_MS);
    node.child.kill('SIGCONT');
    await cluster.checkWhole([node], site.urls);
  });

  await t.test('Redis comes back empty, and then PostgreSQL crashes and comes back', async (t) => {
    const { site, cluster, nodes, release } = await midway(t, servers, ['a', 'b']);
    for (const server of [servers.redis, servers.postgres]) {
      await server.stop();
      await sleep(500);
      await server.start();
      const before = cluster.journal('page').length;
      await until(() => cluster.journal('page').length > before + 20);
    }
    release();
    await cluster.checkWhole(nodes, site.urls);
    t.equal(cluster.journal('page').length, site.urls.length, 'and one event a record');
  });

  await t.test('an interrupted node hands its work over without waiting for its leases', async (t) => {
    const { site, cluster, nodes, release } = await midway(t, servers, ['a', 'b'], {
      'jspider.cluster.lease': 600_000,
    });
    nodes[0].child.kill('SIGTERM');
    t.equal((await nodes[0].ended).code, 143);
    release();
    await cluster.checkWhole([nodes[1]], site.urls);
  });

  await t.test('the end-of-crawl work outlasts a lease, and moves on if its node is killed', async (t) => {
    const site = await slowSite(t, { pages: 5, latencyMs: 1 });
    const cluster = clusterOn(t, servers, site.url);
    const first = cluster.start('a', { env: { FINISH_MS: '600000' } });
    await until(() => cluster.journal('finishing').length === 1);
    const second = cluster.start('b');
    await until(() => cluster.journal('started').length === 2);
    await sleep(1.5 * LEASE_MS);
    t.equal(cluster.journal('finishing').length, 1);
    first.child.kill('SIGKILL');
    await cluster.checkWhole([second], site.urls);
  });

  await t.test('a finish that blocks the main thread keeps its lease', async (t) => {
    const site = await slowSite(t, { pages: 5, latencyMs: 1 });
    const cluster = clusterOn(t, servers, site.url);
    const nodes = ['a', 'b'].map((name) => cluster.start(name, { env: { FINISH_BLOCKS_MS: 2.5 * LEASE_MS } }));
    await cluster.checkWhole(nodes, site.urls);
    t.equal(cluster.journal('finishing').length, 1);
  });

  await t.test('a finisher that has been overtaken publishes nothing when it wakes', async (t) => {
    const site = await slowSite(t, { pages: 5, latencyMs: 1 });
    const cluster = clusterOn(t, servers, site.url);
    const first = cluster.start('a', { env: { FINISH_MS: LEASE_MS } });
    await until(() => cluster.journal('finishing').length === 1);
    first.child.kill('SIGSTOP');
    const second = cluster.start('b');
    await second.ended;
    first.child.kill('SIGCONT');
    await cluster.checkWhole([first, second], site.urls);
    t.strictSame(
      ['a', 'b'].filter((name) => existsSync(join(cluster.root, name, 'total.txt'))),
      ['b'],
    );
  });

  await t.test('nodes of different releases do not share a crawl, but one may take it over', async (t) => {
    const { site, cluster, nodes, release } = await midway(t, servers, ['a']);
    const other = { env: { NODE_OPTIONS: `--require ${join(cluster.root, 'otherRelease.cjs')}` } };
    writeFileSync(
      join(cluster.root, 'otherRelease.cjs'),
      `const fs = require('node:fs');
      const read = fs.readFileSync;
      fs.readFileSync = (file, ...rest) => (String(file).endsWith('hashes.json') ? '{}' : read(file, ...rest));`,
    );
    t.match(await cluster.start('b', other).ended, { code: 2, stderr: /another release of jspider/ });
    nodes[0].child.kill('SIGINT');
    await nodes[0].ended;
    release();
    await cluster.checkWhole([cluster.start('b', other)], site.urls);
    t.ok(site.requested().length < site.urls.length + 40, 'carried on');
  });

  await t.test('a Redis that stays away ends the node, and the same command carries on later', async (t) => {
    const { site, cluster, nodes, release } = await midway(t, servers, ['a'], { 'jspider.cluster.lease': 500 });
    await servers.redis.stop();
    const { code, stderr } = await nodes[0].ended;
    t.equal(code, 3);
    t.match(stderr, /Redis at 127.0.0.1:\d+ has been away for 3 s: connect ECONNREFUSED/);
    t.notMatch(stderr, PASSWORD);
    await servers.redis.start();
    release();
    await cluster.checkWhole([cluster.start('a')], site.urls);
  });
});
