import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, serve } from '../../support/site.js';
import { check } from './check.js';

const CHALLENGE = answer(403, { 'cf-mitigated': 'challenge', 'content-type': 'text/html' }, '<p>wait');
const LOGIN = '<title>Sign in</title><form><input type=password></form>';

await t.test('a challenge on the base site fails the check, whatever its settings', async (t) => {
  const site = await serve(t, { '/': links('/members#a'), '/members': CHALLENGE });
  const { verdicts, failures } = await check(
    t,
    site.url,
    { 'fail.internal': 'never', 'fail.newOnly': true },
    { hasGaps: true },
  );
  t.strictSame(verdicts, { '/members': 'unverifiable' });
  t.match(failures, [/incomplete.*\/members: a challenge of Cloudflare/]);
});

await t.test('a walled refresh keeps the files, and what was known stays known', async (t) => {
  const other = await serve(t, { '/a': 'a' }, { address: '127.0.0.2' });
  const members = `<title>Members</title>Words${links('/gone')}`;
  const site = await serve(t, { '/': links('/members', `${other.url}a`), '/members': members });
  const outDir = folder(t);
  const overrides = { 'site.refresh.after': 0 };
  const files = () => ['baseline.txt', 'findings.json'].map((name) => readFileSync(join(outDir, name), 'utf8'));
  await check(t, site.url, {}, { outDir, overrides });
  const before = files();

  site.routes['/members'] = LOGIN;
  const walled = await crawl(t, site.url, { config: 'checkErrors', outDir, overrides });
  t.match(walled.failures, [/incomplete.*\/members: a password form/]);
  t.strictSame(files(), before);

  site.routes['/members'] = members;
  other.routes['/a'] = CHALLENGE;
  const { verdicts, failures } = await check(t, site.url, { 'fail.newOnly': true }, { outDir, overrides });
  t.strictSame([verdicts, failures], [{ '/gone': 'broken', [`${other.url}a`]: 'unverifiable' }, []]);
});

await t.test('links to each duplicate of a page are judged, and its own links are listed once', async (t) => {
  const page = `<link rel="canonical" href="/shop/"><p id="a">\n${links('/gone', '#nope', 'cart')}`;
  const duplicates = ['/shop', '/shop/', '/shop/index.html', '/shop/?utm_source=x', '/shop/copy'];
  const site = await serve(t, {
    '/': links(...duplicates.flatMap((duplicate) => [`${duplicate}#a`, `${duplicate}#b`])),
    '/shop/cart': 'cart',
    ...Object.fromEntries(duplicates.map((duplicate) => [duplicate, page])),
  });
  const { findings, resources } = await check(t, site.url);
  t.equal(duplicates.filter((duplicate) => resources[duplicate].duplicateOf === `${site.url}shop/`).length, 4);
  const found = findings.map(({ verdict, url, referrers }) =>
    [verdict, url, ...referrers.map(({ url }) => url)].join(' '),
  );
  const expected = [
    ...duplicates.map((duplicate) => `${duplicate}#b /`),
    '/gone /shop/',
    '/shop/#nope /shop/',
    '/cart /shop',
  ];
  t.strictSame(
    found.map((line) => line.replaceAll(site.origin, '')).sort(),
    expected.map((line) => `broken ${line}`).sort(),
  );
});
