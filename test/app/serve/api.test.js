import { createHmac } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import t from 'tap';
import { ALLOW_PRIVATE, startApi } from '../../support/api.js';
import { needsBrowser } from '../../support/browser.js';
import { exported, jspider } from '../../support/cli.js';
import { until } from '../../support/cluster.js';
import { tree } from '../../support/crawl.js';
import { docx, pdf } from '../../support/documents.js';
import { serveFlaky } from '../../support/flaky.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const page = (
  title,
  ...hrefs
) => `<html lang="en"><title>${title}</title><meta property="og:title" content="On ${title}">
  <nav><a href="/">Home</a></nav><main><h1>${title}</h1><p>All about ${title}.</p><p class="ad">Buy</p>${links(...hrefs)}</main>`;
const DOCS = page(
  'Docs',
  '/docs/basil',
  '/docs/old',
  '/docs/gone',
  '/docs/closed',
  '/docs/index.html',
  '/about',
  '/docs/notes.txt',
);
const events = [];
const routes = {
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /docs/closed'),
  '/sitemap.xml': (_, response) =>
    typed('text/xml', `<urlset><url><loc>${at('/docs/listed')}</loc></url></urlset>`)(_, response),
  '/': page('Home', '/docs/', '/about'),
  '/about': page('About'),
  '/docs/': DOCS,
  '/docs/index.html': DOCS,
  '/docs/basil': page('Basil', '/docs/deep'),
  '/docs/deep': page('Deep'),
  '/docs/listed': page('Listed'),
  '/docs/old': redirect('/docs/thyme'),
  '/docs/thyme': page('Thyme'),
  '/docs/notes.txt': typed('text/plain', 'Plain notes.'),
  '/docs/gone': answer(404, { 'content-type': 'text/html' }, '<p>No such herb.</p>'),
  '/who': (request, response) =>
    typed('text/html', `<p>Cookie: ${request.headers.cookie}</p>`, { 'set-cookie': 'seen=1' })(request, response),
  '/alias/': '<meta http-equiv="refresh" content="0; url=/docs/thyme">',
  '/never': () => undefined,
  '/app': `<div id="root"></div><form action="/found"><input name="q"></form>
    <script>root.innerHTML = '<h1>Stored: ' + localStorage.mark + ', cookie: ' + document.cookie + '</h1>'; localStorage.mark = 1; document.cookie = 'own=1'</script>`,
  '/found?q=sage': page('Sage'),
  '/hook': async (request, response) => {
    events.push({ raw: await text(request), headers: request.headers });
    response.writeHead(events.length === 1 ? 503 : 200).end();
  },
};
const site = await serve(t, routes);
const at = (path) => site.origin + path;
const out = folder(t);
const api = await startApi(out, ALLOW_PRIVATE, { env: { JSPIDER_WEBHOOK_SECRET: 'key' } });
t.teardown(() => api.stop());
const { client, call } = api;

const pathsOf = (urls) => urls.map((url) => url.slice(site.origin.length).replace('index.html', '')).sort();
async function finished(id) {
  await until(async () => (await call(`/v2/crawl/${id}`)).body.status !== 'scraping');
  return client.getCrawlStatus(id);
}
const crawled = async (path, options) =>
  pathsOf((await finished((await client.startCrawl(at(path), options)).id)).data.map(({ metadata }) => metadata.url));

