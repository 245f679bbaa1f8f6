import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { reportPage } from '../../build/src/report/page.js';
import { check } from '../plugins/linkcheck/check.js';
import { needsBrowser, openBrowser } from '../support/browser.js';
import { jspider } from '../support/cli.js';
import { crawl } from '../support/crawl.js';
import { folder, links, redirect, serve, typed } from '../support/site.js';

const MARKUP = '</script><img src=x onerror=alert(1)><!--';

const site = await serve(t, {
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /private'),
  '/': `${links('/docs/a', '/one', '/loop', '/private', '/big.txt')}\n<a href="/docs/gone">${MARKUP.replaceAll('<', '&lt;')}</a>`,
  '/docs/a': (...exchange) => setTimeout(typed('text/html', links('/docs/gone', 'https://[')), 400, ...exchange),
  '/one': redirect('/two'),
  '/two': redirect('/docs/a'),
  '/loop': redirect('/loop'),
  '/big.txt': typed('text/plain', 'x'.repeat(50_000), { 'content-length': 50_000 }),
});

async function reportOf({ outDir }) {
  const { code, stdout, stderr } = await jspider(['report', '--out', outDir]);
  if (code !== 0) throw new Error(stderr);
  return stdout.trim();
}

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
    during = reportOf({ outDir }).finally(() => response.end());
  };
  await crawl(t, url, { outDir });
  const file = await during;
  t.match(readFileSync(file, 'utf8'), /run 2, unfinished.*No samples were stored/s);
  routes['/slow'] = 'quick';
  await crawl(t, url, { outDir, fresh: true });
  t.notOk(existsSync(file));
});

await t.test('in a browser', needsBrowser, async (t) => {
  const page = await (await openBrowser(t)).newPage({ offline: true });
  const troubles = [];
  page.on('console', (message) => troubles.push(message.text()));
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => request.isNavigationRequest() || troubles.push(request.url()));
  const open = (file) => page.goto(pathToFileURL(file).href);
  const texts = async (selector) =>
    (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());

  await t.test('a link check shows every section, and crawled text as text', async (t) => {
    await open(await reportOf(await check(t, site.url)));
    t.match(await texts('.tile'), [/URLs/, /fetched/, '3 broken', '1 unverifiable', '1 left out']);
    t.equal(
      (await texts('#findings tbody tr'))[0],
      `broken /docs/gone HTTP 404 Not Found /:6 “${MARKUP}” /docs/a:1 “link”`,
    );
    t.equal(await page.locator('img').count(), 0);
    t.strictSame(await texts('#redirects tbody tr'), ['/one → /two → /docs/a 2 200', '/loop → /loop 1 failed: loop']);
    t.match(await texts('#left-out tbody tr'), [/^\/private robots\.txt forbids it .* \/$/]);
    t.match(await texts('#slowest .entry'), [/^\/docs\/a /]);
    t.match(await texts('#largest .entry'), ['/big.txt 50 kB']);
    t.match(await texts('#types .bar'), ['text/html 2', 'text/plain 1']);
    t.equal(await page.locator('#pace path').count(), 3);
    t.match(await texts('#pace .notice'), [/held the crawl back/]);

    await page.click('#folders summary:has-text("docs/")');
    await page.waitForSelector('#folders details details .entry a');
    t.match(await texts('#folders details details .entry'), [/^docs\/ 1 failed 2 /, /^a /, /^gone 404/]);
    await page.click('#statuses [data-filter="302"]');
    t.strictSame((await texts('#resources tbody td:first-child')).sort(), ['/loop', '/one', '/two']);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    t.not(await background(), light);
  });

  await t.test('a plain crawl lists failed requests with every referrer', async (t) => {
    await open(await reportOf(await crawl(t, site.url)));
    t.ok((await texts('#findings tbody tr')).includes('failed /docs/gone HTTP 404 Not Found / /docs/a'));
  });

  await t.test('100,000 resources are filtered and sorted, and only a few drawn', async (t) => {
    const origin = 'https://example.org';
    const resources = Array.from({ length: 100_000 }, (_, n) => [
      `${origin}/f${n % 5000}/p${n}`,
      '200',
      'text/html',
      n,
      1,
      1,
      '',
    ]);
    const findings = [['broken', 'javascript:alert(1)', '', resources.map(([url]) => [url, 1, ''])]];
    const counts = { known: 1e5, visited: 1e5, fetchErrors: 0, ignoredForFetching: 0, forbidden: 0 };
    const data = { origin, linkable: true, resources, findings, redirects: [], leftOut: [] };
    const file = join(folder(t), 'report.html');
    writeFileSync(file, [...reportPage({ subject: MARKUP, run: 1, finished: false, counts, data })].join(''));
    await open(file);
    t.strictSame(await texts('h1'), [MARKUP]);
    t.equal(await page.locator('a[href^="javascript"]').count(), 0);
    await page.fill('#resources input', 'F4999/ html');
    await page.click('#resources th:has-text("Size") button');
    t.strictSame(await texts('#resources output'), ['1–15 of 20']);
    t.equal((await texts('#resources td'))[0], '/f4999/p99999');
    await page.click('#resources button:has-text("Next")');
    t.equal((await texts('#resources td:first-child')).at(-1), '/f4999/p4999');
    t.ok((await page.locator('*').count()) < 1000);
  });

  t.strictSame(troubles, [], 'no error, and no request');
});
