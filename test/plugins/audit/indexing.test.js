import { gzipSync } from 'node:zlib';
import t from 'tap';
import { RESOURCE } from '../../../build/src/app/report/client/data.js';
import { gathered } from '../../app/report/reader.js';
import { needsBrowser } from '../../support/browser.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';
import { audit, canonical, NOINDEX, page, sitemap, words } from './audit.js';

const site = await serve(t, {});
const { origin } = site;
const link = (code, href, tag = 'link') => `<${tag} rel="alternate" hreflang="${code}" href="${href}"/>`;
const jsonLd = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
const PIXEL = '<noscript><img width="1" height="1" src="data:,"></noscript>';
const editor = (name) =>
  `<!doctype html><title>Editing</title>${NOINDEX}<nav><a href="/">Home</a></nav><h1>Editing</h1>
  <form><textarea>${words(name)}</textarea><button>Save</button></form>${links(`/${name}`)}`;
const article = (name, head = '') => page(name, { head, body: links(`/${name}?action=edit`) });

const linked = {
  '/ended': page('ended', { head: `<img alt="" src="data:,">${canonical('/one')}` }),
  '/pixel': page('pixel', { head: PIXEL + canonical('/one') }),
  '/caf%C3%A9': page('cafe', { head: canonical('/caf%c3%a9') }),
  '/loop-a': page('loop a', { head: canonical('/loop-b') }),
  '/loop-b': page('loop b', { head: canonical('/loop-a') }),
  '/chain': page('chain', { head: canonical('/pixel') }),
  '/relative': page('relative', { head: link('en', '/relative') }),
  '/selfless': page('selfless', { head: link('de', 'https://other.invalid/') }),
  '/en': page('en'),
  '/de': page('de'),
  '/fr': page('fr'),
  '/headers': (_, response) => {
    response.writeHead(200, [
      'content-type',
      'text/html',
      'x-robots-tag',
      'otherbot: nofollow',
      'x-robots-tag',
      'noindex',
    ]);
    response.end(page('headers'));
  },
  '/one': article('one'),
  '/two': article('two'),
  '/data': page('data', {
    head:
      jsonLd({
        '@graph': [
          { '@type': 'Product', '@id': '#hoe', name: 'Hoe', offers: { '@id': '#offer' } },
          { '@type': 'Offer', '@id': '#offer', price: 0 },
          { '@type': 'Review', itemReviewed: { '@type': 'Product', name: 'Spade' } },
          { '@type': ['MusicEvent'], name: 'Fair', startDate: '' },
        ],
      }) + jsonLd({ '@type': 'Product', '@id': '#hoe', aggregateRating: { ratingValue: 4 } }),
    body: '<a href="/one" aria-label="More on hoes">More</a><a href="/two"><code>this</code></a><h4 hidden>Later</h4><dialog><h1>Sure?</h1><h5>Yes</h5></dialog><p role=heading>Two<h3>Three</h3><h6 aria-level=4>Four</h6>',
  }),
};
const unlinked = {
  '/lonely': article('lonely', '<link rel="shortlink" href="/?p=7">'),
  '/island-a': page('island a', { body: links('/island-b') }),
  '/island-b': page('island b', { body: links('/island-a') }),
};
const versions = { '/en': ['en', 'de', 'fr'], '/de': ['en', 'de'], '/fr': ['fr'] };
const entries = ['/', ...Object.keys({ ...linked, ...unlinked })]
  .filter((path) => !/pixel|loop|chain|headers/.test(path))
  .map((path) => {
    const alternates = (versions[path] ?? []).map((code) => link(code, `${origin}/${code}`, 'xhtml:link'));
    return `<url>${alternates.join('')}<loc>${origin}${path}</loc></url>`;
  });
Object.assign(site.routes, linked, unlinked, {
  '/': page('home', { body: links(...Object.keys(linked)) }),
  '/caf%c3%a9': linked['/caf%C3%A9'],
  '/?p=7': redirect('/lonely'),
  '/robots.txt': typed('text/plain', `Sitemap: ${origin}/map.xml.gz`),
  '/map.xml.gz': typed('application/gzip', gzipSync(`<urlset>${entries.join('')}</urlset>`)),
  ...Object.fromEntries(['one', 'two', 'lonely'].map((name) => [`/${name}?action=edit`, editor(name)])),
});

