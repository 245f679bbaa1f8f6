import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { defines, exported, jspider, launch } from '../support/cli.js';
import { crawl, pluginFile, TITLES, tree } from '../support/crawl.js';
import { seeded } from '../support/random.js';
import { answer, folder, links, serve, typed } from '../support/site.js';

/** Each page takes a moment, and all but the first need the cookie that the first sets. */
function slowSite(t, count, ms = 4) {
  const pages = tree(count);
  return serve(t, (target) => (request, response) => {
    const body = pages(target);
    const admitted = target === '/' || request.headers.cookie === 'visitor=1';
    const headers = target === '/' ? { 'set-cookie': 'visitor=1' } : {};
    setTimeout(body && admitted ? typed('text/html', body, headers) : answer(404), ms, request, response);
  });
}

async function until(condition) {
  while (!condition()) await sleep(2);
}

const FOUR = defines({ 'site.threads.spiders.count': 4 });

await t.test('kill -9 at random moments loses no page and stores no record twice', async (t) => {
  const count = 1500;
  const [site, out, random] = [await slowSite(t, count), folder(t), seeded(9)];
  const plugins = [pluginFile(t, TITLES), 'filewriter', 'statusbasedfilewriter'].flatMap((name) => ['--plugin', name]);
  const args = [site.url, '--out', out, '-q', ...FOUR, ...plugins];
  const kills = 7;
  for (let kill = 0; kill < kills; kill++) {
    const { child, ended } = launch(args);
    const goal = site.log.length + random.below(count / kills);
    // The first two die while they start up.
    await (kill < 2 ? sleep(150 + random.below(300)) : until(() => site.log.length > goal || child.exitCode !== null));
    child.kill('SIGKILL');
    t.hasStrict(await ended, { signal: 'SIGKILL', stderr: '' });
  }
  t.hasStrict(await jspider(args), { code: 0, stderr: '' });
  const all = Array.from({ length: count }, (_, page) => (page === 0 ? site.url : `${site.url}p${page}`)).sort();
  const lines = (name) => readFileSync(join(out, name), 'utf8').trimEnd().split('\n');
  t.strictSame((await exported('titles', out)).map(({ url }) => url).sort(), all);
  t.strictSame(lines('200.out').sort(), all);
  t.strictSame(
    lines('filewriter.out')
      .flatMap((line) => /^ResourceFetched 200 (.*)/.exec(line)?.[1] ?? [])
      .sort(),
    all,
  );
  t.ok(site.requested().length < count * 1.7, `${site.requested().length} requests`);
});

for (const [signal, code] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
]) {
  await t.test(`${signal} ends cleanly, and rule counters carry on`, async (t) => {
    const [site, out] = [await slowSite(t, 1000, 10), folder(t)];
    const rule = defines({
      'jspider.rules.spider.1.class': 'MaxResourcesPerSite',
      'jspider.rules.spider.1.config.max': 200,
    });
    const args = [site.url, '--out', out, '-v', ...FOUR, ...rule];
    const { child, ended } = launch(args);
    await until(() => site.log.length > 40);
    child.kill(signal);
    t.match(await ended, {
      code,
      stderr: /SpideringSummary interrupted.*The same command carries on.*SpideringStopped\n$/s,
    });
    t.match(await jspider(args), { code: 0, stderr: /Carrying on with/ });
    t.equal(new Set(site.requested()).size, 200);
    t.ok(site.requested().length < 230, `${site.requested().length} requests`);
  });
}

await t.test('a second Ctrl-C ends at once', async (t) => {
  const site = await serve(t, tree(5));
  const stuck = `{ name: 'stuck', listen: (events) => events.on('ResourceFetched', () => new Promise(() => console.log('stuck'))) }`;
  const { child, output, ended } = launch([site.url, '--out', folder(t), '--plugin', pluginFile(t, stuck)]);
  await until(() => output.stdout !== '');
  child.kill('SIGINT');
  await sleep(100);
  child.kill('SIGINT');
  const { code, signal, stderr } = await ended;
  t.equal(code ?? signal, 130);
  t.notMatch(stderr, /Interrupted/);
});

await t.test('a full disk ends the run, and the same command carries on', async (t) => {
  const [site, out] = [await serve(t, tree(3000)), folder(t)];
  const args = [site.url, '--out', out, '-q', '--plugin', pluginFile(t, TITLES)];
  t.match(await jspider(args, { mostFileKilobytes: 900 }), { code: 3, stderr: /The disk is full/ });
  t.hasStrict(await jspider(args), { code: 0 });
  const urls = (await exported('titles', out)).map(({ url }) => url);
  t.strictSame([urls.length, new Set(urls).size], [3000, 3000]);
});

