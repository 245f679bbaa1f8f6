import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { overridesOf } from '../../../build/src/app/cli/shorthands.js';
import { exported, jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';

await t.test("flags add to a folder's rules, and export chooses from the result", async (t) => {
  const site = await serve(t, {
    '/docs/': links('a1', 'B1', 'c1', 'a-old', 'a-secret', 'a-draft', 'a-missing', '/a-above'),
    '/docs/a1': links('a2'),
    '/docs/a2': links('a3'),
    '/docs/B1': '',
  });
  const config = folder(t, {
    'jspider.properties':
      'jspider.extends=default\njspider.rules.spider.1.class=Exclude\njspider.rules.spider.1.config.pattern=secret',
  });
  const out = folder(t);
  const { code } = await jspider([
    ...[`${site.url}docs/`, config, '-o', out, '--no-parent', '--depth', '2', '--rate', '20', '--threads', '1'],
    ...['--include', '/a[^/]*$', '--include', '(?i)/b1', '--exclude', 'old', '-A', 'Mine/1'],
    ...['-D', 'jspider.rules.spider.1.class=Exclude', '-D', 'jspider.rules.spider.1.config.pattern=draft'],
    ...['-H', 'X-Token: a:b', '-H', 'Cookie: a=1', '--header=cookie:b=2'],
  ]);
  t.equal(code, 0);
  // With a cookie, the 404 has good pages asked for again.
  t.strictSame([...new Set(site.requested())], ['/docs/', '/docs/B1', '/docs/a-missing', '/docs/a1', '/docs/a2']);
  t.has(site.log.at(-1).headers, { 'x-token': 'a:b', cookie: 'a=1; b=2', 'user-agent': 'Mine/1' });
  t.ok(site.log.at(-1).at - site.log[1].at >= 150, 'five pages at 20 a second');

  const where = ['--where', 'status=404', '--where', 'status=200', '--where', 'depth=1'];
  const [chosen, misspelt] = await Promise.all([
    exported('resources', out, ['--fields', 'status, url', ...where]),
    jspider(['export', 'resources', '-o', out, '--where', 'staus=404']),
  ]);
  t.strictSame(chosen.map(Object.values), [
    [200, `${site.url}docs/a1`],
    [200, `${site.url}docs/B1`],
    [404, `${site.url}docs/a-missing`],
  ]);
  t.match(misspelt, { code: 2, stdout: /^$/, stderr: /no record has the field "staus". Did you mean status\?/i });
});

await t.test('--no-parent lets a link check ask for what lies outside, and crawl none of it', async (t) => {
  const other = await serve(t, {});
  const site = await serve(t, { '/docs/': links('/up', '/gone', other.url), '/up': links('/further') });
  const overrides = overridesOf({ parent: false }, { 'jspider.rules.spider.count': '0' });
  const { records } = await crawl(t, `${site.url}docs/`, { config: 'checkErrors', overrides, read: ['findings'] });
  t.strictSame(records.findings.map(({ url }) => url).sort(), [`${site.url}gone`, other.url].sort());
  t.notOk(site.requested().includes('/further'));
});

await t.test('--strip-param makes one page of many URLs, in a mirror and in a link check', async (t) => {
  const other = await serve(t, { '/?sort=1': '' });
  const routes = {
    '/': links('a?sort=1#top', 'a?utm_x=1&amp;sort=2', 'b?sort=1&id=2', 'gone?sort=1', 'r', `${other.url}?sort=1`),
    '/a': links('b;sort=3?id=2#nowhere'),
    '/b?id=2': '',
    '/r': redirect('/r?sort=9'),
    '/r?sort=9': '<a id=here href="#here">x</a>',
    '/robots.txt': typed('text/plain', 'Sitemap: /map.txt'),
  };
  const site = await serve(t, routes);
  routes['/map.txt'] = typed('text/plain', `${site.url}a?utm_map=1`);
  const config = folder(t, { 'jspider.properties': 'jspider.extends=download\njspider.params.strip=utm_*' });
  const overrides = overridesOf({ stripParam: ['sort'] });
  const { outDir } = await crawl(t, `${site.url}?sort=0`, { config, overrides });
  t.strictSame(site.requested(), ['/', '/a', '/b?id=2', '/gone', '/map.txt', '/r', '/r?sort=9']);
  const mirror = join(outDir, new URL(site.url).host.replace(':', '_'));
  t.match(readFileSync(join(mirror, 'index.html'), 'utf8'), links('a.html#top', 'a.html'));

  const check = { config: 'checkErrors', overrides: { 'jspider.params.strip': 'sort, utm_*' }, read: ['findings'] };
  const { records } = await crawl(t, site.url, check);
  t.strictSame(records.findings.map(({ url }) => url).sort(), [`${site.url}b?id=2#nowhere`, `${site.url}gone`]);
  t.strictSame(other.requested(), ['/?sort=1']);
});

await t.test('a wrong flag is told before any request', async (t) => {
  const site = await serve(t, {});
  const cases = [
    [['--dept', '2'], /Did you mean --depth\?/],
    [['-np'], /Did you mean --no-parent\?/],
    [['--rate', '0'], /--rate.*above 0/],
    [['--exclude', '*.pdf'], /--exclude.*no wildcard/],
    [['-H', 'Bearer hunter2'], /^error: -H takes a name, a colon and a value[^2]*$/],
  ];
  const results = await Promise.all(cases.map(([flags]) => jspider([site.url, ...flags], { cwd: folder(t) })));
  for (const [index, [flags, stderr]] of cases.entries()) t.match(results[index], { code: 2, stderr }, flags[0]);
  t.strictSame(site.log, []);
});
