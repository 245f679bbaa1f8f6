import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { crawl as pagesOf } from 'jspider';
import t from 'tap';
import { crawl, pluginFile, TITLES } from '../support/crawl.js';
import { answer, folder, links, redirect, serve, typed } from '../support/site.js';

const QUICK = { 'site.retries': 0 };
const hangUp = (request) => request.socket.destroy();
const paths = (count) => Array.from({ length: count }, (_, n) => `/p${n}`);
const siteOf = (t, routes) => serve(t, { '/': links(...Object.keys(routes)), ...routes });
const causesOf = ({ account }) =>
  Object.fromEntries(account.missing.map(({ example, cause }) => [new URL(example).pathname, cause]));
const reading = (t, overrides) => ({ plugins: [pluginFile(t, TITLES)], overrides: { ...QUICK, ...overrides } });

const MIXED = {
  '/good': '<title>good</title>',
  '/missing': answer(404),
  '/gone': answer(410),
  '/members': answer(403),
  '/post-only': answer(405),
  '/closed': 'never asked for',
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /closed'),
  '/error': answer(500),
  '/late': answer(504),
  '/silent': hangUp,
  '/garbled': typed('text/html', 'x', { 'content-encoding': 'zstd' }),
};

await t.test('each job has the same account, and only a finding or a status that is the job is no gap', async (t) => {
  const site = await siteOf(t, MIXED);
  const read = await crawl(t, site.url, reading(t));
  t.strictSame(causesOf(read), { '/error': 'status', '/late': 'status', '/silent': 'connection', '/garbled': 'parse' });
  t.match(read.account, { wanted: 7, had: 3 });
  t.match(read.errors, [/^The result is incomplete: 4 of 7 wanted pages are missing\.\n.*HTTP 500/s]);

  const plain = await crawl(t, site.url, { overrides: QUICK });
  t.strictSame(causesOf(plain), { '/silent': 'connection', '/garbled': 'parse' });
  for (const config of ['checkErrors', 'audit']) {
    t.strictSame(
      causesOf(await crawl(t, site.url, { config, overrides: QUICK })),
      { '/late': 'status', '/garbled': 'parse' },
      config,
    );
  }

  const allowed = await crawl(t, site.url, reading(t, { 'jspider.incomplete.max': 60 }));
  t.strictSame(allowed.errors, []);
  t.match(allowed.logged.join(), /4 of 7 wanted pages/);
});

await t.test('an asset counts for a job that keeps it, and a dead host of another site for none', async (t) => {
  const cdn = await serve(t, { '/a.css': answer(502) }, { address: '127.0.0.2' });
  const dead = await serve(t, {}, { address: '127.0.0.3' });
  dead.close();
  const site = await serve(t, {
    '/': `<title>home</title><img src="/a.png"><link rel=stylesheet href="${cdn.url}a.css"><img src="${dead.url}b.png">`,
    '/a.png': answer(500),
  });
  t.strictSame((await crawl(t, site.url, reading(t))).errors, []);
  const mirror = await crawl(t, site.url, { config: 'download', overrides: QUICK });
  t.strictSame(causesOf(mirror), { '/a.png': 'status', '/a.css': 'status' });
  t.match(mirror.logged.join(), /Another host did not answer for .*b\.png/);
});

await t.test('a check of a list takes every answer, and every dead host, as its result', async (t) => {
  const site = await serve(t, MIXED);
  const dead = await serve(t, {}, { address: '127.0.0.3' });
  dead.close();
  const urls = [`${site.url}good`, `${site.url}error`, `${site.url}silent`, dead.url].join(' ');
  const list = { 'jspider.input.urls': urls, 'site.depth.max': 0 };
  t.strictSame((await crawl(t, '', { overrides: { ...QUICK, ...list } })).errors, []);
  t.match((await crawl(t, '', reading(t, list))).account, { wanted: 4, had: 1 });
});

await t.test('passing failures are tried once more at the end, and only the last outcome is told', async (t) => {
  const once = (failure, then) => {
    let asked = 0;
    return (request, response) => (asked++ === 0 ? failure : typed('text/html', then))(request, response);
  };
  const site = await siteOf(t, { '/a': once(answer(503), links('/b')), '/error': answer(500) });
  site.routes['/b'] = once(hangUp, 'b');
  const { events, resources } = await crawl(t, site.url, reading(t));
  t.strictSame([resources['/a'].state, resources['/b'].state], ['PARSED', 'PARSED']);
  t.strictSame(site.requested().filter((path) => path === '/error').length, 2);
  const told = events.filter(({ type }) => type === 'ResourceFetchError');
  t.strictSame(
    told.map(({ resource }) => resource.url),
    [`${site.url}error`],
  );
});

await t.test('a robots.txt that fails forbids the site only until it answers', async (t) => {
  for (const status of [429, 500]) {
    let asked = 0;
    const robots = typed('text/plain', 'User-agent: *\nDisallow: /private');
    const site = await siteOf(t, { '/private': 'private', '/open': 'open' });
    site.routes['/robots.txt'] = (request, response) => (asked++ === 0 ? answer(status) : robots)(request, response);
    const { errors } = await crawl(t, site.url, { overrides: QUICK });
    t.strictSame([errors, site.requested()], [[], ['/', '/open']], String(status));
  }
});