const { records, pages, short } = await audit(t, site.url);
const told = records.audit.map(({ check, url, detail }) => `${check} ${short(url)}: ${detail.replaceAll(origin, '')}`);
t.strictSame(told.sort(), [
  'canonical-broken /chain: the canonical /pixel has the canonical /one',
  'canonical-broken /ended: the canonical stands in the body, or after an element that ends the head, and is ignored',
  'canonical-broken /loop-a: the canonical /loop-b leads back to this page by its own canonical',
  'canonical-broken /loop-b: the canonical /loop-a leads back to this page by its own canonical',
  'hreflang-invalid /relative: the address for "en" does not begin with http or https',
  'hreflang-invalid /selfless: no hreflang link names the page itself',
  'hreflang-no-return /en: the page for "fr", /fr, does not point back',
  'jsonld-incomplete /data: the MusicEvent has no location',
  'jsonld-incomplete /data: the MusicEvent has no startDate',
  "jsonld-incomplete /data: the Product's aggregateRating has no ratingCount or reviewCount",
  'noindex /headers: the X-Robots-Tag header says noindex',
  'orphan /island-a: is listed in /map.xml.gz, but no links lead to it from the start',
  'orphan /island-b: is listed in /map.xml.gz, but no links lead to it from the start',
  'orphan /lonely: is listed in /map.xml.gz, but no links lead to it from the start',
]);
t.strictSame([pages['/ended'].indexable, pages['/pixel'].indexable], [true, false]);
t.ok(pages['/one?action=edit'], 'a view has its row, and no findings of its own');

await t.test(
  "a script's error is a finding, also on a page that gains nothing by its scripts",
  needsBrowser,
  async (t) => {
    const sound = `navigator.serviceWorker.register('/sw.js').then((one) => one.scope);
      new FontFace('F', 'url(/f.woff2)').load().then(() => {});`;
    const { url } = await serve(t, {
      '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /api'),
      '/': page('home', { body: `${links('cart')}<script>${sound} startMenu()</script>` }),
      '/cart': page('cart', { body: `<script>fetch('/api/cart').then((answer) => answer.json())</script>` }),
    });
    const { records } = await audit(t, url, {}, { overrides: { 'site.render': 'always' } });
    t.equal(records.audit.length, 1);
    t.match(records.audit, [{ check: 'script-error', detail: 'a script failed: startMenu is not defined' }]);
  },
);

await t.test("a folder's sitemaps count under its public address, and list only their own pages", async (t) => {
  const home = 'https://garden.example';
  const translated = `<url><loc>${home}/de.html</loc>${link('en', `${home}/lonely.html`, 'xhtml:link')}</url>`;
  const built = folder(t, {
    'index.html': page('home', { body: links('de.html') }),
    'de.html': page('de'),
    'lonely.html': page('lonely'),
    'sitemap.xml': `<sitemapindex>${['de', 'en'].map((code) => `<sitemap><loc>${home}/${code}.xml</loc></sitemap>`).join('')}</sitemapindex>`,
    'de.xml': `<urlset>${translated}</urlset>`,
    'en.xml': sitemap(home, ['/', '/lonely.html']),
  });
  const outDir = folder(t);
  const { records } = await audit(t, built, {}, { as: `${home}/`, outDir });
  const rows = (await gathered(outDir)).data.resources;
  t.equal(rows.find(([url]) => url === '/lonely.html')[RESOURCE.linksIn], 0, 'nor does the report count them as links');
  t.strictSame(
    records.audit.filter(({ check }) => check === 'orphan').map(({ url, detail }) => `${url} ${detail}`),
    [`${home}/lonely.html is listed in ${home}/en.xml, but no page links to it`],
  );
  t.match((await audit(t, built)).logged.join(), /Not checked: .*orphan.* --as /);
});

await t.test('the list of files that stands in for a missing index page is not audited', async (t) => {
  const { found, pages } = await audit(t, folder(t, { 'start.html': page('start').replace('href="/"', 'href="#"') }));
  t.strictSame([found, Object.keys(pages).includes('/start.html')], [{}, true]);
});
