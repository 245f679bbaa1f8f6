import t from 'tap';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { seeded } from '../../support/random.js';
import { answer, folder, links, serve } from '../../support/site.js';

function prose(seed, count = 80) {
  const { below } = seeded(seed);
  return `${Array.from({ length: count }, () => `w${below(5000)}`).join(' ')}.`;
}
const moved = (location) => answer(301, { location });
const product = (name, seed) => [name, `${prose(seed, 10)} ${prose(99, 200)}`];

/** A page is its title and its text. */
async function crawled(name, pages) {
  const page = ([title, text]) =>
    `<title>${title} | ${name}</title><nav>${links(...Object.keys(pages))}</nav><main><p>${text}</p></main>`;
  const routes = Object.entries(pages).map(([path, one]) => [path, Array.isArray(one) ? page(one) : one]);
  const site = await serve(t, Object.fromEntries(routes));
  const outDir = folder(t);
  await crawl(t, site.url, { config: 'markdown', outDir });
  return { site, outDir };
}

const old = await crawled('Live', {
  '/': ['Home', `${prose(1)} <a href="/2020/moved#top">See this</a>`],
  '/edited': ['Edited', `${prose(2)} It costs 5.`],
  '/2020/moved': ['Moved', prose(3)],
  '/2020/reworked': ['First name', `${prose(4)} It costs 5.`],
  '/2020/rewritten': ['Rewritten', prose(5)],
  '/redirected': ['Redirected', prose(6)],
  '/to-home': ['Dropped', prose(7)],
  '/Guide.html': ['Guide', prose(8)],
  '/node/1': ['One', prose(9)],
  '/v1/twin': ['Twin', prose(10)],
  '/v2/twin': ['Twin', prose(10)],
  '/p/a': product('A', 11),
  '/p/b': product('B', 12),
  '/p/c': product('C', 13),
  '/private': ['Private', prose(14)],
});
const now = await crawled('Staging', {
  '/': ['Home', `${prose(1)} <a href="/blog/x#top">See this</a>`],
  '/edited': ['Edited', `${prose(2)} It costs 7.`],
  '/blog/x': ['Moved', prose(3)],
  '/blog/y': ['Second name', `${prose(4)} It costs 7.`],
  '/blog/z': ['Rewritten', prose(25)],
  '/redirected': moved('/target'),
  '/target': ['Target', prose(26)],
  '/to-home': moved('/'),
  '/guide/': ['Manual', prose(28)],
  '/node/1': ['Another', prose(29)],
  '/node/2': ['One', prose(9)],
  '/docs/v2/twin': ['Twin', prose(10)],
  '/docs/v1/twin': ['Twin', prose(10)],
  '/p/a': product('A', 11),
  '/p/b': product('B', 12),
  '/p/d': product('D', 33),
  '/private': answer(403),
});
const diff = (...args) => jspider(['diff', '--out', now.outDir, ...args]);
const short = (text) => text.replaceAll(old.site.origin, 'old').replaceAll(now.site.origin, 'new');

await t.test('pages are paired by path, by redirect and by content', async (t) => {
  const [json, plain] = await Promise.all([
    diff('--against', old.outDir, '--json', '--exit-code'),
    diff('--against', old.outDir),
  ]);
  const changes = short(json.stdout).trim().split('\n').map(JSON.parse);
  t.strictSame(
    changes.map(({ url, change, movedTo, diff }) => [change, url, movedTo, diff && '*'].filter(Boolean).join(' ')),
    [
      'moved old/2020/moved new/blog/x',
      'moved old/2020/reworked new/blog/y *',
      'moved old/2020/rewritten new/blog/z *',
      'moved old/Guide.html new/guide/ *',
      'changed old/edited *',
      'moved old/node/1 new/node/2',
      'gone old/p/c *',
      'gone old/private *',
      'moved old/redirected new/target *',
      'gone old/to-home *',
      'moved old/v1/twin new/docs/v1/twin',
      'moved old/v2/twin new/docs/v2/twin',
      'new new/node/1 *',
      'new new/p/d *',
    ],
  );
  t.strictSame(Object.keys(changes[0]), ['url', 'change', 'movedTo', 'diff']);
  t.strictSame([json.code, plain.code], [1, 0]);
  t.match(short(json.stderr), /left out 1, such as new\/private\.\n2 new, 1 changed, 8 moved, 3 gone\.\n$/);
  t.match(short(plain.stdout), /^moved old\/2020\/moved -> new\/blog\/x\nmoved .*It costs \[-5-\]\{\+7\+\}\./s);
});

await t.test('a site in a folder has the paths of one at the top of its host', async (t) => {
  const pages = { 'index.html': `<p>${prose(1)}</p>${links('a.html')}`, 'a.html': prose(2) };
  const at = (root) =>
    serve(
      t,
      Object.fromEntries(Object.entries(pages).map(([name, html]) => [root + name.replace('index.html', ''), html])),
    );
  const [top, inner, outs] = [await at('/'), await at('/preview/'), [folder(t), folder(t)]];
  await crawl(t, top.url, { outDir: outs[0] });
  await crawl(t, `${inner.url}preview/`, { outDir: outs[1] });
  t.match(await jspider(['diff', '--against', outs[0], '--out', outs[1], '--exit-code']), {
    code: 0,
    stdout: /^$/,
    stderr: /kept no content/,
  });
});

await t.test('the other folder must hold another crawl', async (t) => {
  const [same, empty] = await Promise.all([diff('--against', now.outDir), diff('--against', folder(t))]);
  t.match(same, { code: 2, stderr: /Name the new one with --out/ });
  t.has(empty, { code: 2 });
});

t.test('two scrapes are compared without their hosts, and a gone item keeps its address', async (t) => {
  const overrides = {
    'plugin.scraper.item': 'a',
    'plugin.scraper.follow': ':not(*)',
    'plugin.scraper.field.url.type': 'url',
  };
  const scraped = async (...paths) => {
    const [site, outDir] = [await serve(t, { '/': links(...paths) }), folder(t)];
    await crawl(t, site.url, { config: 'scrape', outDir, overrides });
    return { site, outDir };
  };
  const [before, after] = [await scraped('/a', '/b', '/c'), await scraped('/a', '/b')];
  const { stdout } = await jspider(['diff', '--out', after.outDir, '--against', before.outDir, '--json']);
  const url = `${before.site.url}c`;
  t.strictSame(JSON.parse(stdout), { key: url, url, change: 'gone', fields: { url: { before: url, after: null } } });
});
