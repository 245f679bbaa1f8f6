import { statSync } from 'node:fs';
import { crawl as crawlPages } from 'jspider';
import t from 'tap';
import { crawl, pluginFile, TITLES } from '../../support/crawl.js';
import { folder, links, serve, typed } from '../../support/site.js';

const duplicatesIn = ({ resources }, origin) =>
  Object.fromEntries(
    Object.entries(resources).flatMap(([path, r]) =>
      r.duplicateOf ? [[path, r.duplicateOf.replace(origin, '')]] : [],
    ),
  );

await t.test(
  'one page at several addresses gives its records once, from the same duplicate in any order',
  async (t) => {
    let requests = 0;
    const product = (request, response) =>
      typed(
        'text/html',
        `<link href="/products/spade" rel="canonical"><title>spade</title><script nonce="n${++requests}"></script><img src="/tick?a=b&amp;${1.8e9 + requests}">`,
      )(request, response);
    const same = (html, ...paths) => Object.fromEntries(paths.map((path) => [path, html]));
    const routes = {
      ...same('<title>shop</title>', '/shop', '/shop/index.html', '/Shop/', '/shop/?utm_source=a&gclid=1', '/shop/'),
      ...same(product, '/tools/products/spade', '/products/spade?from=home', '/products/spade'),
      ...same('<title>alike</title>', '/one', '/other', '/one?page=2'),
      '/room?SessID=1': '<title>room 1</title>',
      '/room?SessID=2': '<title>room 2</title>',
      '/case': '<title>lower</title>',
      '/CASE': '<title>UPPER</title>',
      '/list?page=2': '<link rel=canonical href=/list><title>page 2</title>',
      '/list': '<link rel=canonical href=/list><title>page 1</title>',
    };
    const site = await serve(t, { ...routes });
    const options = { plugins: [pluginFile(t, TITLES)], read: ['titles'] };
    const expected = {
      ...same('/shop/', '/shop', '/shop/index.html', '/Shop/', '/shop/?utm_source=a&gclid=1'),
      ...same('/products/spade', '/tools/products/spade', '/products/spade?from=home'),
    };
    const recorded = ({ records }) => records.titles.map(({ url }) => url.replace(site.origin, '')).sort();
    const outDir = folder(t);
    for (const paths of [Object.keys(routes).reverse(), Object.keys(routes)]) {
      site.routes['/'] = links(...paths);
      const result = await crawl(t, site.url, { ...options, outDir, fresh: true });
      t.strictSame(duplicatesIn(result, site.origin), expected);
      t.strictSame(recorded(result), ['/', ...paths.filter((path) => !expected[path])].sort());
    }

    site.routes['/shop/'] = undefined;
    site.routes['/shop'] = '<title>a page of its own</title>';
    const refreshed = await crawl(t, site.url, { ...options, outDir });
    t.strictSame(
      recorded(refreshed).filter((path) => /shop/i.test(path)),
      ['/Shop/', '/shop'],
    );
  },
);

await t.test('duplicates are found despite noise, and pages that differ in their records are none', async (t) => {
  let requests = 0;
  const shop = (name, price = 5) => `<link rel="canonical" href="/${name}"><li data-price="${price}">${name}</li>`;
  const site = await serve(t, (target) => {
    const [, name, query] = /^\/(spade|rake|hoe)(.*)/.exec(target) ?? [];
    if (target === '/') return links(...['spade', 'rake', 'hoe'].flatMap((each) => [`/${each}`, `/${each}?from=home`]));
    if (name === 'hoe') return shop(name, query ? 7 : 5);
    return name && `${shop(name)}<div>Made in 0.0${++requests} seconds</div>`;
  });
  const fields = { item: 'li', 'field.price.select': 'li', 'field.price.attr': 'data-price' };
  const overrides = Object.fromEntries(Object.entries(fields).map(([key, value]) => [`plugin.scraper.${key}`, value]));
  const expected = { '/spade?from=home': '/spade', '/rake?from=home': '/rake' };
  const scraped = await crawl(t, site.url, {
    config: 'scrape',
    overrides: { ...overrides, 'plugin.scraper.follow': 'a' },
  });
  t.strictSame(duplicatesIn(scraped, site.origin), expected);
  t.equal(site.requested().length, 8, 'one page is fetched again');

  const given = [];
  for await (const page of crawlPages(site.url, { overrides: { 'jspider.proxy.use': false } })) {
    if (!page.duplicateOf && !page.url.includes('hoe')) given.push(new URL(page.url).pathname);
  }
  t.strictSame(given.sort(), ['/', '/rake', '/spade']);
});

await t.test('a page that crawl() asks for again, to tell it from another, keeps its stored body', async (t) => {
  const offer = (price) =>
    `<title>Spade</title><h1>Spade</h1><p>Forged by hand.</p><p>Ash handle.</p><p>${price}</p><a href="/spade/">More</a>`;
  const site = await serve(t, { '/': links('/spade'), '/spade': offer('12 euros'), '/spade/': offer('sold') });
  const sizes = {};
  const keeper = {
    name: 'keeper',
    bodies: true,
    async finish({ crawl }) {
      for (const path of ['/spade', '/spade/'])
        sizes[path] = statSync((await crawl.body(new URL(path, site.url).href)).file).size;
    },
  };
  const options = { plugins: [keeper], overrides: { 'jspider.proxy.use': false } };
  for await (const page of crawlPages(site.url, options)) t.equal(page.duplicateOf, null);
  t.equal(site.requested().filter((path) => path === '/spade/').length, 2);
  t.strictSame(sizes, { '/spade': offer('12 euros').length, '/spade/': offer('sold').length });
});
