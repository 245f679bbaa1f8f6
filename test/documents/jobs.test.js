import { readdirSync } from 'node:fs';
import t from 'tap';
import { search } from '../../build/plugins/search/lookup.js';
import { jspider } from '../support/cli.js';
import { crawl } from '../support/crawl.js';
import { pdf, SCAN } from '../support/documents.js';
import { folder, links, serve, typed } from '../support/site.js';

const file = (bytes, type = 'application/pdf') => typed(type, bytes);
const policy = (days) =>
  pdf([
    ['Our policy.'],
    [
      { text: 'Refunds', font: 'bold', size: 16 },
      { text: `Within ${days} days.`, y: 130 },
    ],
  ]);
const pathOf = ({ url }) => url.replace(/^.*?\d\//, '/');
const gapsOf = ({ account }) => account.missing.map(({ reason }) => reason).sort();

await t.test('files become documents, and a refresh keeps what it can no longer read', async (t) => {
  const files = {
    '/policy.pdf': file(policy(30)),
    '/get?id=7': file(pdf([['A download.']]), 'application/octet-stream'),
    '/broken.pdf': file(pdf([['Sound at first.']])),
    '/rescanned.pdf': file(pdf([['Typed at first.']])),
    '/scan.pdf': file(pdf([SCAN])),
    '/a.md': typed('application/octet-stream', '# A\n\n[Next](b.md)'),
    '/tool': file('\0\x01', 'application/octet-stream'),
    '/_sources/one.txt': typed('text/plain', 'A page once more.'),
    '/_sources/api/two.rst.txt': typed('text/plain', 'Another page once more.'),
    '/llms.txt': typed('text/plain', 'The site once more.'),
  };
  const wiki = ['one', 'two'].flatMap((name) => [
    [`/${name}`, `<title>${name}</title><p>All about ${name}.</p>${links(`/${name}?action=raw`)}`],
    [`/${name}?action=raw`, typed('text/plain', `All about ${name}.`)],
  ]);
  const site = await serve(t, {
    '/': `<title>Files</title><p>Our papers.</p>${links(...Object.keys(files), '/one', '/two')}`,
    '/b.md': typed('text/markdown', '# B'),
    ...files,
    ...Object.fromEntries(wiki),
  });
  const outDir = folder(t);
  const run = async (overrides) => {
    const result = await crawl(t, site.url, { config: 'markdown', read: ['documents'], outDir, overrides });
    return { ...result, texts: Object.fromEntries(result.records.documents.map((one) => [pathOf(one), one.markdown])) };
  };

  t.strictSame(Object.keys((await run({ 'plugin.markdown.documents': false })).texts).sort(), ['/', '/one', '/two']);
  const first = await run();
  t.equal(
    Object.keys(first.texts).sort().join(' '),
    '/ /a.md /b.md /broken.pdf /get?id=7 /one /policy.pdf /rescanned.pdf /two',
  );
  t.strictSame(gapsOf(first), []);
  t.match(first.logged.join('\n'), /scan\.pdf was not read: the PDF has no text/);
  t.match(search([outDir], 'refunds', 1)[0].url, /policy\.pdf#page=2$/);

  site.routes['/policy.pdf'] = file(policy(14));
  site.routes['/broken.pdf'] = file('%PDF-1.4 and no more');
  site.routes['/rescanned.pdf'] = file(pdf([SCAN]));
  const second = await run();
  t.strictSame(second.texts, { ...first.texts, '/policy.pdf': 'Our policy.\n\n# Refunds\n\nWithin 14 days.' });
  t.match(gapsOf(second), [/has no text/, /damaged/]);
  t.ok(readdirSync(outDir, { recursive: true }).some((name) => name.endsWith('broken.pdf.md')));
  const { stdout } = await jspider(['diff', '--out', outDir]);
  t.match(stdout, 'Within [-30-]{+14+} days.');
  t.notMatch(stdout, /broken|rescanned/);

  const accepted = await run({ 'jspider.refresh.loss.max': 100 });
  t.match(gapsOf(accepted), { length: 1, 0: /damaged/ });
  t.notOk('/rescanned.pdf' in accepted.texts);
});

await t.test("the link check follows the links in a site's own PDFs", async (t) => {
  const other = await serve(t, { '/theirs.pdf': file('%PDF-1.4 and no more') });
  const link = (text, to) => ({ text, link: to });
  const site = await serve(t, {
    '/': links('/a.pdf#page=2', '/locked.pdf', `${other.url}theirs.pdf`),
    '/a.pdf': file(pdf([[link('Fine', '/deep#top')], [link('Lost', '/lost'), link('Away', `${other.url}away`)]])),
    '/locked.pdf': file(pdf([['Secret.']], { locked: true })),
    '/deep': links('/deeper'),
  });
  const result = await crawl(t, site.url, { config: 'checkErrors', read: ['findings'] });
  t.strictSame(
    result.records.findings
      .map((one) => [pathOf(one), ...one.referrers.map((from) => `${pathOf(from)} ${from.line} ${from.text}`)])
      .sort(),
    [
      ['/away', '/a.pdf 2 Away'],
      ['/deeper', '/deep 1 link'],
      ['/lost', '/a.pdf 2 Lost'],
    ],
  );
  t.strictSame(gapsOf(result), []);
  t.match(result.logged.join('\n'), /locked\.pdf was not read: the PDF is encrypted/);
});
