import t from 'tap';
import { CHECKS } from '../../../build/plugins/audit/checks.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';
import { audit, canonical, NOINDEX, page, sitemap, words } from './audit.js';

const html = (body, headers) => typed('text/html; charset=utf-8', body, headers);
const alternates = (origin, pairs) =>
  Object.entries(pairs)
    .map(([code, href]) => `<link rel="alternate" hreflang="${code}" href="${origin}${href}">`)
    .join('');
const jsonLd = (text) => `<script type="application/ld+json">${text}</script>`;
const SHELL =
  '<!doctype html><html lang="en"><meta name="viewport" content="width=1"><div id="root"></div><script src="/app.js"></script>';

const met = new Set();
const expect = (t, { found }, expected) => {
  for (const check of Object.keys(found)) met.add(check);
  t.strictSame(found, expected);
};

await t.test('each planted fault is found, and nothing else', async (t) => {
  const site = await serve(t, {});
  const pair = alternates(site.origin, { en: '/en', 'de-AT': '/de', 'x-default': '/choose' });
  const linked = {
    '/links': page('links', {
      body: links('/gone', '/sound#nope', '/sound#here', '/loop', '/hop1', '/moved', '/soft'),
    }),
    '/no-title': page('no title', { title: ' ', body: '<svg><title>An icon</title></svg>' }),
    '/to-gone': page('to gone', { head: canonical('/gone2') }),
    '/to-moved': page('to moved', { head: canonical('/moved') }),
    '/to-noindex': page('to noindex', { head: canonical('/noindex') }),
    '/to-file': page('to file', { head: canonical('file:///a.html'), h1: '' }),
    '/conflict': html(page('conflict', { head: canonical('/conflict') }), { link: '</sound>; rel="canonical"' }),
    '/variant': page('sound', { head: canonical('/sound'), h1: '', description: null }),
    '/noindex': page('sound', { head: NOINDEX + canonical('/noindex'), title: null }),
    '/by-header': html(page('by header'), { 'x-robots-tag': 'otherbot: nofollow, googlebot: NOINDEX' }),
    '/en': page('en', { head: pair, text: words('both'), h1: '<h1>Both</h1>' }),
    '/de': page('de', { head: pair, text: words('both'), h1: '<h1>Both</h1>' }),
    '/one-way': page('one way', { head: alternates(site.origin, { en: '/one-way', de: '/de' }) }),
    '/bad-code': page('bad code', { head: alternates(site.origin, { 'en-UK': '/bad-code' }) }),
    '/bad-target': page('bad target', { head: alternates(site.origin, { en: '/bad-target', fr: '/gone3' }) }),
    '/json': page('json', { head: jsonLd('{"a": 1,}') }),
    '/product': page('product', { head: jsonLd('{"@type": "Product", "name": "Hoe"}') }),
    '/outline': page('outline', { body: '<h3 id="a">A</h3><p id="a"><a href="/sound">Click here!</a>' }),
    '/levels': page('levels', { body: '<h2 aria-level="4">A</h2>' }),
    '/same-a': page('same a', { title: 'T'.repeat(30), description: 'D'.repeat(155) }),
    '/same-b': page('same b', { title: 'T'.repeat(30), description: 'D'.repeat(155) }),
    '/bare': page('bare', { description: null, h1: '<h1> </h1>', lang: '', viewport: '' }),
    '/copy-a': page('copy a', { h1: '<h1>Copy</h1>', text: words('copy'), body: 'One footer' }),
    '/copy-b': page('copy b', { h1: '<h1>Copy</h1>', text: words('copy'), body: 'Another' }),
    '/near-a': page('near a', { text: `${words('near', 400)} ${words('a', 10)}` }),
    '/near-b': page('near b', { text: `${words('near', 400)} ${words('b', 10)}` }),
    '/far': page('far', { text: `${words('near', 300)} ${words('c', 110)}` }),
    '/images': page('images', { body: '<img src="/heavy.png"><a href="/sound"><i class="icon"></i></a>' }),
    '/long': page('long', {
      title: 'é'.repeat(61),
      description: 'Short',
      h1: '<h1>A</h1><h1>B</h1>',
      text: words('l', 197),
    }),
    '/deep1': page('deep1', { body: links('/deep2') }),
    '/sound': html(
      page('sound', {
        head: `${canonical('/sound#top')}${jsonLd('[{"a": "<b>"}]')}<meta name="otherbot" content="noindex">
          <meta name="robots" content="max-image-preview:none">`,
        h1: '<h1 id="here"><img src="/light.png" alt="Logo"></h1><template><h1>Later</h1></template>',
        body: `<img src="/light.png" alt=""><img src="/light.png" width="1" height="1"><a href="/" aria-label="Home"></a>
          <a href="/"><svg><title>Home</title></svg></a><a href="/"><img src="/light.png" alt="Home"></a>
          <a href="/en" aria-hidden="true"></a><a href="/de"><em><a href="/de">nested</a></em></a><a name="old"></a>
          ${links('mailto:a@example.org', '/sound?utm_source=mail', '/refresh', '/closed')}`,
      }),
      { link: '</sound>; rel=canonical', 'x-robots-tag': 'otherbot: noindex' },
    ),
    '/chinese': page('chinese', { text: '天地玄黄宇宙洪荒'.repeat(30) }),
    '/unlisted': page('unlisted'),
  };
  const unlinked = {
    '/deep2': page('deep2', { body: links('/deep3') }),
    '/deep3': page('deep3', { body: links('/deep4') }),
    '/deep4': page('deep4', { body: links('/deep5') }),
    '/deep5': page('deep5'),
    '/orphan': page('orphan', { head: canonical('/orphan'), body: links('/orphan') }),
  };
  Object.assign(site.routes, {
    ...linked,
    ...unlinked,
    '/': page('home', { body: links(...Object.keys(linked)) }),
    '/sound?utm_source=mail': linked['/sound'],
    '/loop': redirect('/loop2'),
    '/loop2': redirect('/loop'),
    '/hop1': redirect('/hop2'),
    '/hop2': redirect('/hop3'),
    '/hop3': redirect('/sound'),
    '/moved': answer(301, { location: '/sound' }),
    '/choose': redirect('/en'),
    '/refresh': '<meta http-equiv="refresh" content="0; url=/sound">',
    '/soft': '<title>Page not found | Shop</title>',
    '/heavy.png': typed('image/png', Buffer.alloc(100 * 1024 + 1)),
    '/light.png': typed('image/png', Buffer.alloc(100 * 1024)),
  });
  const unlisted = /unlisted|^\/to-(gone|moved|noindex)|by-header/;
  const listed = ['/', '/moved', '/gone4', '/closed', ...Object.keys({ ...linked, ...unlinked })];
  site.routes['/robots.txt'] = typed('text/plain', `User-agent: *\nDisallow: /closed\nSitemap: ${site.url}map.xml`);
  site.routes['/map.xml'] = typed(
    'application/xml',
    sitemap(
      site.origin,
      listed.filter((path) => !unlisted.test(path)),
    ),
  );

  const result = await audit(t, site.url);
  expect(t, result, {
    'link-broken': ['/gone', '/sound#nope'],
    'redirect-loop': ['/loop'],
    'title-missing': ['/no-title'],
    'canonical-broken': ['/to-file', '/to-gone', '/to-moved', '/to-noindex'],
    'canonical-conflict': ['/conflict'],
    'sitemap-unindexable': ['/closed', '/gone4', '/moved', '/noindex', '/variant'],
    'hreflang-no-return': ['/one-way'],
    'hreflang-invalid': ['/bad-code', '/bad-target'],
    'jsonld-invalid': ['/json'],
    'jsonld-incomplete': ['/product'],
    'redirect-chain': ['/hop1'],
    'link-to-redirect': ['/links', '/links'],
    'title-duplicate': ['/same-a', '/same-b'],
    'description-duplicate': ['/same-a', '/same-b'],
    'description-missing': ['/bare'],
    'content-duplicate': ['/copy-a', '/copy-b'],
    'content-near-duplicate': ['/near-a', '/near-b'],
    orphan: ['/orphan'],
    'sitemap-missing': ['/unlisted'],
    'h1-missing': ['/bare', '/to-file'],
    'image-no-alt': ['/images'],
    'lang-missing': ['/bare'],
    'viewport-missing': ['/bare'],
    'link-no-text': ['/images'],
    'id-duplicate': ['/outline'],
    'soft-404': ['/soft'],
    noindex: ['/by-header', '/noindex'],
    'h1-multiple': ['/long'],
    'heading-skipped': ['/levels', '/outline'],
    'link-vague-text': ['/outline'],
    'title-length': ['/long'],
    'description-length': ['/long'],
    'content-thin': ['/long'],
    depth: ['/deep5'],
    'image-heavy': ['/heavy.png'],
  });
  t.strictSame(result.failures, ['The audit failed on 18 findings.']);
  const [gone] = result.records.audit;
  t.strictSame(Object.keys(gone).slice(0, 4), ['check', 'severity', 'url', 'detail']);
  t.match(gone, { detail: /404.*\/links/, referrers: [{ url: `${site.url}links`, line: 4, text: 'link' }] });

  const { size, timeMs, ...same } = result.pages['/same-a'];
  t.strictSame(same, {
    url: `${site.url}same-a`,
    status: 200,
    finalUrl: `${site.url}same-a`,
    title: 'T'.repeat(30),
    description: 'D'.repeat(155),
    h1: 'same a',
    canonical: null,
    indexable: true,
    words: 222,
    inlinks: 1,
    depth: 1,
  });
  t.equal(size, linked['/same-a'].length);
  t.match(result.pages['/hop1'], { status: 302, finalUrl: `${site.url}sound`, title: /sound/, indexable: false });
  t.match(result.pages['/gone'], { status: 404, indexable: false, inlinks: 1, depth: 2 });
  t.strictSame([result.pages['/orphan'].depth, result.pages['/variant'].indexable], [null, false]);
  t.notOk(result.pages['/heavy.png'] ?? result.pages['/map.xml']);
});

