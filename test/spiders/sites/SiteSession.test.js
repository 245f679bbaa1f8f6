import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import t from 'tap';
import { PropertiesConfiguration } from '../../../build/src/app/library/PropertiesConfiguration.js';
import { distributedLoad } from '../../../build/src/config/builtin/throttles/distributedLoad.js';
import { parseRobots } from '../../../build/src/spiders/robots/parseRobots.js';
import { Cookies } from '../../../build/src/spiders/sites/Cookies.js';
import { Scheduler } from '../../../build/src/spiders/sites/Scheduler.js';
import { controlClock } from '../../support/clock.js';

const SITE = 'http://site.test';
const SETTINGS = new PropertiesConfiguration().resolve().site({ origin: SITE, baseSite: true, typed: true });
const LATENCY_MS = 10;
const NO_ROBOTS = { fetch: false, obey: false };

const status = (status, headers = {}) => ({ status, headers });
const fault = (cause, retryable) => ({ cause, reason: 'planted', retryable });
const robots = (text) => ({ ...status(200), robots: parseRobots(Buffer.from(text), 'JSpider') });

/**
 * A scheduler over pretended spiders. `results` has each path's results in order, after which it gets a 200.
 * `sent` has each request's path and time. Backoffs have no random part.
 */
function scheduling(t, { results = {}, interval = 0, atOnce = 1, size = 8, sendsAhead = false, ...given } = {}) {
  const advance = controlClock(t);
  t.capture(Math, 'random', () => 0);
  const sent = [];
  const fetch = (_site, _atOnce, { url, method }) => {
    const path = url.replace(SITE, '');
    sent.push(`${method === 'GET' ? '' : `${method} `}${path} ${performance.now()}`);
    const result = { latencyMs: LATENCY_MS, timeMs: LATENCY_MS, ...(results[path]?.shift() ?? status(200)) };
    return new Promise((resolve) => setTimeout(resolve, LATENCY_MS, result));
  };
  const settings = { ...SETTINGS, robots: NO_ROBOTS, retries: 2, ...given };
  // The session takes a throttle that it does not know for a user's own, and so sends no requests ahead.
  const throttle = { throttle: sendsAhead ? distributedLoad : { ...distributedLoad }, config: { interval } };
  const host = {
    congested: false,
    spiders: { fetch, cancel() {} },
    cookies: new Cookies(),
    siteFor: (key) => ({ key, baseSite: true, settings, throttle, profile: { atOnce, secretHeaders: {} } }),
    isCongested: () => host.congested,
    fail: (error) => t.error(error),
    announce() {},
    onDispatch() {},
  };
  const scheduler = new Scheduler(size, host);
  scheduler.start();
  let position = 0;
  const ask = (path, method = 'GET') => {
    const { href: url, origin } = new URL(path, SITE);
    return scheduler.sessionOf(origin).fetch({ url, position: ++position }, { url, method });
  };
  const askAll = (...paths) => Promise.all(paths.map((path) => ask(path)));
  const askFirst = (path) => scheduler.sessionOf(SITE).sendFirst({ url: SITE + path, method: 'GET' });
  return { advance, sent, ask, askAll, askFirst, host, scheduler };
}

await t.test("the throttle's gap holds between all requests, and priority requests go first", async (t) => {
  const { advance, sent, askAll, askFirst } = scheduling(t, { interval: 60, atOnce: 4 });
  void askAll('/a', '/b', '/c');
  await advance(70);
  for (const path of ['/script', '/data']) void askFirst(path);
  await advance(300);
  t.strictSame(sent, ['/a 0', '/b 60', '/script 120', '/data 180', '/c 240']);
});

await t.test('without a gap, only so many requests are under way at once', async (t) => {
  const { advance, sent, askAll, scheduler } = scheduling(t, { atOnce: 2 });
  void askAll('/a', '/b', '/c', '/d', '/e');
  await advance(50);
  t.strictSame(sent, ['/a 0', '/b 0', '/c 10', '/d 10', '/e 20']);
  t.equal(scheduler.busy, 0);
});

await t.test('a site that needs no gap earns requests ahead, up to 50 ms of work', async (t) => {
  const { advance, sent, askAll } = scheduling(t, { sendsAhead: true });
  void askAll(...Array.from({ length: 19 }, (_, index) => `/${index}`));
  await advance(100);
  const sentAt = (time) => sent.filter((line) => line.endsWith(` ${time}`)).length;
  t.strictSame([0, 10, 20, 30, 40].map(sentAt), [1, 2, 4, 6, 6]);
});

await t.test('robots.txt comes first, and its rules and Crawl-delay hold', async (t) => {
  const results = { '/robots.txt': [robots('User-agent: *\nDisallow: /secret\nCrawl-delay: 0.5')] };
  const { advance, sent, askAll } = scheduling(t, { results, atOnce: 4, robots: { fetch: true, obey: true } });
  const outcomes = askAll('/a', '/secret', '/b');
  await advance(1100);
  t.strictSame(sent, ['/robots.txt 0', '/a 500', '/b 1000']);
  t.hasStrict((await outcomes)[1], { result: { state: 'FETCH_FORBIDDEN', cause: 'robots' } });
});