await t.test('scrape', async (t) => {
  const formats = ['markdown', 'html', 'rawHtml', 'links'];
  const document = await client.scrape(at('/docs/old'), { formats, excludeTags: ['.ad'] });
  t.has(document, { markdown: '# Thyme\n\nAll about Thyme.', rawHtml: routes['/docs/thyme'], links: [at('/')] });
  t.notMatch(document.html, /Buy|Home/);
  t.has(document.metadata, { title: 'Thyme', ogTitle: 'On Thyme', language: 'en', statusCode: 200 });
  t.has(document.metadata, { sourceURL: at('/docs/old'), url: at('/docs/thyme') });
  t.has(await client.scrape(at('/docs/gone')), {
    markdown: 'No such herb.',
    metadata: { statusCode: 404, error: 'HTTP 404 Not Found' },
  });
  await t.rejects(client.scrape(at('/docs/closed')), { status: 403, message: /robots\.txt/ });
  await t.rejects(client.scrape(at('/never'), { timeout: 200 }), { status: 408, code: 'SCRAPE_TIMEOUT' });
  t.equal((await client.scrape(at('/who'), { headers: { Cookie: 'theme=dark' } })).markdown, 'Cookie: theme=dark');
  t.equal((await client.scrape(at('/who'))).markdown, 'Cookie: undefined', 'no cookie passes between callers');
  t.equal(site.log.filter(({ target }) => target === '/robots.txt').length, 2, 'once for each set of headers');
});

await t.test('reads PDF and Office files, by URL and as uploads', async (t) => {
  const [paper, letter] = [pdf([['Sow in May.']]), await docx('<w:p><w:r><w:t>Water daily.</w:t></w:r></w:p>')];
  const files = await serve(t, { '/paper.pdf': typed('application/pdf', paper) });
  t.match(await client.scrape(`${files.url}paper.pdf`), { markdown: 'Sow in May.', metadata: { numPages: 1 } });
  t.match(await client.parse({ data: Buffer.from(letter), filename: 'letter.docx' }), { markdown: 'Water daily.' });
});

await t.test('a scrape tries again after a passing fault, and names a lasting one', async (t) => {
  const flaky = await serveFlaky(t);
  const [busy, reset] = await Promise.all(
    ['busy', 'reset'].map((name) => call('/v2/scrape', { url: flaky.url + name })),
  );
  t.has(busy, { status: 200, body: { data: { markdown: 'At /busy' } } });
  t.has(reset, { status: 500, body: { success: false, code: 'SCRAPE_SITE_ERROR' } });
});

