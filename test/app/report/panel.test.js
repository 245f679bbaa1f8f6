import { readFileSync } from 'node:fs';
import t from 'tap';
import { stepsOf } from '../../../build/src/app/report/steps.js';
import { audit, page as auditPage } from '../../plugins/audit/audit.js';
import { needsBrowser } from '../../support/browser.js';
import { crawl } from '../../support/crawl.js';
import { answer, links, serve } from '../../support/site.js';
import { openReader, reportOf } from './reader.js';

await t.test('a burst and a stall are charted apart', async (t) => {
  const timeline = Array.from({ length: 131 }, (_, index) => ({
    ...{ atMs: 100 * (index + 1), bytes: 0, spiders: 0, thinkers: 0 },
    requests: index < 10 ? 5 : Number(index === 130),
  }));
  const steps = stepsOf(timeline).map(({ fromMs, atMs, requests }) => [fromMs, atMs, requests]);
  t.strictSame(steps.slice(0, 2), [
    [0, 1000, 50],
    [1000, 13_000, 0],
  ]);
});

await t.test('a slow server, or one slow URL, is named with the key', async (t) => {
  const late = (ms, body) => (_, response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': 'text/html' }).end(body), ms);
  const slow = await serve(t, {
    '/robots.txt': late(700, ''),
    '/sitemap.xml': late(700, ''),
    '/': late(700, links('/a')),
    '/a': late(700, 'a'),
  });
  const hanging = await serve(t, { '/': links('/a', '/hangs'), '/a': 'a', '/hangs': () => {} });
  const overrides = { 'site.timeout': 2500, 'site.retries': 0 };
  const [server, url] = await Promise.all([slow, hanging].map((site) => crawl(t, site.url, { overrides })));
  t.match(server.bottleneck.advice, /^The server is the limit.* for an answer.*site\.threads\.spiders\.count/);
  t.match(url.bottleneck.advice, /^One URL .*\/hangs took 2\.\d s.*site\.timeout/);
});

const names = Array.from({ length: 60 }, (_, index) => `/blog/${index + 10}`);
const pageOf = (name, body = '') => auditPage(name, { lang: '', body: `<a href="/index.html">new</a>${body}` });
const routes = {
  '/': pageOf('home', links(...names, '/blog/gone', '/archive/blog/gone')),
  ...Object.fromEntries(names.map((name) => [name, pageOf(name)])),
};
const site = await serve(t, { ...routes, '/index.html': routes['/'] });
const first = await audit(t, site.url);
const again = () => audit(t, site.url, {}, { outDir: first.outDir });

await t.test('in a browser', needsBrowser, async (t) => {
  const { page, open, texts, follow, filtered, panelShows, troubles } = await openReader(t);
  await open(await reportOf(first));
  t.strictSame(await filtered('resources', '"404" /blog/'), ['/blog/gone HTTP 404 Not Found']);
  t.strictSame(await filtered('resources', '"404" /blog/4'), []);
  t.match(await filtered('findings', '/blog/69'), [/Missing language/], "past a finding's first places");
  t.strictSame(await filtered('findings', '"new"'), []);

  await follow('#mend .check:has-text("language")', 'Missing language');
  t.match(await texts('#panel code'), [`jspider export audit --where check=lang-missing --out ${first.outDir}`]);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('text=Save as CSV')]);
  const lines = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\r\n');
  t.strictSame([lines.length, lines[1]], [62, `"${site.url}","","<html> has no lang attribute","","",""`]);

  t.strictSame(await filtered('its-pages', '"/"'), ['/ A page about home!!!!!!!!!!!!!!!!!!!!!!!']);
  await follow('#its-pages tbody a', '/');
  t.strictSame(await texts('#links-in h3'), [`Links in ${first.pages['/'].inlinks}`], 'links to a duplicate count');
  await page.click('#panel-back');
  await panelShows('Missing language');
  t.equal(await page.inputValue('#its-pages input'), '"/"');
  t.strictSame(troubles, []);
});

await t.test('findings stay known through a run that cannot see them, and through a refused one', async (t) => {
  site.routes['/blog/10'] = answer(503);
  await again();
  site.routes['/blog/10'] = routes['/blog/10'];
  t.match((await again()).records['audit.run'], [{ new: 0, mended: 1 }], 'the link to it is all that is mended');

  site.routes['/'] = site.routes['/index.html'] = auditPage('home', { lang: '', text: 'Coming soon' });
  await t.rejects(again(), /The last results are kept/);
  t.ok(readFileSync(await reportOf(first), 'utf8').includes('run 4, failed'));
  Object.assign(site.routes, routes, { '/index.html': routes['/'] });
  t.match((await again()).records['audit.run'], [{ new: 0, mended: 0 }]);
});
