import { gzipSync } from 'node:zlib';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';

const urlset = (url, filler = '') => `<urlset>${filler}<url><loc>${url}</loc></url></urlset>`;

t.jobs = 2;

t.test(
  'the Referer names the linking page, also after redirects, and tells another site only its origin',
  async (t) => {
    const other = await serve(t, {});
    const site = await serve(t, {
      '/start': redirect('/?q'),
      '/?q': `${links('/page#top', '/moved', `${other.url}out`)}<link rel="stylesheet" href="/a.css">`,
      '/a.css': typed('text/css', 'p { background: url(a.png) }'),
      '/moved': redirect('/again'),
      '/again': redirect('/target'),
    });
    other.routes['/out'] = redirect(`${site.url}back`);
    await crawl(t, `${site.url}start`, { overrides: { 'site.handle': true } });
    const page = `${site.url}?q`;
    t.strictSame(
      Object.fromEntries([...site.log, ...other.log].map(({ target, headers }) => [target, headers.referer])),
      {
        '/robots.txt': undefined,
        '/start': undefined,
        '/?q': undefined,
        '/page': page,
        '/moved': page,
        '/again': page,
        '/target': page,
        '/a.css': page,
        '/a.png': `${site.url}a.css`,
        '/out': site.url,
        '/back': site.url,
      },
    );
  },
);

t.test('a fresh configured cookie beats a stored one, and one that the site rotates beats both', async (t) => {
  const sent = [];
  const page = (next) => (request, response) => {
    sent.push(request.headers.cookie);
    typed('text/html', links(next), { 'set-cookie': `s=${sent.length}` })(request, response);
  };
  const site = await serve(t, { '/': page('/a'), '/a': page('/') });
  const outDir = folder(t);
  for (const value of ['expired', 'fresh', 'fresh']) {
    await crawl(t, site.url, { outDir, overrides: { 'site.header.Cookie': `s=${value}` } });
  }
  t.strictSame(sent, ['s=expired', 's=1', 's=fresh', 's=3', 's=4', 's=5']);
});

t.test('the configured cookie is sent again after a refresh in which the site took it for a guest', async (t) => {
  let sessionsWork = true;
  const guarded = (html) => (request, response) =>
    (sessionsWork && request.headers.cookie === 's=mine'
      ? typed('text/html', html)
      : typed('text/html', '<title>Sign in</title><form><input type="password"></form>', { 'set-cookie': 's=guest' }))(
      request,
      response,
    );
  const site = await serve(t, { '/': links('/private'), '/private': guarded('<title>Notes</title><p>Private notes') });
  const options = { outDir: folder(t), overrides: { 'site.header.Cookie': 's=mine' } };
  const causes = [];
  for (sessionsWork of [true, false, true])
    causes.push((await crawl(t, site.url, options)).resources['/private'].cause);
  t.strictSame(causes, [null, 'wall', null]);
});

t.test('reads sitemaps and feeds that robots.txt names on another host, and nothing else there', async (t) => {
  const other = await serve(t, {});
  const site = await serve(t, {
    '/': 'home',
    '/robots.txt': typed('text/plain', `Sitemap: ${other.url}index.xml\nSitemap: ${other.url}feed`),
  });
  const items = [`${site.url}post`, `${other.url}foreign`].map((url) => `<item><link>${url}</link></item>`);
  Object.assign(other.routes, {
    '/index.xml': typed('text/xml', '<sitemapindex><sitemap><loc>/one.xml</loc></sitemap></sitemapindex>'),
    '/one.xml': typed('text/xml', urlset(`${site.url}listed`)),
    '/feed': typed('application/rss+xml', `<rss><channel>${items.join('')}</channel></rss>`),
  });
  for (const config of ['default', 'download']) {
    await crawl(t, site.url, { config });
    t.strictSame(site.requested(), ['/', '/listed', '/post'], config);
    t.strictSame(other.requested(), ['/feed', '/index.xml', '/one.xml'], config);
    site.log.length = other.log.length = 0;
  }
});

t.test('reads a sitemap of up to 50 MiB, packed or not', async (t) => {
  const large = (url, bytes) => urlset(url, ' '.repeat(bytes - urlset(url).length));
  const site = await serve(t, {
    '/': 'home',
    '/robots.txt': typed('text/plain', 'Sitemap: /plain\nSitemap: /packed\nSitemap: /over'),
    '/plain': typed('text/xml', large('/a', 33 << 20)),
    '/packed': typed('application/gzip', gzipSync(large('/b', 50 << 20), { level: 1 })),
    '/over': typed('application/gzip', gzipSync(large('/c', (50 << 20) + 1), { level: 1 })),
  });
  const { resources } = await crawl(t, site.url);
  t.strictSame(site.requested(), ['/', '/a', '/b', '/over', '/packed', '/plain']);
  t.match(resources['/over'], { state: 'PARSE_ERROR', reason: 'site.parse.max' });
});
