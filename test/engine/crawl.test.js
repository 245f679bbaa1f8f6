import { readdirSync } from 'node:fs';
import { ConfigurationFactory, JSpider, PropertiesConfiguration } from 'jspider';
import t from 'tap';
import { exported, jspider } from '../support/cli.js';
import { crawl, pluginFile, tree } from '../support/crawl.js';
import { answer, folder, links, redirect, serve, typed } from '../support/site.js';

const slowly = (ms, handler) => (request, response) => setTimeout(handler, ms, request, response);

await t.test('crawls the base site with its assets, and only records other sites', async (t) => {
  const other = await serve(t, {}, { address: '127.0.0.2' });
  const site = await serve(t, {
    '/': `${links('a#x', 'a#y', 'missing', 'moved', other.url)}<link rel=stylesheet href=s.css>`,
    '/a': links('/'),
    '/moved': redirect('/dir/'),
    '/dir/': links('b'),
    '/dir/b': 'b',
    '/s.css': typed('text/css', 'p { background: url(i.png) }'),
    '/i.png': typed('image/png', 'png'),
  });
  const result = await crawl(t, site.url);
  t.strictSame(site.requested(), ['/', '/a', '/dir/', '/dir/b', '/i.png', '/missing', '/moved', '/s.css']);
  t.strictSame(other.log, []);
  t.hasStrict(result, {
    outcome: 'completed',
    known: 9,
    visited: 7,
    fetchErrors: 1,
    ignoredForFetching: 1,
  });
  t.strictSame(result.errors, []);
  t.hasStrict(result.resources['/missing'], { state: 'FETCH_ERROR', status: 404, depth: 1, referrer: site.url });
  t.hasStrict(result.resources['/i.png'], { state: 'FETCHED', mime: 'image/png', size: 3, depth: 2 });
  t.hasStrict(result.resources['/dir/'], { state: 'PARSED', depth: 1 });
  t.hasStrict(result.resources[other.url], { state: 'FETCH_IGNORED', baseSite: false });
  t.strictSame(
    result.links.filter(({ kind }) => kind !== 'link').map(({ to, kind }) => [new URL(to).pathname, kind]),
    [
      ['/s.css', 'asset'],
      ['/dir/', 'redirect'],
      ['/i.png', 'asset'],
    ],
  );
});

await t.test('crawls a local folder', async (t) => {
  const root = folder(t, { 'index.html': links('a b.html', 'sub', 'no'), 'a b.html': 'a', 'sub/index.html': 'sub' });
  const { resources } = await crawl(t, root);
  t.strictSame(
    Object.entries(resources).map(([path, { status }]) => [path, Math.floor(status / 100)]),
    [
      ['/', 2],
      ['/a%20b.html', 2],
      ['/sub', 3],
      ['/no', 4],
      ['/sub/', 2],
    ],
  );
});

for (const [key, most] of [
  ['jspider.threads.spiders.count', 3],
  ['site.threads.spiders.count', 5],
]) {
  await t.test(`${key} is reached and never passed`, async (t) => {
    let [open, peak] = [0, 0];
    const pages = tree(40, 39);
    const site = await serve(t, (target) => (request, response) => {
      peak = Math.max(peak, ++open);
      setTimeout(() => {
        open--;
        typed('text/html', pages(target) ?? '')(request, response);
      }, 120);
    });
    const { bottleneck } = await crawl(t, site.url, { overrides: { [key]: most } });
    t.equal(peak, most);
    t.match(bottleneck.advice, key);
  });
}

await t.test('thinkers are threads, as many as configured, overall and per site', async (t) => {
  const plugin = pluginFile(
    t,
    `{ name: 'threads', async think(page) {
      const { threadId } = await import('node:worker_threads');
      const from = Date.now();
      while (Date.now() < from + 20);
      page.emit('threads', { threadId, from, to: Date.now() });
    } }`,
  );
  const site = await serve(t, tree(30, 29));
  const run = async (overrides) => {
    const all = { 'jspider.threads.thinkers.count': 3, ...overrides };
    const { records, bottleneck } = await crawl(t, site.url, { plugins: [plugin], read: ['threads'], overrides: all });
    const atOnce = records.threads.map(
      ({ from }) => records.threads.filter((r) => r.from <= from && from < r.to).length,
    );
    return { threads: new Set(records.threads.map(({ threadId }) => threadId)), peak: Math.max(...atOnce), bottleneck };
  };
  const overall = await run({});
  t.equal(overall.threads.size, 3);
  t.notOk(overall.threads.has(0));
  t.hasStrict(await run({ 'site.threads.thinkers.count': 1 }), { peak: 1, bottleneck: { stage: 'thinkers' } });
});