await t.test('a build folder is audited at its public address, by file and line', async (t) => {
  const site = folder(t, {
    'index.html': page('home', {
      head: '<link rel="stylesheet" href="a.css">',
      body: `${links('about', 'about.html', 'index.html', 'http://localhost:3000/', 'http://other.invalid/')}
        <img alt="" src="http://cdn.invalid/a.png"><form action="http://docs.example.org/find"></form>`,
    }),
    'about.html': page('about', { head: canonical('https://docs.example.org/about') }),
    'upgraded.html': page('upgraded', {
      head: '<meta http-equiv="Content-Security-Policy" content="upgrade-insecure-requests">',
      body: '<img alt="" src="http://cdn.invalid/a.png">',
      h1: '',
    }),
    'a.css': 'p { background: url(http://cdn.invalid/b.png) }',
  });
  const result = await audit(t, site, {}, { as: 'https://docs.example.org/', overrides: { 'site.assets': 'false' } });
  expect(t, result, {
    'mixed-content': ['/', '/', '/a.css'],
    'link-to-localhost': ['/'],
    'h1-missing': ['/upgraded.html'],
  });
  t.match(result.records.audit.at(-2), { file: /index\.html$/, line: 7, target: 'http://localhost:3000/' });
});

await t.test('a site that answers 200 to everything, a shell, and a slow page', async (t) => {
  const routes = {
    '/robots.txt': answer(404),
    '/': page('home', { body: links('/nowhere', '/app', '/slow') }),
    '/app': SHELL,
    '/app.js': typed('text/javascript', ''),
    '/slow': (request, response) => setTimeout(() => html(page('slow'))(request, response), 400),
  };
  const site = await serve(t, (target) => routes[target] ?? `<title>Sorry</title>We have no ${target}.`);
  const { found, records, pages } = await audit(t, site.url, { 'time.max': 390 });
  t.ok(found.slow.includes('/slow'));
  expect(t, { found: { ...found, slow: [] } }, { 'soft-404': ['/nowhere'], 'needs-javascript': ['/app'], slow: [] });
  t.match(records['audit.checks'].find(({ check }) => check === 'orphan').skipped, /--render/);
  t.strictSame(Object.keys(pages), ['/', '/app', '/nowhere', '/slow']);
});

t.strictSame(
  [...met].sort(),
  CHECKS.filter((check) => check !== 'script-error').sort(),
  'every check that needs no browser has been seen to find something',
);
