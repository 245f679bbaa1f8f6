import t from 'tap';
import { withoutSessionId } from '../../../build/src/model/url/sessionIds.js';
import { crawl, pluginFile, TITLES } from '../../support/crawl.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';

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
      ...Object.fromEntries(
        ['a1', 'b2'].map((id) => [`/talk?s=${id.repeat(16)}`, `<title>talk</title>${links(`?s=${id.repeat(16)}`)}`]),
      ),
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
      [`/talk?s=${'b2'.repeat(16)}`]: `/talk?s=${'a1'.repeat(16)}`,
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

await t.test('session ids do not multiply pages', async (t) => {
  let sessions = 0;
  const site = await serve(t, (target) => {
    const id = String(++sessions).padStart(32, 'a');
    const folder = `/(S(${id.slice(8)}))`;
    if (target === '/robots.txt') return undefined;
    if (target === '/insists') return redirect(`${folder}/insists`);
    return links(
      `/a;jsessionid=${id}.node1`,
      `/b?PHPSESSID=${id}`,
      `/c?t=1&amp;sid=${id}&amp;p=2`,
      `/d?Session_Id=${id}#top`,
      `${folder}/insists`,
      '/story?sid=7',
    );
  });
  await crawl(t, site.url);
  t.strictSame(
    site.requested().map((target) => target.replace(/\(S.*\)/, '(S)')),
    ['/', '/(S)/insists', '/a', '/b', '/c?t=1&p=2', '/d', '/insists', '/story?sid=7'],
  );
  t.equal(withoutSessionId('http://a.test/x?CFID=1&CFTOKEN=12345678&q=#f'), 'http://a.test/x?q=#f');
});
