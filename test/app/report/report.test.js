import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { stepsOf } from '../../../build/src/app/report/steps.js';
import { check } from '../../plugins/linkcheck/check.js';
import { needsBrowser } from '../../support/browser.js';
import { jspider } from '../../support/cli.js';
import { clusterOn, slowSite, withServers } from '../../support/cluster.js';
import { crawl } from '../../support/crawl.js';
import { pathOf, storeLargeCrawl } from '../../support/largeCrawl.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';
import { openReader, reportOf } from './reader.js';

const MARKUP = '</script><img src=x onerror=alert(1)><!--';
const DEEP = '/a-folder-with-a-long-name/and-another-within-it/';

const other = await serve(t, { '/up': 'up', '/busy': answer(403) }, { address: '127.0.0.2' });
const site = await serve(t, {
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /private'),
  '/': `${links('/docs/a', '/one', '/loop', '/private', '/big.txt')}\n<a href="/docs/gone">${MARKUP.replaceAll('<', '&lt;')}</a>`,
  '/docs/a': (...exchange) =>
    setTimeout(
      typed('text/html; charset=utf-8', links('/docs/gone', 'https://[', '/café', `${DEEP}page#none`)),
      400,
      ...exchange,
    ),
  '/caf%C3%A9': links('/', `${other.url}up`, `${other.url}down`, `${other.url}busy`),
  [`${DEEP}page`]: 'deep',
  '/one': redirect('/two'),
  '/two': redirect('/docs/a'),
  '/loop': redirect('/loop'),
  '/big.txt': typed('text/plain', 'x'.repeat(50_000), { 'content-length': 50_000 }),
});

await t.test('never overwrites a report.html that it did not write', async (t) => {
  const { outDir } = await crawl(t, `${site.url}big.txt`, { outDir: folder(t, { 'report.html': 'mine' }) });
  t.match(await jspider(['report', '--out', outDir]), { code: 2, stderr: /jspider did not write it/ });
  t.equal(readFileSync(join(outDir, 'report.html'), 'utf8'), 'mine');
});

await t.test('works while a crawl runs, replaces its own file, and goes with --fresh', async (t) => {
  const outDir = folder(t);
  const { url, routes } = await serve(t, { '/': links('/slow') });
  await reportOf(await crawl(t, url, { outDir }));
  let during;
  routes['/slow'] = (_request, response) => {
    during = jspider(['report', '--out', outDir]).finally(() => response.end());
  };
  await crawl(t, url, { outDir });
  const file = (await during).stdout.trim();
  t.match(readFileSync(file, 'utf8'), /Run 2 is unfinished.*still running.*No samples were stored/s);
  routes['/slow'] = 'quick';
  await crawl(t, url, { outDir, fresh: true });
  t.notOk(existsSync(file));
});

await t.test('a steady pace is charted as steady', async (t) => {
  for (const [gapMs, sampleMs, requests] of [
    [1000, 110, 12],
    [1000, 3200, 900],
    [5000, 200, 15],
    [250, 100, 60],
  ]) {
    const madeBy = (ms) => Math.min(requests, Math.ceil(ms / gapMs));
    const timeline = [];
    for (let atMs = sampleMs; madeBy(atMs - sampleMs) < requests; atMs += sampleMs) {
      timeline.push({ atMs, requests: madeBy(atMs) - madeBy(atMs - sampleMs), bytes: 0, spiders: 0, thinkers: 0 });
    }
    const steps = stepsOf(timeline);
    const shares = steps.map((step) => (step.requests * gapMs) / (step.atMs - step.fromMs));
    t.ok(steps.length > 1 && shares.every((share) => share > 0.85 && share < 1.25), `every ${gapMs} ms`, { shares });
  }
});

