import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, serve } from '../../support/site.js';
import { check } from './check.js';

const read = ['findings', 'findings.mended', 'findings.run'];

await t.test('a later run counts new, known and mended findings', async (t) => {
  const site = await serve(t, {
    '/': links('/a#one', '/a#two', '/b', '/known', '/dropped'),
    '/a': links('/behind'),
    '/b': 'b',
  });
  const options = { outDir: folder(t), read };
  const first = await check(t, site.url, {}, options);
  t.strictSame(first.records['findings.run'], [{ run: 1, compared: false, new: 5, known: 0, mended: 0 }]);

  site.routes['/'] = links('/a#one', '/a#two', '/b', '/known');
  site.routes['/a'] = `<p id="one"><p id="two">${links('/behind')}`;
  site.routes['/b'] = answer(404);
  const { records } = await check(t, site.url, {}, options);
  t.strictSame(records['findings.run'], [{ run: 2, compared: true, new: 1, known: 2, mended: 3 }]);
  t.strictSame(
    records['findings.mended'],
    ['a#one', 'a#two', 'dropped'].map((path) => ({ url: site.url + path, verdict: 'broken' })),
  );
  t.match(
    readFileSync(join(options.outDir, 'findings.md'), 'utf8'),
    '3 URLs broken (1 new), 0 URLs unverifiable, 3 URLs mended.',
  );

  site.routes['/a'] = answer(500);
  const hidden = await check(t, site.url, { ignore: 'known' }, options);
  t.strictSame(hidden.records['findings.mended'], [], 'what is ignored or out of sight is not mended');

  site.routes['/'] = answer(500);
  const overrides = { 'site.retries': 0, 'plugin.linkcheck.ignore': 'known' };
  const down = await crawl(t, site.url, { config: 'checkErrors', overrides, ...options });
  t.match(down.errors, [/base URL .* 500/]);
  t.match(down.records['findings.run'], [{ run: 3 }], 'a run whose base URL fails claims no check');
});

await t.test("the lists show a link's first places and a count, and its record has all", async (t) => {
  const site = await serve(t, { '/': links(...Array(25).fill('/gone')) });
  const outDir = folder(t);
  const { findings } = await check(t, site.url, {}, { outDir });
  const file = (name) => readFileSync(join(outDir, name), 'utf8');
  t.strictSame([findings[0].referrers.length, JSON.parse(file('findings.json'))[0].referrers.length], [25, 25]);
  t.equal(file('findings.md').match(/^- /gm).length, 20);
  t.match(file('findings.md'), 'also in 5 places not listed here');
  t.match(file('findings.xml'), ':20 link\nand 5 more places<');
});

await t.test('a site whose links are built by a script does not pass', async (t) => {
  const site = await serve(t, { '/': '<div id="root"></div><script src="/app.js"></script>', '/app.js': answer(200) });
  t.match((await check(t, site.url)).failures, [/incomplete.*--render/]);
});
