import { brotliCompressSync, deflateRawSync, gzipSync } from 'node:zlib';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { serveProxy } from '../../support/proxy.js';
import { serveSecurely } from '../../support/secureSite.js';
import { answer, links, redirect, serve, typed } from '../../support/site.js';
import { crawlByName } from './byName.js';

const countOf = (site, target) => site.requested().filter((requested) => requested === target).length;
const ifCookie = (name, then, otherwise) => (request, response) =>
  (request.headers.cookie?.includes(`${name}=`) ? then : otherwise)(request, response);

t.jobs = 4;

t.test('crawls over HTTP/2 with a CA file or without verifying, and else refuses the certificate', async (t) => {
  const site = await serveSecurely(t, { '/': links('/a', '/b'), '/a': 'a', '/b': 'b' }, { h2: true });
  t.match((await crawl(t, site.url)).errors, [/certificate is not trusted: self-signed.*site.tls.ca/]);
  t.strictSame(site.log, []);
  t.match(await crawl(t, site.url, { overrides: { 'site.tls.ca': site.caFile } }), { visited: 3 });
  t.match(await crawl(t, site.url, { overrides: { 'site.tls.verify': false } }), { visited: 3 });
});

t.test('decodes codings and charsets', async (t) => {
  const coded = (coding, body) => typed('text/html', body, { 'content-encoding': coding });
  const site = await serve(t, {
    '/': coded('gzip', gzipSync(links('/1'))),
    '/1': coded('deflate', deflateRawSync(links('/2'))),
    '/2': coded('br', brotliCompressSync(links('/3', '/corrupt'))),
    '/3': typed('text/html; charset=iso-8859-1', Buffer.from(links('/\x80'), 'latin1')),
    '/corrupt': coded('gzip', Buffer.from('\x00\x01 not gzip')),
  });
  const { resources } = await crawl(t, site.url);
  t.equal(countOf(site, '/%E2%82%AC'), 1);
  t.match(resources['/corrupt'], { state: 'PARSE_ERROR', reason: /not valid gzip/ });
});

t.test('uses the proxy of the settings or of the environment, and tells nobody its password', async (t) => {
  const secure = await serveSecurely(t, { '/': 'secure' }, { hosts: ['site.test'] });
  const plain = await serve(t, { '/': links('https://site.test/') });
  const proxy = await serveProxy(t, { 'site.test:80': plain, 'site.test:443': secure }, { credentials: 'me:hush' });
  const trust = { 'site.tls.ca': secure.caFile };
  const keys = { use: true, host: proxy.host, port: proxy.port, authenticate: true, user: 'me', password: 'hush' };
  const settings = Object.fromEntries(Object.entries(keys).map(([key, value]) => [`jspider.proxy.${key}`, value]));
  const url = proxy.url.replace('//', '//me:hush@');
  const runs = await Promise.all([
    crawlByName(t, 'http://site.test/', { ...trust, ...settings }),
    crawlByName(t, 'http://site.test/', trust, { http_proxy: url, HTTPS_PROXY: url }),
  ]);
  for (const { resources, stderr } of runs) {
    t.match(resources, { 'http://site.test/': { status: 200 }, 'https://site.test/': { status: 200 } });
    t.notMatch(stderr, 'hush');
  }
});

t.test('stores each hop, and counts cookies set on the way, also by a page that redirects to itself', async (t) => {
  const page = (...hrefs) => typed('text/html', links(...hrefs));
  const site = await serve(t, {
    '/': ifCookie('first', page('/gate', '/loop-a', '/bad', '/utf8'), redirect('/', { 'set-cookie': 'first=1' })),
    '/gate': ifCookie('second', page('/inside'), redirect('/door')),
    '/door': redirect('/gate', { 'set-cookie': 'second=1' }),
    '/loop-a': redirect('/loop-b'),
    '/loop-b': redirect('/loop-a'),
    '/bad': redirect('http://['),
    '/utf8': answer(308, { location: 'caf\xc3\xa9#top' }),
  });
  const { resources } = await crawl(t, site.url);
  t.equal(site.log.find(({ target }) => target === '/inside').headers.cookie, 'first=1; second=1');
  t.match(resources['/utf8'], { state: 'FETCHED', status: 308, redirectTo: `${site.url}caf%C3%A9` });
  t.match(resources['/loop-b'], { state: 'FETCH_ERROR', reason: 'redirect loop' });
  t.match(resources['/bad'], { state: 'FETCH_ERROR', reason: /malformed/ });
});

t.test('retries what may pass, with a growing wait, and nothing else', async (t) => {
  const site = await serve(t, {
    '/': links('/500', '/429', '/404', '/cut', '/flaky'),
    '/500': answer(500),
    '/429': answer(429),
    '/cut': (request) => request.socket.destroy(),
    '/flaky': (request, response) => answer(countOf(site, '/flaky') < 3 ? 502 : 200)(request, response),
  });
  const { resources } = await crawl(t, site.url);
  t.strictSame(
    ['/500', '/429', '/cut', '/flaky', '/404'].map((target) => countOf(site, target)),
    [4, 4, 4, 3, 1],
  );
  t.match(resources, { '/flaky': { status: 200 }, '/500': { state: 'FETCH_ERROR' }, '/cut': { cause: 'connection' } });
  const [first, second, third] = site.log.filter(({ target }) => target === '/500').map(({ at }) => at);
  t.ok(second - first >= 400 && third - second >= 800);
});
