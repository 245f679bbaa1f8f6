import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { clusterOn, slowSite, until, withServers } from '../../support/cluster.js';
import { answer, typed } from '../../support/site.js';

const NAMES = ['a', 'b', 'c'];

/**
 * Crawls with three nodes of one spider each. The home page waits until all are there, and the others are slow until a
 * second node has taken part.
 */
async function crawlWithThree(t, servers, shape, settings) {
  const isShared = () => NAMES.filter(cluster.committedBy).length > 1;
  let wasShared = false;
  const site = await slowSite(t, {
    ...shape,
    async answer(target, request) {
      if (target === '/') await until(() => cluster.journal('started').length === NAMES.length);
      wasShared ||= isShared();
      if (!wasShared && /^\/\d/.test(target)) await sleep(250);
      return shape.answer?.(target, request);
    },
  });
  const cluster = clusterOn(t, servers, site.url, { 'jspider.threads.spiders.count': 1, ...settings });
  await cluster.checkWhole(
    NAMES.map((name) => cluster.start(name)),
    site.urls,
  );
  t.ok(isShared(), 'the site was shared');
  return { site, times: site.log.filter(({ target }) => /^\/\d/.test(target)).map(({ at }) => at) };
}

/** The shortest time that `count` gaps in a row took. One request may be late on its way, and the next on time. */
const shortestSpan = (times, count) => Math.min(...times.slice(count).map((at, index) => at - times[index]));

await withServers(t, 'politeness holds for the cluster as a whole', async (t, servers) => {
  await t.test('concurrency', async (t) => {
    const settings = { 'site.threads.spiders.count': 2, 'jspider.threads.spiders.count': 4 };
    const { site } = await crawlWithThree(t, servers, { pages: 260, latencyMs: 10 }, settings);
    t.equal(site.load.most, 2);
  });

  await t.test('interval', async (t) => {
    const { times } = await crawlWithThree(
      t,
      servers,
      { pages: 36, latencyMs: 1 },
      { 'site.throttle.config.interval': 60 },
    );
    t.ok(shortestSpan(times, 10) > 8 * 60, `ten gaps took ${shortestSpan(times, 10)} ms`);
  });

  await t.test('Crawl-delay', async (t) => {
    const robots = typed('text/plain', 'User-agent: *\nCrawl-delay: 0.06');
    const shape = { pages: 36, latencyMs: 1, answer: (target) => (target === '/robots.txt' ? robots : undefined) };
    const { times } = await crawlWithThree(t, servers, shape);
    t.ok(shortestSpan(times, 10) > 8 * 60, `ten gaps took ${shortestSpan(times, 10)} ms`);
  });

  await t.test('think time', async (t) => {
    const { times } = await crawlWithThree(
      t,
      servers,
      { pages: 36, latencyMs: 1 },
      {
        'site.threads.spiders.count': 3,
        'site.throttle.provider': 'SimultaneousUsers',
        'site.throttle.config.thinktime.min': 150,
        'site.throttle.config.thinktime.max': 150,
      },
    );
    t.ok(shortestSpan(times, 3) >= 145, `three users made four requests in ${shortestSpan(times, 3)} ms`);
  });

  await t.test('Retry-After', async (t) => {
    let count = 0;
    let askedAt;
    const tooMany = (request, response) => {
      askedAt = performance.now();
      answer(429, { 'retry-after': '2' })(request, response);
    };
    const shape = { pages: 90, latencyMs: 40, answer: () => (++count === 50 ? tooMany : undefined) };
    const { times } = await crawlWithThree(t, servers, shape);
    // Requests may start until the answer has reached its node, and the news the others.
    t.strictSame(
      times.filter((at) => at > askedAt + 300 && at < askedAt + 2000),
      [],
    );
    t.ok(times.at(-1) > askedAt + 2000);
  });
});
