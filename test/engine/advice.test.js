import t from 'tap';
import { ServerStrain } from '../../build/src/config/builtin/throttles/ServerStrain.js';
import { crawl, tree } from '../support/crawl.js';
import { answer, serve, typed } from '../support/site.js';

t.jobs = 4;

/** The advice after a crawl of `count` pages. `delayOf` gives each page's wait, `special` a route of its own. */
async function adviceAfter(t, { count = 8, overrides, delayOf = () => 0, special = () => undefined }) {
  const pages = tree(count, count - 1);
  const site = await serve(t, (target) => {
    const page = pages(target);
    return special(target) ?? (page && ((...exchange) => setTimeout(typed('text/html', page), delayOf(), ...exchange)));
  });
  const { bottleneck } = await crawl(t, site.url, { overrides });
  return bottleneck.advice.replace(site.origin, 'SITE');
}

for (const provider of ['Adaptive', 'DistributedLoad']) {
  t.test(`the interval of ${provider}`, async (t) => {
    const overrides = { 'site.throttle.provider': provider, 'site.throttle.config.interval': 250 };
    t.match(
      await adviceAfter(t, { overrides }),
      /250 ms between requests to SITE\. .* lower site\.throttle\.config\.interval/,
    );
  });
}

t.test('a Crawl-delay, which is longer than the interval', async (t) => {
  const special = (target) =>
    target === '/robots.txt' ? typed('text/plain', 'User-agent: *\nCrawl-delay: 0.3') : undefined;
  const advice = await adviceAfter(t, { special, overrides: { 'site.throttle.config.interval': 100 } });
  t.match(advice, /^robots\.txt held the crawl back: SITE asks for a Crawl-delay of 300 ms/);
});

t.test('think times', async (t) => {
  const overrides = {
    'site.throttle.provider': 'SimultaneousUsers',
    'site.threads.spiders.count': 1,
    'site.throttle.config.thinktime.min': 250,
    'site.throttle.config.thinktime.max': 250,
  };
  t.match(await adviceAfter(t, { overrides }), /lower site\.throttle\.config\.thinktime\.min/);
});

t.test('a server that asks for a pause', async (t) => {
  let asked = 0;
  const special = (target) => (target === '/p1' && asked++ === 0 ? answer(429, { 'retry-after': 2 }) : undefined);
  const advice = await adviceAfter(t, { special, overrides: { 'site.threads.spiders.count': 1 } });
  t.match(advice, /^The server is the limit.* asked for fewer requests/);
});

t.test('a server that answers one request at a time', async (t) => {
  let freeAt = 0;
  const delayOf = () => {
    freeAt = Math.max(freeAt, performance.now()) + 40;
    return freeAt - performance.now();
  };
  t.match(
    await adviceAfter(t, { count: 60, delayOf }),
    /^The server is the limit.* Lower site\.threads\.spiders\.count/,
  );
});

t.test('a server that is slow whatever its load, behind a short interval', async (t) => {
  const overrides = { 'site.threads.spiders.count': 2, 'site.throttle.config.interval': 50 };
  const advice = await adviceAfter(t, { count: 13, delayOf: () => 400, overrides });
  t.match(advice, /^The limit of 2 at once for SITE .* raise site\.threads\.spiders\.count/);
});

t.test('one page that keeps failing', async (t) => {
  const special = (target) => (target === '/p3' ? answer(500) : undefined);
  t.match(await adviceAfter(t, { special, overrides: { 'site.retries': 2 } }), /^Failed requests held the crawl back/);
});

t.test('strain is told from slowness', async (t) => {
  const verdictOn = (firstMs, msAt) => {
    const strain = new ServerStrain();
    strain.hear(1, { mime: 'text/html', latencyMs: firstMs });
    for (let n = 1; n <= 200; n++) {
      strain.hear(Math.min(n, 64), { mime: 'text/html', latencyMs: msAt(Math.min(n, 64), n) });
      strain.hear(1, { mime: 'image/png', latencyMs: 1 });
    }
    return strain.verdict && Math.round(strain.verdict.aloneMs);
  };
  t.equal(
    verdictOn(350, (load) => 350 * load),
    350,
    'a queue',
  );
  t.equal(
    verdictOn(350, () => 22_000),
    350,
    'time shared among a burst',
  );
  t.equal(
    verdictOn(2000, () => 2000),
    undefined,
    'always slow',
  );
  t.equal(
    verdictOn(3, (_, n) => 1000 + (n % 7) * 500),
    undefined,
    'slow behind a cached home page',
  );
  t.equal(
    verdictOn(1, (load) => load),
    undefined,
    'a queue too short to matter',
  );
});