await t.test('in a browser', needsBrowser, async (t) => {
  const { page, troubles, texts, rows, open, follow, filtered, panelShows } = await openReader(t);
  const checked = await reportOf(await check(t, site.url));

  await t.test('a link check shows every section, and crawled text as text', async (t) => {
    await open(checked);
    t.match(await texts('.tile'), ['5 broken', '2 unverifiable', /URLs/]);
    t.match(await texts('#mend .check'), [
      /^3 Broken links /,
      /^1 Missing anchors /,
      /^1 Broken external links /,
      /^2 Unverifiable /,
    ]);
    t.equal(
      (await rows('findings'))[0],
      `broken Broken links /docs/gone HTTP 404 Not Found /:6 “${MARKUP}” /docs/a:1 “link”`,
    );
    t.equal(await page.locator('img').count(), 0);
    t.strictSame(await rows('redirects'), ['/one → /two → /docs/a 2 200', '/loop → /loop 1 failed: loop']);
    t.match(await rows('left-out'), [/^\/private robots\.txt forbids it .* \/$/]);
    t.match(await texts('#slowest .entry'), [/^\/docs\/a /]);
    t.match(await texts('#largest .entry'), ['/big.txt 50 kB']);
    t.match(await texts('#types .bar'), ['text/html 5', 'text/plain 1']);
    t.equal(await page.locator('#pace path').count(), 3);
    t.match(await texts('#pace .notice'), [/held the crawl back/]);
    await page.click('#statuses .bar:has-text("302")');
    t.strictSame((await texts('#resources tbody td:first-child')).sort(), ['/one', '/two']);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    t.not(await background(), light);
  });

  await t.test('the keyboard leads from a check to a page, to its links, and back', async (t) => {
    await page.focus('#mend .check:has-text("external")');
    await page.keyboard.press('Enter');
    await panelShows('Broken external links');
    t.strictSame(await rows('its-findings'), [`${other.url}down HTTP 404 Not Found /café:3 “link”`]);
    await page.focus('#its-pages td a');
    await page.keyboard.press('Enter');
    await panelShows('/café');
    t.strictSame(await rows('links-in'), ['/docs/a 200 link']);
    t.match((await rows('links-out')).slice(0, 2), [/down HTTP 404/, /busy HTTP 403/], 'failures first');
    t.equal((await rows('links-out')).length, 4);
    t.equal((await rows('its-findings')).length, 2);
    await follow(`#links-out a:text("${other.url}up")`, `${other.url}up`);
    t.equal(await page.getAttribute('#panel a[target]', 'href'), `${other.url}up`);
    await page.goBack();
    await panelShows('/café');
    await page.keyboard.press('Escape');
    t.match(await texts(':focus'), [/Broken external links/]);
    await page.waitForURL(/#report$/);
    await page.keyboard.press('Enter');
    await panelShows('Broken external links');
    await page.click('#panel-close');
  });

  await t.test('a filter finds what is displayed', async (t) => {
    for (const query of ['café', 'CAFE\u0301', 'caf%C3%A9', '"/café"', `${site.url}café`, `"${site.url}caf%c3%a9"`]) {
      t.strictSame(await filtered('resources', query), ['/café'], query);
    }
    t.strictSame(await filtered('resources', '"/"'), ['/']);
    t.strictSame(await filtered('resources', '50 kB'), ['/big.txt']);
    for (const query of ['docs/a:4', '/docs/a:4 “link”', '"none"', 'anchor named "none"', '"anchor named"']) {
      t.match((await filtered('findings', query, 2)).join('|'), /^[^|]*page#none[^|]*$/, query);
    }
    for (const row of await filtered('findings', '').then(() => rows('findings'))) {
      t.equal((await filtered('findings', row)).length, 1, row);
    }
    t.strictSame(await filtered('findings', 'nowhere'), []);
  });

  await t.test('the failures in Folders add up, with loops and other sites', async (t) => {
    t.match(await texts('#totals'), [/ 4 failed/]);
    t.match(await texts('#folders > details > summary'), [/^\/ 2 failed/, /^Other sites 2 failed/]);
    await page.click('#folders summary:has-text("docs/")');
    await page.waitForSelector('#folders details details .entry a');
    t.match(await texts('#folders details details[open] .entry'), [/^docs\/ 1 failed 2 /, /^gone 404/, /^a /]);
  });

  await t.test('at 390 px nothing scrolls sideways, and all text can be read', async (t) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await open(checked);
    await page.click('#folders summary:has-text("a-folder")');
    await page.waitForSelector('#folders summary:has-text("and-another")');
    await follow('#mend .check', 'Broken links');
    const faults = await page.evaluate(() =>
      [...document.querySelectorAll('body :not(svg *)')]
        .filter((element) => {
          const { right, height } = element.getBoundingClientRect();
          const isTiny = Number.parseFloat(getComputedStyle(element).fontSize) < 12;
          return right > 390 || isTiny || (element.matches('#folders .name') && height > 45);
        })
        .map((element) => element.outerHTML.slice(0, 80)),
    );
    t.strictSame(faults, []);
    t.equal(await page.locator('svg text').count(), 0, 'no label shrinks with its chart');
    await page.setViewportSize({ width: 1280, height: 800 });
  });

  await t.test("an audit shows a template's fault once, a page's facts, and what it could not check", async (t) => {
    const pageOf = (name, body = '') =>
      `<html lang=en><title>${name}</title><meta name=description content="About ${name}"><h1>${name}</h1>${body}<img src=/logo.png><link rel=canonical href="file:///${name}">`;
    const routes = { '/': pageOf('home', links('/a', '/b', '/gone')), '/a': pageOf('a'), '/b': pageOf('b') };
    const { url } = await serve(t, { ...routes, '/logo.png': typed('image/png', 'png') });
    await open(await reportOf(await crawl(t, url, { config: 'audit' })));
    t.strictSame(await texts('#mend h3'), ['Errors', 'Warnings', 'Notices']);
    t.match(await texts('#mend .check'), [/^1 Broken links .* on 1 page$/, /^3 Broken canonicals .* on 3 pages$/]);
    t.match(await filtered('findings', 'canonical-broken', 3), [/^\/\S* “file:\/\/\/home” \/a\S* “file:\/\/\/a” \/b/]);
    await follow('#mend .check:has-text("without alt")', 'Images without alt');
    t.equal((await rows('its-findings')).length, 1);
    await follow('#its-pages a:text("/a")', '/a');
    t.match(await texts('#panel dd'), ['a · 1 character', 'About a · 7 characters']);
    t.ok((await rows('its-findings')).some((row) => row.startsWith('warning Images without alt /logo.png')));

    await open(await reportOf(await crawl(t, url, { config: 'audit', overrides: { 'jspider.limit.pages': 2 } })));
    t.match(await texts('#summary .warn.notice'), [/^A limit left out \d URLs.*jspider\.limit\.pages/]);
    t.match(await texts('#mend'), [/Not checked .*Orphan pages: \w/]);
  });

  await t.test('a plain crawl lists failed requests, and Folders hides none', async (t) => {
    const sound = Array.from({ length: 30 }, (_, n) => [`/f${n}/a`, `/f${n}/b`]).flat();
    const missing = Array.from({ length: 15 }, (_, n) => `/z${n}/gone`);
    const routes = { ...Object.fromEntries(sound.map((path) => [path, 'page'])), '/': links(...sound, ...missing) };
    const { url } = await serve(t, routes);
    const { outDir } = await crawl(t, url);
    await open(await reportOf({ outDir }));
    t.equal((await rows('findings'))[0], 'failed Failed requests /z0/gone HTTP 404 Not Found /');
    t.equal((await texts('#folders details details .pill')).length, 15);
    Object.assign(routes, { '/z0/gone': 'back', '/f3/a': answer(404) });
    await open(await reportOf(await crawl(t, url, { outDir })));
    t.match(await texts('.tile'), ['15 failed', '1 new finding', '14 known', '1 mended']);
  });

  await t.test('a second check tells new, known and mended; an interrupted third is not taken for one', async (t) => {
    const known = Array.from({ length: 20 }, (_, n) => `/a#k${n}`);
    const { url, routes } = await serve(t, { '/': links(...known, '/a#x', '/a#y', '/z'), '/a': 'a', '/z': 'z' });
    const { outDir } = await check(t, url);
    Object.assign(routes, { '/a': '<p id=x><p id=y>', '/z': answer(404) });
    await open(await reportOf(await check(t, url, {}, { outDir })));
    t.match(await texts('.tile'), ['21 broken', '0 unverifiable', '1 new finding', '20 known', '2 mended']);
    t.match((await rows('findings'))[0], /^broken Broken links new \/z /);
    t.strictSame(await rows('mended'), ['Broken links /a#x', 'Broken links /a#y']);
    t.ok((await rows('changes')).includes('changed /a 200'));
    await page.click('.tile:has-text("known")');
    t.strictSame(await texts('#findings output'), ['1–15 of 20']);

    const interruption = new AbortController();
    routes['/a'] = routes['/z'] = () => interruption.abort();
    await open(await reportOf(await crawl(t, url, { config: 'checkErrors', outDir, signal: interruption.signal })));
    t.match(await texts('.banner'), [/^Run 3 is unfinished It was stopped/]);
    t.strictSame(await rows('findings'), []);
    t.notMatch((await texts('.tile')).join(), /broken|new/);
    await page.click('#mend summary');
    await follow('#earlier .check:has-text("anchors")', 'Missing anchors');
    t.match(await texts('#panel .notice'), [/an earlier check found/]);
  });

  await t.test('a base URL that answers 500 is the finding', async (t) => {
    for (const [routes, finding] of [
      [{ '/': answer(500) }, /^failed Failed requests \/ HTTP 500/],
      [() => answer(500), /^error Forbidden starting points \/ robots\.txt could not be fetched.*HTTP 500/],
    ]) {
      const { url } = await serve(t, routes);
      await open(await reportOf(await crawl(t, url, { config: 'checkErrors', overrides: { 'site.retries': 0 } })));
      t.match(await texts('.banner'), [/^Run 1 failed.*HTTP 500/]);
      t.match(await rows('findings'), [finding]);
      t.strictSame(await texts('#pace .notice'), []);
    }
  });

  await t.test('a folder that release 1.0.0 stored', async (t) => {
    const outDir = folder(t);
    cpSync(new URL('../../e2e/release/format-1', import.meta.url), outDir, { recursive: true });
    await open(await reportOf({ outDir }));
    await follow('#resources td a', '/');
    t.not((await rows('links-out')).length, 0);
  });

  await withServers(t, "a cluster's crawl is reported whole from any node", async (t, servers) => {
    const pages = await slowSite(t, { pages: 40, latencyMs: 100, answer: (target) => target === '/7' && answer(404) });
    const cluster = clusterOn(t, servers, pages.url);
    await Promise.all([cluster.start('a').ended, cluster.start('b').ended]);
    const { stdout } = await jspider(['report', '--out', 'b', ...cluster.storage], { cwd: cluster.root });
    await open(stdout.trim());
    t.match(await texts('#totals'), [/^41 URLs: 40 fetched, 1 failed/]);
    t.strictSame(await rows('findings'), ['failed Failed requests /7 HTTP 404 Not Found /']);
    await follow('#resources td a', '/');
    t.strictSame(await texts('#panel h3'), ['Findings 1', 'Links in 39', 'Links out 40']);
  });

  await t.test('100,000 URLs are filtered, sorted and followed, and only a few drawn', async (t) => {
    const outDir = folder(t);
    await storeLargeCrawl(outDir, { pages: 100_000, linksPerPage: 1, footerPages: 20_000, footerLinks: 5 });
    const file = await reportOf({ outDir });
    t.ok(statSync(file).size < 15e6);
    await open(file);
    t.match(await texts('#mend .check'), [
      '5 Broken links on 20,000 pages',
      '100,000 Short or long titles on 100,000 pages',
    ]);
    await page.fill('#resources input', 'SECTION-499/ html');
    await page.click('#resources th:has-text("Size") button');
    await page.click('#resources button:has-text("Next")');
    t.strictSame(await texts('#resources output'), ['16–30 of 200']);
    await follow('#resources td a', pathOf(92_499));
    t.strictSame(await rows('links-in'), [`${pathOf(92_498)} Article 92498 200 link`]);
    t.match(await rows('its-findings'), [/95,000 more findings/]);
    await page.click('#panel-close');
    await follow('#findings a:text("All 20,000 places")', '/footer/0');
    t.strictSame(await texts('#panel h3'), ['First places 50', 'Pages 20,000']);
    t.ok((await page.locator('*').count()) < 2000);
  });

  await t.test('odd records of a plugin stay text, and only web addresses are opened', async (t) => {
    const records = [
      ['report.jobs', { job: MARKUP, run: 1, checks: [{ id: 'odd', title: MARKUP }, null] }],
      [
        'report.findings',
        { job: MARKUP, check: 'odd', url: 'javascript:alert(1)', referrers: [null, { url: 'javascript:alert(1)' }] },
      ],
      ['report.findings', { job: MARKUP, url: 7 }],
    ];
    const plugins = [{ name: 'odd', finish: ({ emit }) => records.forEach((record) => void emit(...record)) }];
    const { url } = await serve(t, { '/': links('javascript:alert(1)', 'mailto:a@example.org', 'ftp://127.0.0.1/') });
    await open(await reportOf(await crawl(t, url, { plugins })));
    await follow('#mend .check', MARKUP);
    await page.click('#panel-close');
    await follow('#left-out a:text("ftp:")', 'ftp://127.0.0.1/');
    t.equal(await page.locator('img, a:not([href^="#"])').count(), 0);
  });

  t.strictSame(troubles, [], 'no error, and no request');
});
