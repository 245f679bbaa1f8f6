import t from 'tap';
import { ALLOW_PRIVATE, startApi } from '../../support/api.js';
import { needsBrowser } from '../../support/browser.js';
import { until } from '../../support/cluster.js';
import { folder, links, serve, typed } from '../../support/site.js';

const who = ({ headers }) => `${headers.authorization} ${headers.cookie}`;
const held = [];
const site = await serve(t, {
  '/': (request, response) =>
    typed(
      'text/html',
      `<p>Hello.</p>${links('/who')}`,
      request.headers.authorization && { 'set-cookie': 'in=1' },
    )(request, response),
  '/who': (request, response) => typed('text/html', `<p>${who(request)}</p>`)(request, response),
  '/app': `<p id="name"></p><script>fetch('/name').then(async (got) => document.body.append(await got.text()))</script>`,
  '/name': (request, response) =>
    typed('text/plain', who(request), { 'cache-control': 'max-age=600' })(request, response),
  '/held': (request, response) => held.push(() => typed('text/html', '<p>At last.</p>')(request, response)),
});
const limits = { 'jspider.serve.scrapes': 1, 'jspider.serve.queue': 1, 'jspider.serve.disk.max': 1_000_000 };
const api = await startApi(folder(t), { ...ALLOW_PRIVATE, ...limits });
t.teardown(() => api.stop());
const { call, client } = api;
const headers = { Authorization: 'Bearer ann' };

async function crawled(url, options) {
  const { id } = await client.startCrawl(url, options);
  await until(async () => (await call(`/v2/crawl/${id}`)).body.status !== 'scraping');
  return (await call(`/v2/crawl/${id}`)).body;
}

await t.test('jobs share no credentials, cookies or pages', async (t) => {
  const whoIn = ({ data }) => data.find(({ metadata }) => metadata.url.endsWith('/who')).markdown;
  const both = await Promise.all([crawled(site.url, { scrapeOptions: { headers } }), crawled(site.url)]);
  t.strictSame(both.map(whoIn), ['Bearer ann in=1', 'undefined undefined']);
  t.equal((await client.scrape(`${site.url}who`)).markdown, 'undefined undefined');
});

await t.test("nor what the browser has loaded for another's page", needsBrowser, async (t) => {
  t.equal((await client.scrape(`${site.url}app`, { headers })).markdown, 'Bearer ann undefined');
  t.equal((await client.scrape(`${site.url}app`)).markdown, 'undefined undefined');
});

await t.test('past the queue, a scrape is refused at once', async (t) => {
  const scrapes = [1, 2, 3].map(() => call('/v2/scrape', { url: `${site.url}held` }));
  const refused = await Promise.race(scrapes);
  t.strictSame([refused.status, refused.body.code, refused.headers.get('retry-after')], [429, 'LIMIT_REACHED', '5']);
  for (const _ of [1, 2]) {
    await until(() => held.length > 0);
    held.pop()();
  }
  t.strictSame((await Promise.all(scrapes)).map(({ status }) => status).sort(), [200, 200, 429]);
});

await t.test('past the disk limit, the running job fails and new ones are refused', async (t) => {
  const large = await serve(t, { '/': `<p>${'Many words. '.repeat(30_000)}</p>` });
  t.match(await crawled(large.url), { status: 'failed', error: 'jspider.serve.disk.max' });
  t.match(await call('/v2/crawl', { url: site.url }), { status: 429, body: { error: 'jspider.serve.disk.max' } });
  t.equal((await call('/v2/scrape', { url: site.url })).status, 200, 'a scrape takes no disk');
});
