import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { compilePattern } from '../../../build/bundle/index.js';
import { sourceStack } from '../../../build/src/app/cli/sourceStack.js';
import { exported, jspider } from '../../support/cli.js';
import { folder, links, serve, typed } from '../../support/site.js';
import { gathered } from '../report/reader.js';

await t.test('two jobs fetch the site once, and cover what either needs', async (t) => {
  const site = await serve(t, {
    '/': '<title>Home</title><h1>Home</h1><p>Welcome.</p><img src="/gone.png" alt=""><a href="/a">Hoes</a>',
    '/a': typed('text/html', '<title>Hoes</title><h1>Hoes</h1><p>We sell hoes.</p>'),
  });
  const out = folder(t);
  const { code } = await jspider([site.url, 'audit', 'markdown', '--out', out]);
  t.equal(code, 1);
  t.match(JSON.parse(readFileSync(join(out, 'audit.json')))[0], { check: 'link-broken', url: `${site.url}gone.png` });
  t.ok(existsSync(join(out, 'llms.txt')));
  t.equal(new Set(site.requested()).size, site.requested().length);

  t.match(await jspider([site.url, 'audit', 'scrape']), { code: 2, stderr: /scrape .* cannot share a crawl/ });
});

await t.test("a check that starts from each of a folder's pages adds no copy to the Markdown", async (t) => {
  const post = (name) =>
    `<title>${name}</title><main><h1>${name}</h1><p>${`All about ${name} and how to grow it. `.repeat(9)}</main>`;
  const built = folder(t, {
    'index.html': `${post('Home')}${links('basil.html', 'basil-print.html')}`,
    'basil.html': post('Basil'),
    'basil-print.html': `<link rel="canonical" href="basil.html">${post('Basil')}`,
  });
  const out = folder(t);
  await jspider([built, 'checkErrors', 'markdown', '--out', out]);
  t.equal((await exported('documents', out)).length, 2);
});

await t.test('the report tells once what two jobs have both found', async (t) => {
  const site = await serve(t, { '/': links('mended', 'known#part') });
  const out = folder(t);
  const check = () => jspider([site.url, 'audit', 'checkErrors', '--out', out]);
  await check();
  site.routes['/'] = links('known#part', 'new');
  await check();
  const { mendedCount, data } = await gathered(out);
  const errors = data.checks.filter(({ title }) => /broken|anchor/i.test(title) && !/canonical/i.test(title));
  t.strictSame([mendedCount, errors.map((one) => [one.title, one.count, one.new])], [1, [['Broken links', 2, 1]]]);
});

await t.test("a stack from the bundle gets the source's lines", async (t) => {
  const { stack } = await Promise.resolve('(')
    .then(compilePattern)
    .catch((error) => error);
  t.match(sourceStack(stack), /src\/model\/pattern\.ts:\d+/);
});
