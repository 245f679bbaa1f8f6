import t from 'tap';
import { raw } from '../../spiders/fetching.js';
import { freePort } from '../../support/port.js';
import { seeded } from '../../support/random.js';
import { answer, links, redirect, serve, typed } from '../../support/site.js';
import { check } from './check.js';

const PAGES = 30;
const REFUSALS = [400, 401, 402, 403, 406, 412, 418, 429, 441, 503, 520, 999];
const TARGET = '<h1 id="intro">x</h1><a name="old"></a><p id="café"><p id="a b"><p id="100%25"><input name="field">';

async function otherSite(t) {
  const statuses = [...REFUSALS, 404, 410, 500].map((status) => [`/${status}`, answer(status)]);
  const routes = {
    ...Object.fromEntries(statuses),
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /closed'),
    '/page': `<p id="there"><p id="user-content-readme">${links('/onward')}<img src="/onward.png">`,
    '/scripts': `${links('/')}<p id="there">${'word '.repeat(60_000)}<SCRIPT src="/app.js"></script>`,
    '/data': `${links('/')}<script type="application/ld+json">{}</script>`,
    '/garbage': raw('HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nContent-Type: text/html\r\n\r\nxyz\r\n'),
    '/moved': redirect('/page'),
    '/by-redirect': answer(404),
    '/no-head': (request, response) => answer(request.method === 'GET' ? 200 : 404)(request, response),
    '/challenge': '<title>Just a moment...</title>',
    '/robot-test': '<title>Are you a robot?</title>',
    '/waf': answer(202, { 'x-amzn-waf-action': 'challenge', 'content-type': 'text/html' }, '<p>wait'),
    '/silent': () => undefined,
  };
  return serve(t, routes, { address: '127.0.0.2' });
}