await t.test('only the page that kills its thinker twice fails', async (t) => {
  const plugin = pluginFile(t, `{ name: 'killer', think(page) { if (page.url.endsWith('/p7')) process.exit(1); } }`);
  const site = await serve(t, tree(20, 19));
  const result = await crawl(t, site.url, { plugins: [plugin] });
  t.hasStrict(result, { outcome: 'completed', parsed: 19, parseErrors: 1 });
  t.match(result.resources['/p7'], { state: 'PARSE_ERROR', cause: 'crash', reason: /killed a thinker twice/ });
  t.match(result.limits, [{ reason: /killed a thinker twice/, example: /p7$/ }]);
});

await t.test('only the URL that kills its spider twice fails', async (t) => {
  const fault = folder(t, {
    'fault.cjs': `require('node:diagnostics_channel').subscribe('undici:request:create', ({ request }) => {
      if (request.path === '/p7') process.exit(1);
    });`,
  });
  const [site, out] = [await serve(t, tree(20, 19)), folder(t)];
  const env = { NODE_OPTIONS: `--require ${fault}/fault.cjs` };
  t.hasStrict(await jspider([site.url, '-q', '--out', out], { env }), { code: 3 });
  const failed = (await exported('resources', out)).filter(({ state }) => state !== 'PARSED');
  t.match(failed, { length: 1, 0: { url: /p7$/, state: 'FETCH_ERROR', reason: /killed a spider twice/ } });
});

await t.test('depth is the shortest way, also when that way is the slowest', async (t) => {
  const site = await serve(t, {
    '/': links('slow', 'a'),
    '/slow': slowly(500, typed('text/html', links('c'))),
    '/a': links('b'),
    '/b': links('c'),
    '/c': links('d'),
    '/d': links('e'),
  });
  const { resources } = await crawl(t, site.url, { overrides: { 'site.depth.max': 3 } });
  t.hasStrict(resources['/d'], { depth: 3, state: 'PARSED' });
  t.match(resources['/e'], { depth: 4, state: 'FETCH_IGNORED', reason: /site.depth.max/ });
  t.strictSame(site.requested(), ['/', '/a', '/b', '/c', '/d', '/slow']);
});

await t.test('a base URL that fails is an error, and is tried again by the next run', async (t) => {
  const site = await serve(t, { '/': redirect('/home'), '/home': answer(403) });
  const outDir = folder(t);
  const failed = await crawl(t, site.url, { outDir });
  t.match(failed, { outcome: 'failed', errors: [/redirects to .*\/home, which could not be fetched: HTTP 403/] });
  t.strictSame(
    failed.events.slice(-2).map(({ type }) => type),
    ['SpideringSummary', 'SpideringStopped'],
  );
  site.routes['/home'] = 'home';
  t.hasStrict(await crawl(t, site.url, { outDir }), { outcome: 'completed', visited: 2, changes: null });
});

await t.test('two crawls in one process share nothing', async (t) => {
  const [small, large] = [await serve(t, tree(5)), await serve(t, tree(50))];
  const results = await Promise.all([
    crawl(t, small.url, { overrides: { 'site.userAgent': 'one' } }),
    crawl(t, large.url, { overrides: { 'site.userAgent': 'two' } }),
  ]);
  t.match(results, [{ known: 5 }, { known: 50 }]);
  t.strictSame([...new Set(large.log.map(({ headers }) => headers['user-agent']))], ['two']);
});

await t.test('the remembered configuration is the default, and memory storage leaves no store', async (t) => {
  const config = folder(t, { 'jspider.properties': 'jspider.storage.provider=memory\njspider.proxy.use=false' });
  ConfigurationFactory.setConfiguration(new PropertiesConfiguration(config));
  const [site, outDir] = [await serve(t, tree(5)), folder(t)];
  const spider = new JSpider(site.url, undefined, { outDir });
  ConfigurationFactory.cleanConfiguration();
  t.hasStrict(await spider.start(), { visited: 5 });
  t.strictSame(readdirSync(outDir), ['.jspider']);
});