await t.test('refusals are answers only while the site still answers for its base URL', async (t) => {
  for (const [status, options] of [
    [403, reading(t)],
    [502, { overrides: QUICK }],
  ]) {
    const site = await siteOf(t, Object.fromEntries(paths(5).map((path) => [path, answer(status)])));
    t.strictSame((await crawl(t, site.url, options)).errors, [], `${status} of single pages`);
    const home = site.routes['/'];
    site.routes['/'] = (request, response) => {
      site.routes['/'] = answer(status);
      typed('text/html', home)(request, response);
    };
    t.match(
      (await crawl(t, site.url, options)).errors,
      [/5 of 6 wanted pages.*the base URL failed too/s],
      `${status} of all`,
    );
  }
});

await t.test('a default limit is a gap; a chosen one, and a URL that grows without end, are not', async (t) => {
  const deep = `/${'a/'.repeat(9)}`;
  const site = await siteOf(t, { [deep]: 'deep' });
  t.strictSame(causesOf(await crawl(t, site.url)), { [deep]: 'trap' });
  t.strictSame((await crawl(t, site.url, { overrides: { 'site.traps.repeats': 8 } })).errors, []);
  const endless = await serve(t, (target) => (target === '/robots.txt' ? undefined : links('a/')));
  const { errors, logged } = await crawl(t, endless.url);
  t.strictSame(errors, []);
  t.match(logged, [/left out .*site\.traps\.repeats/]);
});

await t.test('a next page on another site, or behind nofollow, is a gap of a scrape', async (t) => {
  const other = await serve(t, {}, { address: '127.0.0.2' });
  const site = await serve(t, {
    '/api': typed('application/json', '[1]', { link: `<${other.url}api?page=2>; rel="next"` }),
    '/closed': `<meta name=robots content=nofollow><li>one</li>${links('/closed?page=2')}`,
    '/broad': `<li>one</li>${links('/more', `${other.url}friend`)}`,
    '/more': `<li>two</li>${links('/broad')}`,
  });
  const scrape = (path, keys) => crawl(t, site.origin + path, { config: 'scrape', overrides: keys });
  const list = { 'plugin.scraper.item': 'li', 'plugin.scraper.field.text.type': 'text', 'plugin.scraper.follow': 'a' };
  t.strictSame(causesOf(await scrape('/api', { 'plugin.scraper.json': '$' })), { '/api': 'rule' });
  t.strictSame(causesOf(await scrape('/closed', list)), { '/closed': 'nofollow' });
  t.strictSame((await scrape('/broad', list)).errors, []);
});

await t.test(
  'a run with gaps writes what it has, replaces no better file, and the next brings in the rest',
  async (t) => {
    const item = (path) => `<title>${path}</title><p>All about ${path}</p>`;
    const healthy = Object.fromEntries(paths(4).map((path) => [path, item(path)]));
    const site = await siteOf(t, { ...healthy, '/p3': answer(502) });
    const outDir = folder(t);
    const plugins = ['filewriter', 'statusbasedfilewriter', 'csv', 'velocity'];
    const run = () => crawl(t, site.url, { config: 'markdown', outDir, plugins, overrides: QUICK });
    const saved = () => readdirSync(outDir, { recursive: true }).filter((name) => name.endsWith('.md')).length;
    const files = () =>
      ['filewriter.out', '200.out', 'resources.csv'].map((name) => readFileSync(`${outDir}/${name}`, 'utf8'));
    t.strictSame([(await run()).errors.length, saved()], [1, 4]);
    site.routes['/p3'] = healthy['/p3'];
    t.strictSame([(await run()).errors, saved()], [[], 5]);
    const good = files();
    t.match(good, [/\/p3/, /\/p3/, /\/p3,PARSED/]);
    for (const path of ['/p0', '/']) {
      site.routes[path] = answer(502);
      t.strictSame([(await run()).errors.length, saved(), files()], [1, 5, good], `${path} fails`);
      for (const name of ['filewriter', 'velocity-trace']) {
        t.strictSame(
          [existsSync(`${outDir}/${name}.failed.out`), existsSync(`${outDir}/${name}.out.part`)],
          [true, false],
        );
      }
    }
  },
);

await t.test('crawl() throws at its end for pages that the caller has not heard of', async (t) => {
  const site = await siteOf(t, { '/good': 'good', '/moved': redirect('/good'), '/error': answer(500) });
  const given = [];
  const loop = async (options) => {
    const overrides = { ...QUICK, 'jspider.proxy.use': false };
    for await (const { url } of pagesOf(site.url, { overrides, ...options })) given.push(url);
  };
  await t.rejects(loop(), /1 of 3 wanted pages is missing/);
  t.equal(given.length, 2);
  const failed = [];
  await loop({ onFailure: ({ url }) => failed.push(url) });
  t.strictSame(failed, [`${site.url}error`]);
});
