import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { ConfigError, crawl, get, JSpider } from 'jspider';
import t from 'tap';
import { tree } from '../../support/crawl.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const overrides = { 'jspider.proxy.use': false, 'site.retries': 0 };
const pathOf = ({ url }) => new URL(url).pathname;

async function all(urls, options) {
  const pages = [];
  for await (const page of crawl(urls, { overrides, ...options })) pages.push(page);
  return pages;
}

await t.test('gives each page with what think can read, also after later pages', async (t) => {
  const site = await serve(t, {
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /private'),
    '/': `<title>home</title>${links('moved', 'private', 'data.json', 'http://other.test/')}<link rel=stylesheet href=a.css>`,
    '/moved': redirect('/zipped'),
    '/zipped': typed('text/html; charset=latin1', gzipSync(Buffer.from('<h1 id=top>caf\xe9</h1>', 'latin1')), {
      'content-encoding': 'gzip',
      'x-own': 'yes',
    }),
    '/a.css': typed('text/css', ''),
    '/data.json': typed('application/json', '{"a":1}'),
  });
  const [home, zipped, ...rest] = await all(site.url);
  t.strictSame([home.url, home.$('title').text(), home.links.length, rest], [site.url, 'home', 5, []]);
  t.strictSame(
    [pathOf(zipped), zipped.select('h1:contains(caf)').text(), zipped.anchors, zipped.headers['x-own'], zipped.follow],
    ['/zipped', 'café', ['top'], 'yes', undefined],
  );
  t.notOk(site.log.some(({ target }) => target === '/private'));
  const json = await all(site.url, { types: ['Application/JSON'] });
  t.strictSame(
    json.map(({ text }) => text),
    ['{"a":1}'],
  );
});

await t.test('gives every page again, with or without a folder', async (t) => {
  const pages = tree(20);
  const site = await serve(t, (target) => (request, response) => {
    if (request.headers['if-none-match']) answer(304)(request, response);
    else (pages(target) ? typed('text/html', pages(target), { etag: '"1"' }) : answer(404))(request, response);
  });
  for (const options of [{}, { outDir: folder(t) }]) {
    t.strictSame([(await all(site.url, options)).length, (await all(site.url, options)).length], [20, 20]);
  }
});

await t.test('with a folder, the same call carries on after a break and loses no page', async (t) => {
  const [site, outDir] = [await serve(t, tree(100)), folder(t)];
  const first = [];
  for await (const page of crawl(site.url, { overrides, outDir })) if (first.push(pathOf(page)) === 30) break;
  const second = (await all(site.url, { outDir })).map(pathOf);
  t.strictSame([new Set([...first, ...second]).size, second.length], [100, 71]);
});

await t.test('a slow loop slows the crawl', async (t) => {
  const site = await serve(t, tree(3000, 3000));
  let count = 0;
  for await (const _page of crawl(site.url, { overrides })) {
    if (++count !== 2) continue;
    for (let before = -1; before < site.log.length; await sleep(300)) before = site.log.length;
    t.ok(site.log.length < 600, `${site.log.length} requests while the loop waits`);
  }
  t.equal(count, 3000);
});

await t.test('a base URL that fails throws, and other failures are told', async (t) => {
  const site = await serve(t, { '/': links('a', 'lost', 'large'), '/a': 'a', '/large': 'x'.repeat(2000) });
  const failures = [];
  const pages = crawl(site.url, {
    overrides: { ...overrides, 'site.parse.max': 1000 },
    onFailure: ({ url, cause }) => failures.push(`${pathOf({ url })} ${cause}`),
  });
  const paths = [];
  for await (const page of pages) paths.push(pathOf(page));
  t.strictSame(
    [paths, failures.sort()],
    [
      ['/', '/a'],
      ['/large size', '/lost status'],
    ],
  );
  t.hasStrict(pages.summaries, [{ outcome: 'completed', fetchErrors: 1 }]);
  await t.rejects(all(`${site.url}lost`), /could not be fetched: HTTP 404/);
  const clumsy = { name: 'clumsy', finish: () => Promise.reject(new Error('boom')) };
  await t.rejects(all(site.url, { plugins: [clumsy] }), /clumsy failed in finish: boom/);
});

await t.test('takes several URLs, on one site or on several', async (t) => {
  const [one, other] = [await serve(t, { '/': 'a', '/island': 'b' }), await serve(t, tree(2))];
  const pages = await all([one.url, new URL(other.url), `${one.url}island`]);
  t.strictSame(pages.map(({ url }) => url).sort(), [one.url, `${one.url}island`, other.url, `${other.url}p1`].sort());
  await t.rejects(all([one.url, other.url], { outDir: folder(t) }), /holds the crawl of one site/);
});

await t.test("takes the flags' names as options", async (t) => {
  const site = await serve(t, tree(20));
  const titles = async (options) => (await all(site.url, options)).map(({ title }) => title).sort();
  t.strictSame(await titles({ depth: 1, exclude: /p2$/, headers: { 'X-Own': '1' } }), ['page 0', 'page 1', 'page 3']);
  t.equal(site.log.at(-1).headers['x-own'], '1');
  t.equal((await titles({ maxPages: 5 })).length, 5);
});

