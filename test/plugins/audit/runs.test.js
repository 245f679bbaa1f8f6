import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';
import { audit, canonical, page, sitemap } from './audit.js';

await t.test("a template's fault is shown once; a later run tells new, known and mended", async (t) => {
  const names = ['a', 'b', 'c', 'd'];
  const routes = (body) => ({
    '/': page('home', { body: links(...names) }),
    '/old': redirect('/'),
    ...Object.fromEntries(names.map((name) => [`/${name}`, page(name, { body: links('/old') + (body[name] ?? '') })])),
  });
  const site = await serve(t, routes({ a: links('/gone') }));
  const outDir = folder(t);
  const first = await audit(t, site.url, { format: 'github' }, { outDir });
  t.equal(first.found['link-to-redirect'].length, 4);
  t.match(first.printed, /\n {2}links to \S+\/old, which redirects to \S+: 4 pages, such as/);
  t.strictSame(first.printed.match(/^::.*?::/gm), [
    '::error title=link-broken::',
    '::warning title=link-to-redirect::',
  ]);
  const $ = load(readFileSync(join(outDir, 'audit.xml'), 'utf8'), { xml: true });
  t.strictSame([$('failure').length, $('skipped').length], [1, 1]);
  const baseline = join(folder(t), 'known.txt');
  writeFileSync(baseline, `\ufeff${readFileSync(join(outDir, 'audit-baseline.txt'), 'utf8').replaceAll('\n', '\r\n')}`);

  Object.assign(site.routes, routes({ b: '<img src="data:,">' }));
  const second = await audit(t, site.url, {}, { outDir });
  t.match(second.records['audit.run'], [{ run: 2, compared: true, new: 1, known: 4, mended: 1 }]);
  t.match(second.records['audit.mended'], [{ check: 'link-broken', url: `${site.url}gone` }]);
  t.strictSame(second.failures, []);

  const preview = await serve(t, routes({ a: links('/gone', '/skip/me'), b: '<img src="data:,">' }));
  const strict = { baseline, 'fail.newOnly': true, 'fail.severity': 'warning', ignore: '/skip/' };
  t.strictSame((await audit(t, preview.url, strict)).failures, ['The audit failed on 1 new finding.']);
  t.strictSame((await audit(t, preview.url, { ...strict, off: 'depth, Image-No-Alt' })).failures, []);
  t.notOk(preview.requested().includes('/skip/me'));
});

await t.test('a crawl that a limit cut does not guess', async (t) => {
  const site = await serve(t, {
    '/': page('home', { body: links('/a') }),
    '/a': page('a', { body: links('/b') }),
    '/b': page('b', { body: links('/c') }),
    '/c': page('c', { body: links('/listed') }),
    '/listed': page('listed'),
  });
  site.routes['/robots.txt'] = typed('text/plain', `Sitemap: ${site.url}map.xml`);
  site.routes['/map.xml'] = typed('application/xml', sitemap(site.origin, ['/', '/a', '/b', '/listed']));
  const { found, logged, pages } = await audit(t, site.url, {}, { overrides: { 'site.depth.max': 2 } });
  t.ok(pages['/listed']);
  t.strictSame(found, {});
  t.match(logged.join('\n'), /Not checked: orphan, depth, since the crawl did not read \S+\/c: .*site\.depth\.max/);
});

await t.test('another site is asked only if the settings say so', async (t) => {
  const other = await serve(t, {});
  const site = await serve(t, { '/': page('home', { head: canonical(`${other.url}gone`) }) });
  const { found, logged } = await audit(t, site.url);
  t.strictSame([found, other.log], [{}, []]);
  t.match(logged.join('\n'), /not checked on 1 page whose canonical is on another site[\s\S]*external=true/);
  t.strictSame((await audit(t, site.url, { external: true })).found, { 'canonical-broken': ['/'] });
});

await t.test("a list gives each URL's status, final URL and title in one CSV", async (t) => {
  const site = await serve(t, {
    '/a': page('a', { title: '=1+1', body: `${links('/unasked')}<img alt="" src="/a.png">` }),
    '/moved': answer(301, { location: '/b' }),
    '/b': page('b', { title: 'Bee' }),
    '/file.pdf': typed('application/pdf', '%PDF'),
  });
  const paths = ['moved', 'gone', 'a', 'file.pdf'];
  const cwd = folder(t, { 'urls.csv': `name,url\n${paths.map((path) => `x,${site.url}${path}\n`).join('')}` });
  const { code, stdout } = await jspider(['-i', 'urls.csv', '--depth', '0', 'audit', '--out', 'out'], { cwd });
  t.equal(code, 1);
  t.match(stdout, /^link-broken: 1 error/);
  const rows = readFileSync(join(cwd, 'out/pages.csv'), 'utf8').replaceAll(site.origin, '').trim().split('\r\n');
  t.strictSame(
    rows.map((row) => row.split(',').slice(0, 4).join()),
    [
      'url,status,finalUrl,title',
      '/moved,301,/b,Bee',
      '/gone,404,/gone,',
      "/a,200,/a,'=1+1",
      '/file.pdf,200,/file.pdf,',
      '/b,200,/b,Bee',
    ],
  );
});

await t.test('a bad setting is refused before any request', async (t) => {
  const site = await serve(t, {});
  const baseline = join(folder(t, { 'known.txt': 'broken /a' }), 'known.txt');
  await t.rejects(audit(t, site.url, { off: 'orphans' }), /"orphans", which is no check/);
  await t.rejects(audit(t, site.url, { 'title.min': 70 }), /title.min is 70/);
  await t.rejects(audit(t, site.url, { 'similarity.min': 50 }), /from 80 to 100/);
  await t.rejects(audit(t, site.url, { baseline }), /known.txt:1: expected the name of a check/);
  t.strictSame(site.log, []);
});

await t.test('the example in the manual', async (t) => {
  const manual = readFileSync(new URL('../../../docs/audit.md', import.meta.url), 'utf8');
  const [, command, output] = /```console\n\$ jspider (.*)\n([^`]*)```/.exec(manual);
  const cwd = folder(t);
  cpSync(new URL('../../../docs/example-site', import.meta.url), join(cwd, 'docs/example-site'), { recursive: true });
  const { stdout } = await jspider(command.split(' '), { cwd });
  for (const part of output.split('…\n')) t.match(stdout, part);
});
