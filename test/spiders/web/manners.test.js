import { gzipSync } from 'node:zlib';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const robots = (...lines) => typed('text/plain', lines.join('\n'));
const urlset = (...urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;
const timesOf = (site, target) => site.log.filter((entry) => entry.target === target).map(({ at }) => at);
const numbered = (count, prefix = '/p') => Array.from({ length: count }, (_, index) => prefix + index);
const inTurn =
  (...handlers) =>
  (request, response) =>
    (handlers.length > 1 ? handlers.shift() : handlers[0])(request, response);

t.jobs = 4;

t.test('obeys robots.txt per origin, through redirects and compression, under an honest name', async (t) => {
  const rules = gzipSync('User-agent: *\nDisallow: /\n\nUser-agent: jspider\nDisallow: /closed');
  const host = await serve(t, { '/rules': typed('text/html', rules, { 'content-encoding': 'gzip' }) });
  const other = await serve(t, {
    '/robots.txt': answer(403, {}, 'User-agent: *\nDisallow: /'),
    '/closed': 'open here',
  });
  const site = await serve(t, {
    '/robots.txt': redirect('/hop'),
    '/hop': redirect(`${host.url}rules`),
    '/': links('/closed', '/way-round', `${other.url}closed`),
    '/way-round': redirect('/closed/too'),
  });
  const { resources } = await crawl(t, site.url, { overrides: { 'site.handle': true } });
  t.strictSame(site.requested(), ['/', '/hop', '/way-round']);
  t.match(resources['/closed/too'], { state: 'FETCH_FORBIDDEN', cause: 'robots', reason: /Disallow: \/closed/ });
  t.strictSame(other.requested(), ['/closed']);
  t.match(site.log[0].headers['user-agent'], /^JSpider\/\d/);
});

t.test('a robots.txt that fails forbids its site and says so; one that loops or is huge does not', async (t) => {
  const filler = '#'.repeat((512 << 10) - 'User-agent: *\nDisallow: /closed\n\nDisallow: /'.length);
  const files = {
    failing: answer(500),
    cut: (request) => request.socket.destroy(),
    looping: redirect('/robots.txt'),
    huge: robots('User-agent: *', 'Disallow: /closed', filler, 'Disallow: /beyond-the-limit'),
    slow: robots('User-agent: *', 'Crawl-delay: 86400'),
  };
  const sites = {};
  for (const [name, file] of Object.entries(files)) sites[name] = await serve(t, { '/robots.txt': file, '/': 'page' });
  const base = await serve(t, { '/': links(...Object.values(sites).map(({ url }) => url), `${sites.huge.url}closed`) });
  const { resources, limits } = await crawl(t, base.url, { overrides: { 'site.handle': true, 'site.retries': 0 } });
  t.strictSame(
    Object.keys(sites).filter((name) => sites[name].requested().length > 0),
    ['looping', 'huge'],
  );
  t.strictSame(sites.huge.requested(), ['/']);
  t.match(resources[sites.failing.url], { state: 'FETCH_FORBIDDEN', reason: /robots.txt could not be fetched.*500/ });
  t.match(resources[sites.cut.url], { state: 'FETCH_FORBIDDEN', cause: 'connection' });
  t.match(limits, [{ reason: /86400 s between requests.*site.wait.max/ }]);
});

t.test('keeps the Crawl-delay, also between the hops of a redirect', async (t) => {
  const site = await serve(t, {
    '/robots.txt': robots('User-agent: *', 'Crawl-delay: 0.3'),
    '/': links('/a', '/b'),
    '/a': redirect('/c'),
  });
  await crawl(t, site.url);
  t.strictSame(site.requested(), ['/', '/a', '/b', '/c']);
  // No page is asked for before robots.txt has arrived, so a busy machine can only lengthen this.
  t.ok(site.log.at(-1).at - site.log[0].at >= 3 * 300);
});

t.test('nofollow stops links but not assets, unless it is meant for another crawler', async (t) => {
  const site = await serve(t, {
    '/': links('/meta', '/header', '/for-another'),
    '/meta': `<meta name="robots" content="none">${links('/hidden-1')}<img src="/shown.png">`,
    '/header': typed('text/html', links('/hidden-2'), { 'x-robots-tag': ['otherbot: noindex', 'NOFOLLOW'] }),
    '/for-another': typed('text/html', links('/found'), { 'x-robots-tag': 'otherbot: nofollow' }),
  });
  const { resources } = await crawl(t, site.url);
  t.strictSame(site.requested(), ['/', '/for-another', '/found', '/header', '/meta', '/shown.png']);
  t.match(resources['/hidden-2'], { state: 'FETCH_IGNORED', cause: 'nofollow' });
});

t.test('reads sitemaps from robots.txt or as the base URL: indexes, gzip and text', async (t) => {
  const site = await serve(t, { '/': 'home' });
  const children = ['packed.xml.gz', 'list.txt', 'moved', 'index.xml'].map(
    (name) => `<sitemap><loc>${site.url}${name}</loc></sitemap>`,
  );
  Object.assign(site.routes, {
    '/robots.txt': robots(`Sitemap: ${site.url}index.xml`, 'User-agent: *', 'Disallow: /closed'),
    '/index.xml': typed('application/xml', `<sitemapindex>${children.join('')}</sitemapindex>`),
    '/packed.xml.gz': typed('application/x-gzip', gzipSync(urlset(`${site.url}p0`, `${site.url}closed`))),
    '/list.txt': typed('text/plain', `${site.url}p1\r\n`),
    '/moved': redirect('/oddly-typed'),
    '/oddly-typed': typed('application/x-download', urlset(`${site.url}p2`)),
  });
  const pages = () => site.requested().filter((target) => /^\/(p\d|closed)$/.test(target));
  await crawl(t, site.url);
  t.strictSame(pages(), numbered(3));
  site.log.length = 0;
  site.routes['/robots.txt'] = answer(404);
  await crawl(t, `${site.url}packed.xml.gz`);
  t.strictSame(pages(), ['/closed', '/p0']);
});

t.test('sits out a Retry-After in both forms, and reports one that is too long', async (t) => {
  // This server's clock is years behind ours.
  const date = { date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:00:01 GMT' };
  const refusals = [answer(429, { 'retry-after': '1' }), answer(503, date)];
  const sites = await Promise.all(refusals.map((refusal) => serve(t, { '/': inTurn(refusal, answer(200)) })));
  const base = await serve(t, {
    '/': links(...sites.map(({ url }) => url), '/never'),
    '/never': answer(503, { 'retry-after': '86400' }),
  });
  const { resources, limits } = await crawl(t, base.url, { overrides: { 'site.handle': true } });
  for (const site of sites) {
    const [first, second] = timesOf(site, '/');
    t.ok(second - first >= 1000);
    t.equal(resources[site.url].status, 200);
  }
  t.equal(timesOf(base, '/never').length, 1);
  t.match(limits, [{ reason: /Retry-After of 86400 s.*site.wait.max/ }]);
});

t.test('a base site that keeps asking for too long a wait is left alone, and carried on with later', async (t) => {
  let refusing = true;
  const site = await serve(t, (target) => {
    if (target === '/') return links(...numbered(10));
    return refusing && target !== '/robots.txt' ? answer(429, { 'retry-after': '86400' }) : 'page';
  });
  const options = { outDir: folder(t), overrides: { 'site.threads.spiders.count': 1 } };
  t.match(await crawl(t, site.url, options), { outcome: 'failed', errors: [/Retry-After of 86400 s/] });
  t.strictSame(site.requested(), ['/', ...numbered(3)]);
  refusing = false;
  t.match(await crawl(t, site.url, options), { outcome: 'completed', visited: 11, fetchErrors: 0 });
});

t.test('robots.txt, nofollow, sitemaps and cookies can each be turned off', async (t) => {
  const site = await serve(t, {
    '/robots.txt': robots('User-agent: *', 'Disallow: /', 'Crawl-delay: 100', 'Sitemap: /map.xml'),
    '/': typed('text/html', links('/a'), { 'x-robots-tag': 'nofollow', 'set-cookie': 'a=1' }),
  });
  const keys = ['robotstxt.obey', 'nofollow.obey', 'sitemaps.use', 'cookies.use'];
  await crawl(t, site.url, { overrides: Object.fromEntries(keys.map((key) => [`site.${key}`, false])) });
  t.strictSame([site.requested(), site.log.at(-1).headers.cookie], [['/', '/a'], undefined]);
});

t.test('slows down until a rate limit is met, and loses no page to it', async (t) => {
  let servedAt = 0;
  const site = await serve(t, (target) => {
    if (!target.startsWith('/p')) return target === '/' ? links(...numbered(12)) : undefined;
    if (performance.now() - servedAt < 40) return answer(429);
    servedAt = performance.now();
    return 'page';
  });
  t.match(await crawl(t, site.url), { visited: 13, fetchErrors: 0 });
});

t.test('a site that is slow, or asks us to wait, holds up no other', async (t) => {
  const stop = new AbortController();
  const stalled = await serve(t, (target) => (target === '/robots.txt' ? undefined : () => {}));
  const resting = await serve(t, () => answer(429, { 'retry-after': '200' }));
  const elsewhere = [...numbered(100, stalled.url), ...numbered(100, resting.url)];
  const site = await serve(t, (target) => {
    if (target === '/') return links(...elsewhere, '/0');
    if (target === '/8') stop.abort();
    return links(`/${Number(target.slice(1)) + 1}`);
  });
  const overrides = { 'site.handle': true, 'site.timeout': 20_000 };
  const { fetchErrors } = await crawl(t, site.url, { overrides, signal: stop.signal });
  t.strictSame([fetchErrors, resting.log.length], [0, 1]);
  t.ok(stalled.requested().length > 4 && stalled.requested().length < 64);
});
