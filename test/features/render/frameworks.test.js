import { readdirSync } from 'node:fs';
import { crawl as crawlPages } from 'jspider';
import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { crawl } from '../../support/crawl.js';
import { folder, serve, typed } from '../../support/site.js';
import { docsifySite, json, RENDER, vueSite } from './sites.js';

const MANUAL = {
  'README.md': '# Home\n[gone](gone.md) [sound](guide.md#step-1) [stale](guide.md#step-9) [deep](more/page.md)',
  '_sidebar.md': '* [Guide](guide.md)',
  'guide.md': '# Guide\n## Step 1\nUnpack it.',
  'more/page.md': '# More\nIts folder has no sidebar.',
};

await t.test('the link check of a docsify site', needsBrowser, async (t) => {
  const site = await serve(t, docsifySite(MANUAL));
  const options = { config: 'checkErrors', outDir: folder(t), read: ['findings'], overrides: RENDER };
  const { resources, records, failures, events, rendered } = await crawl(t, site.url, options);
  t.strictSame(Object.keys(resources).sort(), ['/', '/#/gone', '/#/guide', '/#/more/page', '/docsify.js']);
  t.strictSame(
    records.findings.map(({ url, verdict, reason }) => [url.slice(site.url.length), verdict, reason]),
    [
      ['#/gone', 'broken', `its content failed to load from ${site.url}gone.md: HTTP 404 Not Found`],
      ['#/guide?id=step-9', 'broken', 'no id or anchor named "step-9"'],
    ],
  );
  t.equal(failures.length, 1);
  t.match(resources['/#/guide'], { state: 'PARSED', rendered: true, shell: undefined, duplicateOf: null });
  t.equal(site.requested().filter((target) => target === '/docsify.js').length, 1, 'for the browser and the crawl');
  t.equal(rendered, 4);
  t.ok(events.some(({ type, name }) => type === 'ThreadPoolMonitor' && name === 'renderers'));

  site.routes['/guide.md'] = typed('text/markdown', '# Guide\n## Step 1\n## Step 9');
  const again = await crawl(t, site.url, options);
  t.strictSame(
    [again.resources['/#/guide'].change, again.resources['/#/more/page'].change, again.records.findings.length],
    ['changed', 'same', 1],
    'a refresh compares what the pages show',
  );
});

await t.test('a mirror says what will not open offline', needsBrowser, async (t) => {
  const site = await serve(t, docsifySite({ 'README.md': '# Home', 'a.md': '# A' }));
  const outDir = folder(t);
  const { logged, errors, resources } = await crawl(t, `${site.url}#/a`, {
    config: 'download',
    outDir,
    overrides: RENDER,
  });
  t.strictSame(errors, []);
  t.equal(resources['/#/a'].rendered, true, 'a typed route is a starting point');
  t.match(logged.join('\n'), /Scripts build 2 pages, such as .* will not open offline/);
  const files = readdirSync(outDir, { recursive: true }).filter((name) => name.endsWith('.html'));
  t.equal(files.length, 1);
});

await t.test('Vue with history routes and late data', needsBrowser, async (t) => {
  const related = [[1, 2, 7], [3], [], []];
  const itemOf = (id) => related[id] && json({ name: `Item ${id}`, related: related[id] }, id === 1 ? 1300 : 0);
  const site = await serve(t, vueSite(itemOf));
  const [pages, failed] = [{}, []];
  const onFailure = ({ url, status }) => failed.push([url, status]);
  for await (const page of crawlPages(site.url, { overrides: RENDER, onFailure })) {
    pages[new URL(page.url).pathname] = [
      page.rendered,
      page.select('h1').text(),
      page.text.includes('turn scripts on'),
    ];
  }
  t.strictSame(pages, {
    '/': [true, 'Item 0', false],
    '/item/1': [true, 'Item 1', false],
    '/item/2': [true, 'Item 2', false],
    '/item/3': [true, 'Item 3', false],
  });
  t.strictSame(failed, [[`${site.url}item/7`, 404]]);
  t.strictSame(
    site.requested().filter((target) => target.endsWith('.js')),
    ['/app.js', '/router.js', '/vue.js'],
  );
});
