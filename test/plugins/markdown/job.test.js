import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { crawl as pagesOf } from 'jspider';
import t from 'tap';
import { fileNames } from '../../../build/plugins/markdown/fileNames.js';
import { exported, jspider, launch } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, serve, typed } from '../../support/site.js';
import { scrape } from '../scraper/scrape.js';

const page = (title, body, head = '') =>
  `<html lang=en><title>${title}</title>${head}<nav><a href="/">Home</a></nav><main>${body}</main><footer>Legal</footer>`;
const run = (t, url, options) => crawl(t, url, { config: 'markdown', read: ['documents', 'outlines'], ...options });
const filesIn = (outDir) =>
  readdirSync(outDir, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => name.replace(/^[^/]+\//, ''))
    .sort();

await t.test('writes files, lists and records, and a refresh keeps them true', async (t) => {
  const guide = page('Guide', '<h1 id=top>Guide</h1><p>See <a href="../gone">this page</a> for more.</p>');
  const site = await serve(t, {
    '/': page(
      'A "site" &lt;b>',
      `<p>Welcome to it.</p><img src=/i.png alt=Logo></main><nav>${links('/docs/', '/docs/index.html', '/docs/10.html', '/docs/9.html', '/moved')}</nav>`,
      '<meta name=description content="All\n[about] it">',
    ),
    '/docs/': guide,
    '/docs/index.html': guide,
    '/docs/9.html': page('Nine', '<p>Nine words.</p>', '<meta property=og:description content=Ninth>'),
    '/docs/10.html': page('Ten', '<p>Ten words.</p>'),
    '/moved': '<meta http-equiv=refresh content="0; url=/docs/">Redirecting',
    '/gone': page('Guide', '<h1>Gone</h1><p>Soon gone.</p>', '<meta name=robots content=noindex>'),
  });
  const outDir = folder(t);
  const host = new URL(site.url).host.replace(':', '_');
  const read = (name) => readFileSync(join(outDir, name), 'utf8');
  const { records } = await run(t, site.url, { outDir });
  const markdown = `# Guide\n\nSee [this page](${site.origin}/gone) for more.`;
  const at = records.documents.findIndex(({ url }) => url.endsWith('/docs/'));
  t.strictSame(
    Object.entries(records.documents[at]),
    Object.entries({
      url: `${site.url}docs/`,
      type: 'html',
      title: 'Guide',
      description: null,
      author: null,
      date: null,
      language: 'en',
      words: 6,
      markdown,
    }),
  );
  t.strictSame(records.outlines[at].headings, [{ level: 1, text: 'Guide', fragment: 'top', offset: 0 }]);
  t.strictSame(filesIn(outDir), ['docs/10.md', 'docs/9.md', 'docs/index.md', 'gone.md', 'index.md']);
  t.notOk(site.requested().includes('/i.png'));
  t.equal(
    read(`${host}/docs/index.md`),
    `---\nurl: "${site.url}docs/"\ntype: "html"\ntitle: "Guide"\nlanguage: "en"\nwords: 6\n---\n\n${markdown}\n`,
  );
  t.equal(JSON.parse(/^title: ([^<\n]+)$/m.exec(read(`${host}/index.md`))[1]), 'A "site" <b>');
  t.equal(
    read('llms.txt').replaceAll(host, 'HOST'),
    `# A "site" \\<b>\n\n> All \\[about\\] it\n\n## Pages\n\n- [A "site" \\<b>](HOST/index.md)\n
## docs\n\n- [Guide](HOST/docs/index.md)\n- [Nine](HOST/docs/9.md): Ninth\n- [Ten](HOST/docs/10.md)\n
## Optional\n\n- [Gone](HOST/gone.md)\n`,
  );
  t.ok(
    read(
      'llms-full.txt',
    ).includes(`# Guide\n\nSource: <${site.url}docs/>\n\nSee [this page](${site.origin}/gone) for more.\n
---\n\n# Nine\n\nSource: <${site.url}docs/9.html>\n\nNine words.\n\n---\n\n# Ten\n\nSource: <${site.url}docs/10.html>\n\nTen words.\n`),
  );

  const timeOfGuide = () => statSync(join(outDir, host, 'docs/index.md')).mtimeMs;
  const before = timeOfGuide();
  site.routes['/gone'] = answer(404);
  site.routes['/docs/9.html'] = page('Nine', '<p>Edited words.</p>');
  rmSync(join(outDir, host, 'docs/10.md'));
  writeFileSync(join(outDir, host, 'mine.md'), 'mine');
  await run(t, site.url, { outDir });
  t.strictSame(filesIn(outDir), ['docs/10.md', 'docs/9.md', 'docs/index.md', 'index.md', 'mine.md']);
  t.equal(timeOfGuide(), before);
  for (const name of [`${host}/docs/9.md`, 'llms-full.txt']) t.match(read(name), 'Edited words.');
  t.notMatch(read('llms.txt'), 'Gone');

  const selected = await run(t, site.url, { outDir, overrides: { 'plugin.markdown.select': 'h1' } });
  t.match(read(`${host}/docs/index.md`), /---\n\n# Guide\n$/);
  t.match(selected.logged.join('\n'), 'select=h1 matches nothing on 3 of 4 pages');
});

await t.test("a local folder's links lead to the saved files", async (t) => {
  const code = '<pre>[a](http://local.invalid/a/)</pre>';
  const source = folder(t, {
    'index.html': page(
      'Top',
      `<p>Read <a href="a/index.html#x(1)">the first part</a> and <a href="b.pdf">the appendix</a> of this long and helpful text.</p>${code}`,
    ),
    'a/index.html': page('A', '<p>Go <a href="../index.html">up</a> when you have read all of this.</p>'),
  });
  const outDir = folder(t);
  await run(t, source, { outDir });
  const read = (name) => readFileSync(join(outDir, 'local.invalid', name), 'utf8');
  t.match(read('index.md'), '[the first part](a/index.md#x(1)) and [the appendix](http://local.invalid/b.pdf)');
  t.match(read('index.md'), '\n[a](http://local.invalid/a/)\n');
  t.match(read('a/index.md'), '[up](../index.md)');
});

await t.test('files appear during a first crawl, and its end settles their names', async (t) => {
  const outDir = folder(t);
  let early;
  const site = await serve(t, {
    '/': page('Top', `<p>The top.</p>${links('/a.html', '/index.html', '/last')}`),
    '/a.html': page('Long', '<p>The longer address.</p>'),
    '/a': page('Short', '<p>The shorter address.</p>'),
    '/index.html': page('Top', `<p>The top.</p>${links('/a.html', '/index.html', '/last')}`),
    '/last': async (request, response) => {
      while (!filesIn(outDir).includes('a.md')) await sleep(20);
      early = filesIn(outDir);
      typed('text/html', page('Last', `<p>The end.</p>${links('/a')}`))(request, response);
    },
  });
  await run(t, site.url, { outDir });
  t.ok(early.includes('index.md'));
  t.match(filesIn(outDir).join(), /^a\.md,a~\w+\.md,index\.md,last\.md$/);
  t.match(readFileSync(join(outDir, new URL(site.url).host.replace(':', '_'), 'a.md'), 'utf8'), 'The shorter address.');
});

await t.test('a list of two sites that is killed and resumed has each page once', async (t) => {
  let crawler;
  const one = await serve(t, {
    '/a': page('A', `<p>First page.</p>${links('/b')}`),
    '/b': () => crawler.child.kill('SIGKILL'),
  });
  const two = await serve(t, { '/c': page('C', '<p>Third page.</p>') });
  const outDir = folder(t);
  const args = [`${one.url}a`, `${two.url}c`, 'markdown', '--out', outDir, '--quiet'];
  crawler = launch(args);
  t.equal((await crawler.ended).signal, 'SIGKILL');
  t.notOk(existsSync(join(outDir, 'llms.txt')));
  one.routes['/b'] = page('B', '<p>Second page.</p>');
  t.equal((await jspider(args)).code, 0);
  t.strictSame(filesIn(outDir), ['a.md', 'b.md', 'c.md']);
  t.strictSame((await exported('documents', outDir)).map(({ title }) => title).sort(), ['A', 'B', 'C']);
  t.match(readFileSync(join(outDir, 'llms.txt'), 'utf8'), /^# 2 starting points\n\n## 127.*\n## 127/s);
});

await t.test('page.markdown and the scraper write the same', async (t) => {
  const site = await serve(t, {
    '/': page('T', '<h2>Tea<a href="#t">#</a></h2><p>It is <b>green</b>, and <a href=x>hot</a> in a cup.</p>'),
  });
  const expected = `## Tea\n\nIt is **green**, and [hot](${site.url}x) in a cup.`;
  const seen = [];
  for await (const { markdown } of pagesOf(site.url, { overrides: { 'jspider.proxy.use': false } }))
    seen.push(markdown);
  t.strictSame(seen, [expected]);
  const { items } = await scrape(t, site.url, { 'field.body.select': 'main', 'field.body.type': 'markdown' });
  t.equal(items[0].body, expected);
  await t.rejects(scrape(t, site.url, { 'field.body.attr': 'id', 'field.body.type': 'markdown' }), /takes no attr/);
});

await t.test('each URL gets a safe file of its own, whatever their order', async (t) => {
  const expected = {
    '/': 'index.md',
    '/a': 'a.md',
    '/a.html': 'a~.md',
    '/A.php': 'A~.md',
    '/a.md/b?c=d&e': 'a_md/b_c_d_e.md',
    '/%2e%2e%2f.git/con': '_._.git/_con.md',
    '/caf%C3%A9': 'café.md',
    '/#/guide/start': 'guide/start.md',
    [`/${'d'.repeat(300)}/${'e'.repeat(300)}/${'語'.repeat(300)}`]: `${'d'.repeat(80)}/${'語'.repeat(26)}.md`,
  };
  const urls = Object.keys(expected).map((path) => `http://h${path}`);
  const names = fileNames(urls);
  t.strictSame(
    urls.map((url) => names.get(url).replace(/^h\/|(?<=~)\w{12}/g, '')),
    Object.values(expected),
  );
  t.strictSame([...fileNames(urls.toReversed())], [...names]);
});

await t.test('the frames of a page are pages', async (t) => {
  const site = await serve(t, {
    '/': '<FRAMESET COLS=20%,*><FRAME SRC=menu.htm NAME=menu><FRAME SRC=wrapper.htm></FRAMESET>',
    '/menu.htm': links('/article.htm'),
    '/wrapper.htm': '<h1>Club</h1><iframe src=inner.htm></iframe>',
    '/inner.htm': page('Inner', '<p class=item>Inner words.</p>'),
    '/article.htm': page('Article', `<p>${'Its own words. '.repeat(30)}</p><iframe src=widget.htm></iframe>`),
    '/widget.htm': page('Widget', '<p class=item>A widget.</p>'),
  });
  const { records } = await run(t, site.url);
  t.strictSame(records.documents.map(({ url }) => new URL(url).pathname).sort(), [
    '/',
    '/article.htm',
    '/inner.htm',
    '/menu.htm',
    '/widget.htm',
    '/wrapper.htm',
  ]);
  t.equal(
    records.documents.find(({ url }) => url === site.url).markdown,
    `[menu](${site.url}menu.htm)\n\n[Frame](${site.url}wrapper.htm)`,
  );
  const overrides = { 'plugin.scraper.item': 'main:has(.item)', 'plugin.scraper.field.text.select': '.item' };
  const scraped = await crawl(t, site.url, { config: 'scrape', overrides, read: ['items'] });
  t.strictSame(
    scraped.records.items.map(({ text }) => text),
    ['Inner words.'],
  );
});
