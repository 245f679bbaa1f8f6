import { gzipSync } from 'node:zlib';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { answer, links, serve, typed } from '../../support/site.js';

t.test('a crawl follows sitemaps, style sheets and refreshes, and obeys robots.txt and nofollow', async (t) => {
  const site = await serve(t, {});
  const html = (body, headers) => typed('text/html', body, headers);
  Object.assign(site.routes, {
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /private\nSitemap: /index.xml'),
    '/': `${links('/private', '/meta', '/header', '/legacy', '/refresh')}<link rel=stylesheet href=/css/a.css>`,
    '/index.xml': typed('text/xml', `<sitemapindex><sitemap><loc>${site.url}map.gz</loc></sitemap></sitemapindex>`),
    '/map.gz': typed('application/gzip', gzipSync(`${site.url}orphan\n${site.url}private/listed`)),
    '/css/a.css': typed('text/css', 'p { background: url(b.png) }'),
    '/meta': `<meta name=robots content=nofollow>${links('/hidden')}<img src=/shown.png>`,
    '/header': html(links('/hidden'), { 'x-robots-tag': 'jspider: nofollow' }),
    '/legacy': html(Buffer.from(links('/\xe9?\xe9'), 'latin1')),
    '/refresh': answer(200, { refresh: '0; url=/refreshed' }),
  });
  await crawl(t, site.url);
  const pages = Object.keys(site.routes).filter((path) => path !== '/robots.txt');
  t.strictSame(site.requested(), [...pages, '/orphan', '/css/b.png', '/shown.png', '/%C3%A9?%E9', '/refreshed'].sort());
});