/** Each is `[href, verdict, reason]`; a sound link has only the first. */
function plants(other, dead) {
  const broken = (href, reason) => [href, 'broken', reason];
  const unverifiable = (href, reason) => [href, 'unverifiable', reason];
  const sound = [
    ...['', '#', '#intro', '#old', '#café', '#caf%C3%A9', '#a%20b', '#100%25', '#top', '#TOP'].map(
      (f) => `/target${f}`,
    ),
    ...['/target#:~:text=x', '/target#intro:~:text=x', '/moved#intro', '/to-anchor#gone', '/stub#intro'],
    ...['/file.pdf#page=3', '/nofollow', 'mailto:a@example.org', 'tel:123', 'javascript:void(0)'],
    ...['/page', '/page#there', '/page#readme', '/moved#there', '/no-head'].map((path) => other + path),
    ...[`${other}/scripts#there`, '/cdn-cgi/l/email-protection#107150', `${other}/cdn-cgi/l/email-protection`],
  ];
  return [
    ...sound.map((href) => [href]),
    broken('/missing', /^HTTP 404/),
    broken('/blog/cdn-cgi/x', /^HTTP 404/),
    broken('/bad-request', /^HTTP 400/),
    broken('/to-malformed', /^redirect to a malformed URL/),
    broken('/scripts#nope', /"nope"$/),
    broken(`${other}/data#nope`, /"nope"$/),
    broken('/error', /^HTTP 500/),
    broken('/secret', /^HTTP 403/),
    broken('/target#nope', /no id or anchor named "nope"/),
    broken('/target#Intro', /"Intro"/),
    broken('/target#field', /"field"/),
    broken('/target#nope:~:text=x', /"nope"/),
    broken('/moved#nope', /"nope", after a redirect to .*\/target$/),
    broken('/to-no-anchor', /"lost"/),
    broken('/stub#nope', /"nope"/),
    broken('/to-missing', /^HTTP 404.*after a redirect/),
    broken('/loop-a', /^redirect loop$/),
    broken('/loop-b', /^redirect loop$/),
    broken('/away', /^HTTP 404.*by-redirect$/),
    broken('http://[bad', /^malformed URL$/),
    ...[404, 410, 500].map((status) => broken(`${other}/${status}`, new RegExp(`^HTTP ${status}`))),
    broken(`${other}/page#nope`, /"nope"/),
    broken(`${dead}/x`, /^connection refused/),
    ...REFUSALS.map((status) => unverifiable(`${other}/${status}`, new RegExp(`^HTTP ${status}`))),
    unverifiable(`${other}/challenge`, /challenge of Cloudflare/),
    unverifiable(`${other}/robot-test`, /challenge of a bot filter/),
    unverifiable(`${other}/waf`, /challenge of AWS WAF/),
    unverifiable(`${other}/scripts#comment-7`, /"comment-7", unless a script adds it/),
    unverifiable(`${other}/garbage`, /chunk/i),
    unverifiable('/garbage', /Content-Length/i),
    unverifiable('/to-access', /provider's own page/),
    unverifiable(`${other}/silent`, /site\.timeout/),
    unverifiable(`${other}/closed`, /robots\.txt/),
    unverifiable(`${other}/page#L10-L12`, /script/),
    unverifiable('/private', /robots\.txt/),
    unverifiable('/target#/route', /script/),
    unverifiable('/target#!route', /script/),
    unverifiable('/app#part', /script/),
  ];
}

const FIXED = {
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /private'),
  '/target': TARGET,
  '/moved': redirect('/target'),
  '/to-anchor': redirect('/target#intro'),
  '/to-no-anchor': redirect('/target#lost'),
  '/to-missing': redirect('/missing-too'),
  '/stub': '<meta http-equiv="refresh" content="0; url=/target">',
  '/loop-a': redirect('/loop-b'),
  '/loop-b': redirect('/loop-a'),
  '/to-malformed': redirect('http://[bad'),
  '/to-access': redirect('/cdn-cgi/access/login'),
  '/garbage': raw('HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab'),
  '/scripts': `${links('/')}<script></script>`,
  '/bad-request': answer(400),
  '/error': answer(500),
  '/secret': answer(403),
  '/file.pdf': typed('application/pdf', '%PDF-'),
  '/app': '<div id="root"></div><script>render()</script>',
  '/nofollow': `<meta name="robots" content="nofollow">${links('/behind-nofollow')}`,
  '/behind-nofollow': links('/target'),
};

for (const seed of [1, 2]) {
  await t.test(`a site with planted faults gives exactly those findings (seed ${seed})`, async (t) => {
    const random = seeded(seed);
    const other = await otherSite(t);
    const site = await serve(t, { ...FIXED, '/away': redirect(`${other.origin}/by-redirect`) });
    const paths = Array.from({ length: PAGES }, (_, page) => (page === 0 ? '/' : `/p${page}`));
    const lines = paths.map(() => ['<!doctype html>']);
    for (let page = 1; page < PAGES; page++) lines[random.below(page)].push(links(paths[page]));

    const expected = new Map();
    for (const [index, [href, verdict, reason]] of plants(
      other.origin,
      `http://127.0.0.3:${await freePort()}`,
    ).entries()) {
      const referrers = Array.from({ length: 1 + random.below(3) }, () => {
        const page = random.below(PAGES);
        const line = lines[page].push(`<a href="${href}">plant <b>${index}</b></a>`);
        return `${site.origin}${paths[page]}:${line} plant ${index}`;
      });
      if (verdict) expected.set(href.startsWith('/') ? site.origin + href : href, { verdict, reason, referrers });
    }
    for (const [page, path] of paths.entries()) {
      const serveIt = typed('text/html; charset=utf-8', lines[page].join('\n'));
      site.routes[path] = (...exchange) => setTimeout(serveIt, random.below(15), ...exchange);
    }

    const { findings, failures } = await check(t, site.url, {}, { overrides: { 'site.timeout': 1000 }, hasGaps: true });
    t.strictSame(findings.map(({ url }) => url).sort(), [...expected.keys()].sort());
    for (const { url, verdict, reason, referrers } of findings) {
      const places = referrers.map((referrer) => `${referrer.url}:${referrer.line} ${referrer.text}`);
      t.strictSame([verdict, places.sort()], [expected.get(url)?.verdict, expected.get(url)?.referrers.sort()], url);
      t.match(reason, expected.get(url)?.reason);
    }
    t.strictSame(Object.keys(findings[0]), ['url', 'verdict', 'status', 'reason', 'new', 'referrers']);
    t.match(failures, [/failed on 25 URLs/]);

    // An answer that the strict parser refuses is asked for again, for the lenient one.
    const asked = other.requested().filter((target) => target !== '/garbage');
    t.strictSame(asked, [...new Set(asked)], 'the other site is asked once for each URL');
    t.notOk(
      asked.some((target) => /onward|closed/.test(target)),
      'and is neither crawled nor asked for what it forbids',
    );
  });
}

await t.test('assets, style sheets and sitemaps are checked too', async (t) => {
  const site = await serve(t, {});
  Object.assign(site.routes, {
    '/robots.txt': typed('text/plain', `Sitemap: ${site.origin}/map.xml`),
    '/map.xml': typed('application/xml', `<urlset><url><loc>${site.origin}/unlisted</loc></url></urlset>`),
    '/': '<link rel="stylesheet" href="a.css">\n<img src="gone.png" alt="A logo">\n<a href="#self">here</a>',
    '/a.css': typed('text/css', '\n\nb { background: url(gone.png) }'),
  });
  const { findings } = await check(t, site.url);
  t.strictSame(
    findings.map(({ url, referrers }) => [url, referrers]),
    [
      [`${site.url}#self`, [{ url: site.url, line: 3, text: 'here' }]],
      [
        `${site.url}gone.png`,
        [
          { url: site.url, line: 2, text: 'A logo' },
          { url: `${site.url}a.css`, line: 3, text: '' },
        ],
      ],
      [`${site.url}unlisted`, [{ url: `${site.url}map.xml`, line: null, text: '' }]],
    ],
  );
});