await t.test('a robots.txt that fails forbids the site, and is asked for again after 30 seconds', async (t) => {
  const results = { '/robots.txt': [status(500), status(404)] };
  const { advance, sent, ask } = scheduling(t, { results, retries: 0, robots: { fetch: true, obey: true } });
  const early = ask('/early');
  await advance(30_000, 10);
  void ask('/still-early');
  await advance(10);
  void ask('/late');
  await advance(50);
  t.strictSame(sent, ['/robots.txt 0', '/robots.txt 30010', '/late 30020']);
  t.hasStrict(await early, { result: { state: 'FETCH_FORBIDDEN', cause: 'status' } });
});

await t.test('a Retry-After pauses the whole site, and the refused request keeps its place', async (t) => {
  const { advance, sent, askAll, askFirst } = scheduling(t, {
    results: { '/a': [status(429, { 'retry-after': '2' })] },
  });
  void askAll('/a', '/b');
  await advance(100);
  void askFirst('/first');
  await advance(2000, 10);
  t.strictSame(sent, ['/a 0', '/first 2010', '/a 2020', '/b 2030']);
});

await t.test('a Retry-After beyond site.wait.max fails its request, and pauses nothing', async (t) => {
  const { advance, sent, askAll } = scheduling(t, { results: { '/a': [status(503, { 'retry-after': '86400' })] } });
  const outcomes = askAll('/a', '/b');
  await advance(1000, 10);
  t.strictSame(sent, ['/a 0', '/b 10']);
  t.hasStrict((await outcomes)[0], { result: { cause: 'wait', status: 503 } });
});

await t.test('retries back off, hold up no other request, and end with the last response', async (t) => {
  const results = { '/a': [fault('connection', true), status(500), status(502), status(200)] };
  const { advance, sent, askAll } = scheduling(t, { results });
  const outcomes = askAll('/a', '/b');
  await advance(4000, 10);
  t.strictSame(sent, ['/a 0', '/b 10', '/a 410', '/a 1220']);
  t.equal((await outcomes)[0].response.status, 502);
});

await t.test('a POST is sent again only if it was cancelled unsent, and a lasting fault is not retried', async (t) => {
  const results = {
    '/500': [status(500)],
    '/crash': [fault('crash', false)],
    '/unsent': [fault('unsent', true)],
    '/tls': [fault('tls', false)],
  };
  const { advance, sent, ask } = scheduling(t, { results });
  for (const path of ['/500', '/crash', '/unsent']) void ask(path, 'POST');
  void ask('/tls');
  await advance(2000, 10);
  t.strictSame(sent, ['POST /500 0', 'POST /crash 10', 'POST /unsent 20', 'POST /unsent 30', '/tls 40']);
});

await t.test("after a spider's crash its requests go one at a time, and only a second crash fails", async (t) => {
  const crash = fault('crash', false);
  const { advance, sent, askAll } = scheduling(t, { atOnce: 4, results: { '/a': [crash], '/b': [crash, crash] } });
  const outcomes = askAll('/a', '/b');
  await advance(100);
  t.strictSame(sent, ['/a 0', '/b 0', '/a 10', '/b 20']);
  t.hasStrict(await outcomes, [{ response: { status: 200 } }, { result: { cause: 'crash' } }]);
});

await t.test('a held session sends only priority requests', async (t) => {
  const { advance, sent, askAll, askFirst, scheduler } = scheduling(t);
  const session = scheduler.sessionOf(SITE);
  void askAll('/a', '/b');
  await advance(5);
  const quietAt = session.hold().then(() => performance.now());
  await advance(45);
  void askFirst('/login');
  await advance(50);
  session.release();
  await advance(50);
  t.equal(await quietAt, 10);
  t.strictSame(sent, ['/a 0', '/login 50', '/b 100']);
});

await t.test('nothing starts while a later stage is full', async (t) => {
  const { advance, sent, askAll, host, scheduler } = scheduling(t);
  void askAll('/a', '/b');
  await advance(5);
  host.congested = true;
  await advance(95);
  host.congested = false;
  scheduler.wake();
  await advance(10);
  t.strictSame(sent, ['/a 0', '/b 100']);
});

await t.test('sites share the spiders evenly', async (t) => {
  const { advance, sent, askAll } = scheduling(t, { size: 2, atOnce: 2 });
  void askAll('/a', '/b', '/c', 'http://other.test/a', 'http://other.test/b');
  await advance(50);
  t.strictSame(sent, ['/a 0', 'http://other.test/a 0', '/b 10', 'http://other.test/b 10', '/c 20']);
});

await t.test('of many finished sites, only the latest and those that asked for a wait are remembered', async (t) => {
  setFlagsFromString('--expose-gc');
  const results = { '/a': [status(429, { 'retry-after': '20' })] };
  const { advance, askAll, scheduler } = scheduling(t, { size: 2000, retries: 0, results });
  const origins = [SITE, ...Array.from({ length: 1500 }, (_, index) => `http://${index}.test`)];
  const sessions = origins.map((origin) => new WeakRef(scheduler.sessionOf(origin)));
  void askAll(...origins.map((origin) => `${origin}/a`));
  await advance(2000, 10);
  void askAll('http://last.test/a');
  await advance(20, 10);
  runInNewContext('gc')();
  const isKept = sessions.map((session) => session.deref() !== undefined);
  t.strictSame([isKept[0], isKept[1], isKept[1500], isKept.filter(Boolean).length], [true, false, true, 1000]);
});