await t.test('names what it does not honour', async (t) => {
  const refused = [
    [{ formats: [{ type: 'json', prompt: 'x' }] }, /"json" is not supported/],
    [{ proxy: 'stealth' }, /proxy: "stealth" is not supported/],
    [{ mobile: true }, /mobile: true is not supported/],
    [{ overrides: { 'site.tls.ca': '/etc/passwd' } }, /overrides is not supported/],
    [{ includeTags: ['p['] }, /includeTags.*p\[/],
  ];
  for (const [options, error] of refused) {
    t.match(await call('/v2/scrape', { url: at('/'), ...options }), { status: 400, body: { success: false, error } });
  }
  t.match(await call('/v2/crawl', { url: at('/'), includePaths: ['('] }), {
    status: 400,
    body: { error: 'includePaths' },
  });
  t.match(await call('/v2/extract', {}), { status: 404, body: { error: '/v2/extract is not supported' } });
});

await t.test('parse and map', async (t) => {
  t.has(await client.parse({ data: Buffer.from(page('Dill')), filename: 'dill.html' }), {
    metadata: { title: 'Dill' },
  });
  await t.rejects(client.parse({ data: Buffer.from('%PDF-1.4'), filename: 'a.pdf' }), { status: 422 });
  const { links: found } = await client.map(at('/'), { search: 'basil' });
  t.has(found, [{ url: at('/docs/basil'), title: 'Basil' }]);
  t.equal(found.length, 1);
});

await t.test('a map says what it misses', async (t) => {
  const broken = await serve(t, (target) => {
    if (target === '/robots.txt') return typed('text/plain', `Sitemap: ${broken.url}pages.xml`);
    return { '/': page('Home', '/about'), '/about': page('About'), '/pages.xml': answer(501) }[target];
  });
  const [{ body }] = await Promise.all([
    call('/v2/map', { url: broken.url }),
    t.rejects(client.map(broken.url, { sitemap: 'only' }), /pages\.xml: .*501/),
    t.rejects(client.map(`${broken.url}gone`), { code: 'SCRAPE_SITE_ERROR', message: /404/ }),
  ]);
  t.match(body, { success: true, warning: /pages\.xml: .*501/ });
});

await t.test('a map names what it had no time for', async (t) => {
  const stuck = await serve(t, { '/': page('Home', '/never'), '/never': () => undefined });
  t.match((await call('/v2/map', { url: stuck.url, timeout: 1000 })).body.warning, `Not read within 1000 ms: `);
});

await t.test('a cancelled crawl keeps its pages, also for search', async (t) => {
  const stuck = await serve(t, { '/': page('Fennel', '/never'), '/never': () => undefined });
  const { id } = await client.startCrawl(stuck.url);
  await until(async () => (await call(`/v2/crawl/${id}`)).body.completed === 1);
  t.equal(await client.cancelCrawl(id), true);
  await until(() => existsSync(join(out, id, 'search.sqlite')));
  t.match(await jspider(['search', 'fennel', '--out', join(out, id)]), { code: 0, stdout: stuck.url });
  t.has(await client.getCrawlStatus(id), { status: 'cancelled', completed: 1 });
});

await t.test('a crawl that broken links keep below its limit says so', async (t) => {
  const names = Array.from({ length: 20 }, (_, number) => `/gone${number}`);
  const rotten = await serve(t, { '/': links(...names, '/last'), '/last': page('Last') });
  const { id } = await client.startCrawl(rotten.url, { limit: 2 });
  await finished(id);
  t.ok((await client.getCrawlErrors(id)).errors.some(({ code }) => code === 'LIMIT_REACHED'));
});

await t.test('a crawl, with its pages, errors and webhook', async (t) => {
  const webhook = { url: at('/hook'), headers: { 'X-Key': 'k' }, metadata: { order: '7' } };
  const { id } = await client.startCrawl(at('/docs/'), { webhook });
  const { status, total, completed, data } = await finished(id);
  t.strictSame([status, total, completed], ['completed', 6, 6]);
  t.strictSame(
    pathsOf(data.map(({ metadata }) => metadata.sourceURL)),
    ['', 'basil', 'deep', 'listed', 'notes.txt', 'old'].map((name) => `/docs/${name}`),
  );
  t.has(await client.getCrawlErrors(id), {
    errors: [{ url: at('/docs/gone'), error: 'HTTP 404 Not Found' }],
    robotsBlocked: [at('/docs/closed')],
  });

  const first = (await call(`/v2/crawl/${id}?limit=4`)).body;
  const second = await (await fetch(first.next)).json();
  t.strictSame([[...first.data, ...second.data], second.next], [data, null]);
  t.equal(await client.cancelCrawl(id), false);
  // The client fills in what is missing, so these are read from the answers themselves.
  t.match(first, { status: 'completed', total: 6, completed: 6, creditsUsed: 6, expiresAt: /^\d{4}-.*Z$/ });
  t.match((await call(`/v2/crawl/${id}/errors`)).body.errors, [{ id: /^[\w-]{36}$/, timestamp: /^\d{4}-.*Z$/ }]);

  await until(() => events.at(-1)?.raw.includes('crawl.completed'));
  const bodies = events.map(({ raw }) => JSON.parse(raw));
  t.strictSame(
    bodies.map(({ type }) => type.slice(6)),
    ['started', 'started', ...Array(6).fill('page'), 'completed'],
  );
  t.strictSame(
    bodies.flatMap((body) => body.data),
    data,
  );
  t.has(bodies[1], { success: true, id, webhookId: bodies[0].webhookId, metadata: { order: '7' } });
  const signature = `sha256=${createHmac('sha256', 'key').update(events[1].raw).digest('hex')}`;
  t.has(events[1].headers, { 'x-key': 'k', 'x-firecrawl-signature': signature });

  t.match((await jspider(['search', 'thyme', '--out', join(out, id)])).stdout, at('/docs/thyme'));
  t.match(await jspider(['report', '--out', join(out, id)]), { code: 0, stdout: 'report.html' });
  t.equal((await exported('documents', join(out, id))).length, 6);
  t.notMatch(readFileSync(join(out, id, 'job.json'), 'utf8'), 'X-Key', 'secrets go once they have served');
});

await t.test("a crawl's scope", async (t) => {
  const shallow = {
    crawlEntireDomain: true,
    sitemap: 'skip',
    maxDiscoveryDepth: 1,
    excludePaths: ['^/docs/(old|notes)'],
  };
  t.strictSame(await crawled('/docs/', shallow), ['/', '/about', '/docs/', '/docs/basil']);
  t.strictSame(await crawled('/docs/', { includePaths: ['basil', 'listed$'] }), ['/docs/basil', '/docs/listed']);
  t.equal((await crawled('/', { limit: 3 })).length, 3);
});

await t.test('a crawl gives each of many pages', async (t) => {
  const large = await serve(t, tree(300));
  const { id } = await client.startCrawl(large.url);
  t.equal((await finished(id)).data.length, 300);
});

await t.test('a batch', async (t) => {
  const { id, invalidURLs } = await client.startBatchScrape([at('/docs/old'), 'no url', at('/docs/gone')], {
    options: { formats: ['links'] },
  });
  t.strictSame(invalidURLs, ['no url']);
  await finished(id);
  const { status, data } = await client.getBatchScrapeStatus(id);
  t.equal(status, 'completed');
  t.has(data, [{ links: [at('/')], metadata: { sourceURL: at('/docs/old') } }, { metadata: { statusCode: 404 } }]);
  t.has(await client.getBatchScrapeErrors(id), { errors: [{ url: at('/docs/gone') }] });
});

await t.test('each URL of a batch is answered, also where several lead to one page', async (t) => {
  const urls = ['old', 'thyme', 'thyme#top', 'gone', 'gone#top'].map((name) => at(`/docs/${name}`)).sort();
  const { id } = await client.startBatchScrape(urls);
  const { total, data } = await finished(id);
  t.strictSame([total, data.map(({ metadata }) => metadata.sourceURL).sort()], [5, urls]);
  t.equal(data.filter(({ markdown }) => markdown.startsWith('# Thyme')).length, 3);
  t.strictSame((await client.getBatchScrapeErrors(id)).errors.map(({ url }) => url).sort(), urls.slice(0, 2));
});

await t.test('a batch gives an error page as a scrape does', async (t) => {
  const html = { 'content-type': 'text/html' };
  const other = await serve(t, { '/gone': answer(410, html, page('Elsewhere')) }, { address: '127.0.0.2' });
  const shop = await serve(t, {
    '/boom': answer(500, html, page('Boom')),
    '/away': redirect(`${other.url}gone`),
    '/locked': (request, response) =>
      answer(request.headers.authorization ? 404 : 401, html, page('Locked'))(request, response),
  });
  const options = { formats: ['markdown', 'html', 'rawHtml'], headers: { 'X-Key': 'k' } };
  const urls = [at('/docs/gone'), `${shop.url}boom`, `${shop.url}away`, `${shop.url.replace('//', '//ann:pw@')}locked`];
  const { id } = await client.startBatchScrape(urls, { options });
  const [{ data }, ...scraped] = await Promise.all([finished(id), ...urls.map((url) => client.scrape(url, options))]);
  const comparable = (documents) =>
    documents
      .map((document) => ({ ...document, metadata: { ...document.metadata, scrapeId: '' } }))
      .sort((a, b) => a.markdown.localeCompare(b.markdown));
  t.strictSame(comparable(data), comparable(scraped));
  t.match(scraped[1], { markdown: '# Boom', metadata: { statusCode: 500 } });
  t.equal(scraped[3].metadata.statusCode, 404);
  t.equal((await client.getBatchScrapeErrors(id)).errors.length, 4);
  t.notOk(other.log.some(({ headers }) => headers['x-key']));
});

await t.test('a crawl that finds no page says why', async (t) => {
  const { id } = await client.startCrawl(at('/'), { includePaths: ['basil'], sitemap: 'skip' });
  t.has(await finished(id), { status: 'completed', total: 0 });
  t.match((await client.getCrawlErrors(id)).errors, [{ code: 'NO_PAGES', error: /includePaths.*Left out: 2 URLs/ }]);
});

await t.test('jobs follow a page that only sends its reader on', async (t) => {
  const [crawl, batch] = await Promise.all([
    client.startCrawl(at('/alias/')),
    client.startBatchScrape([at('/alias/')]),
  ]);
  t.has((await finished(crawl.id)).data, [{ metadata: { url: at('/docs/thyme') } }]);
  t.has((await finished(batch.id)).data, [{ metadata: { sourceURL: at('/alias/'), title: 'Thyme' } }]);
});

await t.test('the browser', needsBrowser, async (t) => {
  for (const _ of [1, 2]) t.match((await client.scrape(at('/app'))).markdown, /^# Stored: undefined, cookie:$/m);
  const actions = [
    { type: 'click', selector: 'input' },
    { type: 'write', text: 'sage' },
    { type: 'press', key: 'Enter' },
    { type: 'wait', selector: 'main' },
    { type: 'executeJavascript', script: 'document.title' },
  ];
  const formats = ['markdown', { type: 'screenshot', viewport: { width: 400, height: 300 } }];
  const document = await client.scrape(at('/app'), { actions, formats });
  t.match(document.markdown, /^# Sage/);
  t.equal(document.metadata.url, at('/found?q=sage'));
  t.has(document.actions, { javascriptReturns: [{ type: 'string', value: 'Sage' }] });
  const png = Buffer.from(await (await fetch(document.screenshot)).arrayBuffer());
  t.strictSame([png.readUInt32BE(16), png.readUInt32BE(20)], [400, 300]);

  const routed = { actions: [{ type: 'executeJavascript', script: 'history.pushState(0, "", "/routed")' }] };
  const urls = [at('/about'), at('/docs/deep')];
  const { id } = await client.startBatchScrape(urls, { options: routed });
  const { data } = await finished(id);
  t.strictSame(
    data
      .map(({ metadata, actions }) => [
        metadata.title,
        metadata.sourceURL,
        metadata.url,
        actions?.javascriptReturns.length,
      ])
      .sort(),
    [
      ['About', urls[0], at('/routed'), 1],
      ['Deep', urls[1], at('/routed'), 1],
    ],
  );
});

await t.test('jobs share a pace, carry on after a kill, can be cancelled, and expire', async (t) => {
  const names = Array.from({ length: 20 }, (_, number) => `/p${number}`);
  const slow = await serve(t, (target) =>
    target === '/' ? page('Home', ...names) : names.includes(target) ? page(target) : undefined,
  );
  const own = folder(t);
  const settings = {
    ...ALLOW_PRIVATE,
    'site.throttle.config.interval': 40,
    'jspider.serve.jobs': 2,
    'jspider.serve.queue': 1,
  };
  const first = await startApi(own, settings);
  t.teardown(() => first.stop());
  const ids = [];
  for (const _ of [1, 2, 3]) ids.push((await first.client.startCrawl(slow.url)).id);
  t.equal((await first.call('/v2/crawl', { url: slow.url })).status, 429);
  t.equal(await first.client.cancelCrawl(ids[2]), true);
  await until(() => slow.log.length >= 8);
  await first.client.scrape(`${slow.origin}/p19`);
  t.ok(slow.log.length < 35, 'a scrape does not wait for the crawls');
  t.ok(slow.log.at(-1).at - slow.log[1].at >= (slow.log.length - 2) * 30, 'together they keep the pace of one');
  await first.stop('SIGKILL');

  const second = await startApi(own, { ...ALLOW_PRIVATE, 'jspider.serve.expiry': 3000 });
  t.teardown(() => second.stop());
  for (const id of ids.slice(0, 2)) {
    await until(async () => (await second.call(`/v2/crawl/${id}`)).body.status === 'completed');
    t.equal(new Set((await second.client.getCrawlStatus(id)).data.map(({ metadata }) => metadata.url)).size, 21);
  }
  await until(() => !existsSync(join(own, ids[0])));
  t.equal((await second.call(`/v2/crawl/${ids[0]}`)).status, 404);
});