await t.test('a folder in use, or of another crawl, is refused', async (t) => {
  const [site, out] = [await slowSite(t, 1000, 50), folder(t)];
  const { child, ended } = launch([site.url, '--out', out, '-q', ...FOUR]);
  await until(() => site.log.length > 10);
  t.match(await jspider([site.url, '--out', out, '--fresh']), { code: 2, stderr: /is in use by another jspider/ });
  t.ok((await exported('resources', out)).length > 0, 'it can be read meanwhile');
  child.kill('SIGINT');
  await ended;
  t.match(await jspider([`${site.url}p1`, '--out', out]), { code: 2, stderr: /holds the crawl of .*--fresh/ });
});

await t.test('the limits of time and pages are recorded, and lifting them carries on', async (t) => {
  const site = await slowSite(t, 120, 20);
  const outDir = folder(t);
  const run = (overrides) =>
    crawl(t, site.url, { outDir, overrides: { 'site.threads.spiders.count': 2, ...overrides } });
  const timed = await run({ 'jspider.limit.time': 600 });
  t.match(timed, { outcome: 'limited', errors: { length: 0 }, limits: [{ reason: /jspider.limit.time/ }] });
  t.match(await run({ 'jspider.limit.pages': 100 }), { visited: 100, limits: [{ reason: /jspider.limit.pages/ }] });
  const lifted = await run({ 'site.threads.spiders.count': 16 });
  t.equal(lifted.visited, 120);
  t.strictSame(lifted.limits, []);
});

await t.test('resuming while the site is down gives nothing up', async (t) => {
  const pages = tree(300);
  let down = false;
  const site = await serve(t, (target) => (down ? answer(503) : pages(target)));
  const options = { outDir: folder(t), overrides: { 'site.retries': 0 } };
  const stop = new AbortController();
  await crawl(t, site.url, {
    ...options,
    signal: stop.signal,
    listen: (events) => events.on('ResourceParsed', () => stop.abort()),
  });
  down = true;
  t.match(await crawl(t, site.url, options), { outcome: 'failed', forbidden: 0, errors: [/carries on later/] });
  down = false;
  t.hasStrict(await crawl(t, site.url, options), { visited: 300, changes: null });
});

await t.test('carrying on asks again for what met a ban or an outage, but not for what is broken', async (t) => {
  const banned = answer(429, { 'retry-after': '86400' });
  const site = await serve(t, {
    '/': links('lost', 'broken', 'cut', 'gateway', 'a', 'b', 'c'),
    '/broken': answer(400),
    '/cut': (request) => request.socket.destroy(),
    '/gateway': answer(502),
    '/a': banned,
    '/b': banned,
    '/c': banned,
  });
  const options = { outDir: folder(t), overrides: { 'site.retries': 0, 'site.threads.spiders.count': 1 } };
  t.hasStrict(await crawl(t, site.url, options), { outcome: 'failed', fetchErrors: 6 });
  const healed = ['/a', '/b', '/c', '/cut', '/gateway'];
  for (const path of healed) site.routes[path] = 'back';
  site.log.length = 0;
  const resumed = await crawl(t, site.url, options);
  t.hasStrict(resumed, { outcome: 'completed', visited: 6, fetchErrors: 2 });
  t.strictSame(resumed.limits, []);
  t.strictSame(site.requested(), healed);
});

await t.test('a run that is stopped in its end-of-run checks sends their requests when it is resumed', async (t) => {
  const [stop, outDir] = [new AbortController(), folder(t)];
  const site = await serve(t, (target) => {
    if (target === '/') return links('/spade', '/spade?from=home');
    // The second request for a page is left unanswered.
    if (site.log.filter((request) => request.target === target).length === 2 && !stop.signal.aborted)
      return () => stop.abort();
    const page = `<link rel="canonical" href="/spade"><li>spade</li><div>Made in 0.0${site.log.length} seconds</div>`;
    return target.startsWith('/spade') ? page : undefined;
  });
  const options = { outDir, plugins: [pluginFile(t, TITLES)] };
  t.equal((await crawl(t, site.url, { ...options, signal: stop.signal })).outcome, 'interrupted');
  const resumed = await crawl(t, site.url, { ...options, signal: AbortSignal.timeout(30_000) });
  t.equal(resumed.outcome, 'completed');
  t.equal(resumed.resources['/spade?from=home'].duplicateOf, `${site.url}spade`);
});