await t.test('noParent and include still read the sitemap', async (t) => {
  const site = await serve(t, { '/docs/': 'docs', '/docs/orphan': 'orphan', '/other': 'other' });
  const entries = ['docs/orphan', 'other'].map((path) => `<url><loc>${site.url}${path}</loc></url>`);
  site.routes['/sitemap.xml'] = typed('text/xml', `<urlset>${entries.join('')}</urlset>`);
  for (const options of [{ noParent: true }, { include: '/docs/' }]) {
    t.strictSame((await all(`${site.url}docs/`, options)).map(pathOf).sort(), ['/docs/', '/docs/orphan']);
  }
});

await t.test("crawls a list's sites side by side", async (t) => {
  // Neither answers before the other has been asked.
  const waiting = [];
  const meet = (request, response) => {
    waiting.push(() => typed('text/html', 'met')(request, response));
    if (waiting.length === 2) for (const send of waiting) send();
  };
  const sites = [await serve(t, { '/': meet }), await serve(t, { '/': meet })];
  t.equal((await all(sites.map(({ url }) => url))).length, 2);
});

await t.test("a site's further URLs are sent and counted as the command's are", async (t) => {
  const site = await serve(t, { '/a': 'a', '/b': 'b' });
  const urls = [`${site.url}a`, `${site.url}b`];
  await all(urls, { overrides: { ...overrides, 'jspider.data': 'q=1' } });
  const methods = site.log.filter(({ target }) => target !== '/robots.txt').map(({ method }) => method);
  t.strictSame(methods, ['POST', 'POST']);
  t.equal((await all(urls, { overrides: { ...overrides, 'jspider.limit.pages': 1 } })).length, 1);
});

await t.test('a signal ends the loop with its reason', async (t) => {
  const site = await serve(t, { '/': links('never'), '/never': () => undefined });
  const stop = new AbortController();
  const loop = async () => {
    for await (const _page of crawl(site.url, { overrides, signal: stop.signal }))
      setTimeout(() => stop.abort(new Error('enough')), 50);
  };
  await t.rejects(loop, /enough/);
  site.log.length = 0;
  await t.rejects(loop, /enough/);
  t.strictSame(site.log, []);
});

await t.test('bad arguments are named', async (t) => {
  await t.rejects(all([]), ConfigError);
  const site = await serve(t, { '/': '<div id="root"></div><script src="/app.js"></script>' });
  await t.rejects(all(site.url, { depth: -1 }), /option `depth`/);
  await t.rejects(get(site.url), /option `render`/);
  await t.rejects(all('http://127.0.0.1:9/', { outdir: 'x' }), /crawl\(\) has no option outdir.*outDir/);
  await t.rejects(all('http://127.0.0.1:9/', { configuration: 'defualt' }), ConfigError);
  const thinker = { name: 'inline', think() {} };
  await t.rejects(new JSpider('http://127.0.0.1:9/', undefined, { plugins: [thinker] }).start(), /use crawl\(\)/);
});

for (const [name, body, code] of [
  ['its end', '', 0],
  ['a break', 'if (page.url.endsWith("p5")) break;', 0],
  ['a throw', 'throw new Error("mine");', 1],
  ['process.exit', 'process.exit(7);', 7],
]) {
  await t.test(`after ${name} the process ends, and leaves no file`, async (t) => {
    const [site, cwd, temporary] = [await serve(t, tree(200)), folder(t), folder(t)];
    const program = `import { crawl } from '${import.meta.resolve('jspider')}';
      for await (const page of crawl('${site.url}')) { ${body} }`;
    const command = ['-i', `TMPDIR=${temporary}`, process.execPath, '--input-type=module', '--eval', program];
    const ended = await promisify(execFile)('env', command, { cwd, timeout: 30_000 }).catch((error) => error);
    t.strictSame([ended.code ?? ended.signal ?? 0, readdirSync(cwd), readdirSync(temporary)], [code, [], []]);
  });
}

await t.test("the next process removes a killed one's files, and none of a running one", async (t) => {
  const [site, temporary] = [await serve(t, tree(3)), folder(t)];
  const run = (body) => {
    const program = `import { crawl } from '${import.meta.resolve('jspider')}';
      for await (const page of crawl('${site.url}')) { ${body} }`;
    return execFile('env', ['-i', `TMPDIR=${temporary}`, process.execPath, '--input-type=module', '--eval', program]);
  };
  const waiting = run('console.log(); await new Promise((resolve) => setTimeout(resolve, 30_000));');
  await once(waiting.stdout, 'data');
  const its = readdirSync(temporary);
  await once(run(''), 'exit');
  t.strictSame([its.length > 0, readdirSync(temporary)], [true, its]);
  waiting.kill('SIGKILL');
  await once(waiting, 'exit');
  await once(run(''), 'exit');
  t.strictSame(readdirSync(temporary), []);
});
