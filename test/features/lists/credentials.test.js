import { crawl as pagesOf } from 'jspider';
import t from 'tap';
import { shareDomain } from '../../../build/src/model/domains.js';
import { crawl } from '../../support/crawl.js';
import { folder, serve } from '../../support/site.js';

t.jobs = 4;
const serveTwo = async (t, address = '127.0.0.2') => [
  await serve(t, { '/': '' }),
  await serve(t, { '/': '' }, { address }),
];
const sentTo = ({ log }, name) => [...new Set(log.map(({ headers }) => headers[name]))];
const inList = (t, [one, other], overrides) =>
  crawl(t, one.url, { overrides: { ...overrides, 'jspider.input.urls': other.url } });

async function inLibrary(_t, sites, overrides) {
  const urls = sites.map(({ url }) => url);
  for await (const _ of pagesOf(urls, { overrides: { ...overrides, 'jspider.proxy.use': false } }));
}

t.test('sites are told apart by the public suffix list', async (t) => {
  for (const [one, other, isShared] of [
    ['docs.example.org', 'example.org.', true],
    ['a.shop.co.uk', 'b.shop.co.uk', true],
    ['a.wiki.test', 'b.wiki.test', true],
    ['shop.co.uk', 'other.co.uk', false],
    ['a.github.io', 'b.github.io', false],
    ['10.0.0.1', '11.0.0.1', false],
    ['[::1]', '[::2]', false],
    ['wiki', 'jira', false],
    ['a.localhost', 'b.localhost', false],
  ]) {
    t.equal(shareDomain(one, other), isShared, `${one} ${other}`);
  }
});

for (const run of [inList, inLibrary]) {
  t.test(`${run.name}: a credential among unrelated sites needs its host named`, async (t) => {
    const sites = await serveTwo(t);
    for (const [overrides, message] of [
      [
        { 'site.auth.user': 'me' },
        /site\.auth\.\* would go to unrelated sites.*jspider\.credentials\.hosts=127\.0\.0\.1/,
      ],
      [{ 'site.header.Cookie': 'a=b' }, /site\.header\.Cookie would go/],
      [{ 'site.login.url': '/login', 'site.login.password': 'pw' }, /Write the whole URL/],
      [{ 'site.header.X-Key': 'k', 'jspider.credentials.hosts': 'example.org' }, /matches no starting point/],
    ]) {
      await t.rejects(run(t, sites, overrides), { name: 'ConfigError', message });
    }
    t.strictSame(
      sites.flatMap(({ log }) => log),
      [],
    );

    await run(t, sites, {
      'site.header.X-Key': 'k',
      'site.header.Accept-Language': 'de',
      'jspider.credentials.hosts': '127.0.0.2',
    });
    t.strictSame(
      sites.map((site) => sentTo(site, 'x-key')),
      [[undefined], ['k']],
    );
    t.strictSame(
      sites.map((site) => sentTo(site, 'accept-language')),
      [['de'], ['de']],
    );
  });
}

t.test('a list on one site shares its credential, and asks for no coding that cannot be read', async (t) => {
  const sites = await serveTwo(t, '127.0.0.1');
  await inList(t, sites, { 'site.header.X-Key': 'k', 'site.header.Accept-Encoding': 'gzip, deflate, br, zstd, *' });
  t.strictSame(
    sites.map((site) => sentTo(site, 'x-key')),
    [['k'], ['k']],
  );
  t.strictSame(sentTo(sites[0], 'accept-encoding'), ['gzip, deflate, br']);
});

t.test("a browser's pasted headers about its connection and its cache are not sent", async (t) => {
  const sites = await serveTwo(t, '127.0.0.1');
  await inList(t, sites, {
    'site.header.Connection': 'close',
    'site.header.If-None-Match': '"a"',
    'site.header.TE': 'trailers',
  });
  t.strictSame(
    ['connection', 'if-none-match', 'te'].map((name) => sentTo(sites[0], name)),
    [['keep-alive'], [undefined], [undefined]],
  );
});

t.test("the default role's file holds no key", async (t) => {
  const config = folder(t, { 'jspider.properties': '', 'sites/default.properties': 'site.header.X-Api-Key=k' });
  await t.rejects(crawl(t, folder(t), { config }), /would go to every other site/);
});

t.test('a URL in Windows-1252 refuses its list', async (t) => {
  for (const line of ['http://127.0.0.1:1/café', 'café.test', '\x93http://127.0.0.1:1/\x94']) {
    const file = `${folder(t, { urls: Buffer.from(`${line}\nhttp://127.0.0.1:1/`, 'latin1') })}/urls`;
    await t.rejects(crawl(t, '', { overrides: { 'jspider.input.file': file } }), /line 1: .* is not in UTF-8/);
  }
});
