import http from 'node:http';
import { fileURLToPath, pathToFileURL } from 'node:url';
import t from 'tap';
import { ALLOW_PRIVATE, startApi } from '../../support/api.js';
import { needsBrowser } from '../../support/browser.js';
import { jspider } from '../../support/cli.js';
import { until, withServers } from '../../support/cluster.js';
import { serveProxy } from '../../support/proxy.js';
import { folder, links, redirect, serve } from '../../support/site.js';

// The public site is an address for documentation, which only the test's own proxy is asked for.
const PUBLIC = 'http://203.0.113.7';
const inside = await serve(t, () => '<p>A secret.</p>');
const outside = await serve(t, {
  '/': `<p>In public.</p>${links('/away', inside.url)}`,
  '/away': redirect(inside.url),
  '/script': `<p>In public.</p><iframe src="${inside.url}"></iframe><script>fetch('${inside.url}').catch(() => {})</script>`,
});
const proxy = await serveProxy(t, { '203.0.113.7:80': outside, [inside.origin.slice(7)]: inside });
const settings = {
  'jspider.proxy.host': proxy.host,
  'jspider.proxy.port': proxy.port,
  'site.throttle.config.interval': 0,
};
const api = await startApi(folder(t), { ...settings, 'jspider.serve.body.max': 5000 }, { env: { SECRET: 'hunter2' } });
t.teardown(() => api.stop());
const { call, client } = api;

await t.test('callers reach no private address, file or variable', async (t) => {
  t.match((await client.scrape(PUBLIC)).markdown, 'In public.');
  const refused = { status: 403, body: { code: 'PRIVATE_ADDRESS' } };
  for (const url of [inside.url, `${PUBLIC}/away`]) t.has(await call('/v2/scrape', { url }), refused, url);
  for (const path of ['/v2/map', '/v2/crawl']) t.has(await call(path, { url: inside.url }), refused, path);
  t.has(await call('/v2/batch/scrape', { urls: [inside.url] }), refused);
  t.has(await call('/v2/crawl', { url: PUBLIC, webhook: inside.url }), refused);
  const file = fileURLToPath(import.meta.url);
  for (const url of [file, `${file}.absent`, pathToFileURL(file).href])
    t.match(await call('/v2/scrape', { url }), { status: 400, body: { error: /Local files are not read\.$/ } }, url);
  t.equal((await call('/v2/scrape', { url: PUBLIC, headers: { 'X-Leak': '${'.concat('env:SECRET}') } })).status, 400);

  const { id } = await client.startCrawl(PUBLIC, { allowExternalLinks: true });
  await until(async () => (await client.getCrawlStatus(id)).status === 'completed');
  t.has(await client.getCrawlErrors(id), { errors: [{ code: 'PRIVATE_ADDRESS' }] });
  t.strictSame(inside.log, []);
});

await t.test('nor does a rendered page', needsBrowser, async (t) => {
  t.match((await client.scrape(`${PUBLIC}/script`, { waitFor: 100 })).markdown, 'In public.');
  t.strictSame(inside.log, []);
});

await t.test('a web page cannot drive it, and a body has a limit', async (t) => {
  t.equal((await call('/v2/scrape', { url: PUBLIC }, { headers: { origin: 'https://example.org' } })).status, 403);
  const rebound = await new Promise((resolve) =>
    http.get(`${api.origin}/v2/crawl/active`, { headers: { host: 'example.org' } }, resolve),
  );
  t.equal(rebound.resume().statusCode, 403);
  t.equal((await call('/v2/scrape', { url: 'x'.repeat(5000) })).status, 413);
  const body = new Blob(['x'.repeat(6000)]).stream();
  t.equal((await call('/v2/scrape', {}, { body, duplex: 'half' })).status, 413, 'also without a stated length');
});

await t.test('other addresses than loopback need the token', async (t) => {
  const out = folder(t);
  t.match(await jspider(['serve', '--host', '203.0.113.7', '--out', out]), { code: 2, stderr: 'JSPIDER_TOKEN' });
  t.match(await jspider(['serve', '--out', out, '-D', 'site.auth.user=ann']), {
    code: 2,
    stderr: 'any site that a caller names',
  });
  const locked = await startApi(out, {}, { env: { JSPIDER_TOKEN: 'sesame' } });
  t.equal(
    (await locked.call('/v2/crawl/active', undefined, { headers: { authorization: 'Bearer other' } })).status,
    401,
  );
  t.strictSame((await locked.client.getActiveCrawls()).crawls, []);
  t.equal((await locked.stop()).code, 143);
});

await withServers(t, 'with PostgreSQL and Redis, a job is a crawl of the cluster', async (t, { postgres, redis }) => {
  const names = Array.from({ length: 30 }, (_, number) => `/p${number}`);
  const site = await serve(t, (target) =>
    target === '/robots.txt' ? undefined : `<p>Page ${target}</p>${links(...names)}`,
  );
  const cluster = { ...ALLOW_PRIVATE, 'jspider.storage.config.url': postgres.url, 'jspider.cluster.url': redis.url };
  const paced = { ...cluster, 'site.throttle.config.interval': 100 };
  const first = await startApi(folder(t), paced);
  t.teardown(() => first.stop());
  const { id } = await first.client.startCrawl(site.url);
  await until(async () => (await first.client.getCrawlStatus(id)).status !== 'scraping');
  t.has(await first.client.getCrawlStatus(id), { status: 'completed', completed: 31 });
  t.equal(site.requested().length, 31);
});
