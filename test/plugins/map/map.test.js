import { readdirSync } from 'node:fs';
import t from 'tap';
import { jspider, launch } from '../../support/cli.js';
import { answer, folder, links, serve, typed } from '../../support/site.js';

const page = (title, rest = '') => `<title>${title}</title><h1>${title}</h1><p>All about ${title}.</p>${rest}`;

await t.test('content pages, as lines or as a sitemap, and nothing is kept', async (t) => {
  const site = await serve(t, {
    '/': page('Home', links('/a', '/a/', '/b?x=1&y=2', '/dated', '/login', '/gone', '/logo.png')),
    '/a': page('A'),
    '/a/': page('A'),
    '/b?x=1&y=2': typed('text/html', page('B'), { 'last-modified': 'Sun, 05 Jan 2020 10:00:00 GMT' }),
    '/dated': page('Dated', '<meta property="article:modified_time" content="2021-02-03T04:05:06+01:00">'),
    '/login': '<form><input type="password"></form>',
    '/logo.png': typed('image/png', 'png'),
    '/unlinked': page('Unlinked'),
  });
  site.routes['/sitemap.xml'] = typed(
    'application/xml',
    `<urlset><url><loc>${site.url}unlinked</loc><lastmod>2022-03-04</lastmod></url></urlset>`,
  );
  const cwd = folder(t);
  const [text, sitemap] = await Promise.all(
    [[], ['--format', 'sitemap']].map((args) => jspider(['map', site.url, ...args], { cwd })),
  );
  t.strictSame([text.code, text.stderr, readdirSync(cwd)], [0, '', []]);
  const paths = text.stdout.replaceAll(site.origin, '').replace('/a/', '/a').trim().split('\n').sort();
  t.strictSame(paths, ['/', '/a', '/b?x=1&y=2', '/dated', '/unlinked']);
  t.equal(
    sitemap.stdout.replaceAll(site.origin, ''),
    `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>/</loc></url>
  <url><loc>/a/</loc></url>
  <url><loc>/b?x=1&amp;y=2</loc><lastmod>2020-01-05T10:00:00Z</lastmod></url>
  <url><loc>/dated</loc><lastmod>2021-02-03T04:05:06+01:00</lastmod></url>
  <url><loc>/unlinked</loc><lastmod>2022-03-04</lastmod></url>
</urlset>
`,
  );
});

await t.test('it prints as it goes, and ends when its reader does', async (t) => {
  const essay = (n) =>
    page(`Essay ${n}`, `<p>${`Thought ${n * 7919} is a long one. `.repeat(40)}</p>${links(`/essay${n + 1}`)}`);
  const site = await serve(t, (target) => essay(Number(/\d+/.exec(target)?.[0] ?? 0)));
  const { child, ended } = launch(['map', site.url, '--rate', '50']);
  child.stdout.once('data', () => child.stdout.destroy());
  t.match(await ended, { code: 0, stderr: /^$/ });
  t.ok(site.log.length < 200);
});

await t.test('a missing page makes it exit 3', async (t) => {
  const site = await serve(t, { '/': page('Home', links('/down')), '/down': answer(500) });
  t.match(await jspider(['map', site.url, '-D', 'site.retries=0']), { code: 3, stdout: site.url, stderr: /down/ });
});
