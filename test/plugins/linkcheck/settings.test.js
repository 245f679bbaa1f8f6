import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { ignoredBy } from '../../../build/plugins/checking/ignore.js';
import { readBaseline } from '../../../build/plugins/linkcheck/baseline.js';
import { answer, folder, links, redirect, serve } from '../../support/site.js';
import { check } from './check.js';

const other = await serve(t, { '/ok': '<p id="a">', '/403': answer(403) }, { address: '127.0.0.2' });
const at = (path) => other.origin + path;
t.beforeEach(() => other.log.splice(0));

await t.test('internal and external links each have a level that fails the run', async (t) => {
  const site = await serve(t, { '/': links('/gone', '/gone2', at('/404'), at('/403')) });
  const failed = async (settings) => (await check(t, site.url, settings)).failures.join();
  t.match(await failed({ 'fail.external': 'never' }), /on 2 URLs/);
  t.match(await failed({ 'fail.internal': 'never' }), /on 1 URL\./);
  t.match(await failed({ 'fail.external': 'unverifiable' }), /on 4 URLs/);
});

await t.test('external=false asks no other site, also by a redirect or for an asset', async (t) => {
  const site = await serve(t, {
    '/': `${links(at('/404'), '/away')}<img src="${at('/i')}">`,
    '/away': redirect(at('/b')),
  });
  t.strictSame((await check(t, site.url, { external: false })).verdicts, {});
  t.strictSame(other.log, []);
});

await t.test('what is ignored is neither asked for nor reported', async (t) => {
  const site = await serve(t, {
    '/': links('/logout', '/v12', '/café', '/next', '#skip', at('/404')),
    '/next': links('/gone'),
  });
  const { verdicts } = await check(t, site.url, { ignore: '/logout$ /v\\d{1,2}$,#skip, 127\\.0\\.0\\.2 probe /café' });
  t.strictSame(verdicts, { '/gone': 'broken' });
  t.strictSame([site.requested(), other.log], [['/', '/gone', '/next'], []]);
  await t.rejects(check(t, site.url, { ignore: 'a(' }), { name: 'ConfigError', message: /a\(/ });
  const config = folder(t, {
    'jspider.properties': 'jspider.extends=checkErrors',
    'plugins/linkcheck.properties': '\nplugin.config.ignore=/v\\d+',
  });
  await t.rejects(check(t, site.url, {}, { config }), { message: /linkcheck\.properties:2.*backslash of \\d/ });
});

await t.test('a second run tells new from known, and asks again only for external links that failed', async (t) => {
  const site = await serve(t, {
    '/': links('/old', '/fixed', '/dropped', at('/ok#a'), at('/404')),
    '/dropped': links('/x'),
  });
  const outDir = folder(t);
  const run = () => check(t, site.url, { 'fail.newOnly': true }, { outDir });
  const novelty = ({ findings }) => Object.fromEntries(findings.map((f) => [new URL(f.url).pathname, f.new]));
  t.strictSame(novelty(await run()), { '/old': true, '/fixed': true, '/x': true, '/404': true });

  other.log.splice(0);
  Object.assign(site.routes, { '/': links('/old', '/fixed', '/fresh', at('/ok#a'), at('/404')), '/fixed': 'ok' });
  const second = await run();
  t.strictSame(novelty(second), { '/old': false, '/fresh': true, '/404': false });
  t.match(second.failures, [/on 1 new URL/]);
  t.strictSame(other.requested(), ['/404']);
  t.strictSame((await run()).failures, []);
});

await t.test('a baseline serves the same site on another port', async (t) => {
  const first = await check(t, (await serve(t, { '/': links('/old', 'http://[bad', at('/404')) })).url);
  const site = await serve(t, { '/': links('/old', 'http://[bad', at('/404'), '/fresh') });
  const baseline = join(first.outDir, 'baseline.txt');
  const { findings, failures } = await check(t, site.url, { baseline, 'fail.newOnly': true });
  t.strictSame(
    findings.filter((finding) => finding.new).map(({ url }) => url),
    [`${site.url}fresh`],
  );
  t.match(failures, [/on 1 new URL/]);

  const text = readFileSync(baseline, 'utf8');
  const read = (content) => readBaseline(join(folder(t, { b: content }), 'b'));
  const entries = read(text);
  t.equal(entries.length, 3);
  t.strictSame(read(`\ufeff${text.replaceAll('\n', ' \r\n\r\n').replaceAll('broken ', ' Broken\t')}`), entries);
  t.strictSame(read(JSON.stringify(entries, null, 2)), entries);
  t.strictSame(read(entries.map((entry) => JSON.stringify(entry)).join('\n')), entries);
  const accented = [{ verdict: 'broken', url: '/café' }];
  t.strictSame(read(Buffer.from('\ufeffbroken /café\r\n', 'utf16le')), accented);
  t.strictSame(read(Buffer.from('broken /café', 'latin1')), accented);
  t.throws(() => read('# note\n/old'), { name: 'ConfigError', message: /b:2: expected "broken"/ });

  site.log.splice(0);
  await t.rejects(check(t, site.url, { baseline: `${baseline}x` }), { name: 'ConfigError', message: /cannot be read/ });
  t.strictSame(site.log, []);
});

await t.test('a missing page is one finding, and a baseline may list it by its links or as typed', async (t) => {
  const site = await serve(t, {
    '/': links(
      ...['/gone#a', '/gone', '/gone#b', '/listed#a', '/listed#b', '/was-there', '/was-there#a', '/whole#a'],
      ...['/café', '/crème%20brûlée?q=é', '/n%c3%a9', '/ü', '/a%2Fb', '/#größe', '/thé', at('/404')],
    ),
  });
  const known = ['/listed#a', '/listed#b', '/was-there#a', '/whole', '/cafe\u0301', '/crème brûlée?q=é', '/n%C3%A9'];
  known.push(`${site.origin}/%c3%bc`, '/a/b', '/#größe', '/the', at('/404').toUpperCase());
  const baseline = join(folder(t, { b: known.map((url) => `broken ${url}`).join('\n') }), 'b');
  const { findings } = await check(t, site.url, { baseline });
  const fresh = findings.filter((finding) => finding.new);
  t.strictSame(
    fresh.map(({ url, referrers }) => [url.slice(site.origin.length), ...referrers.map(({ line }) => line)]),
    [
      ['/a%2Fb', 13],
      ['/gone', 1, 2, 3],
      ['/th%C3%A9', 15],
      ['/was-there', 6, 7],
    ],
  );
  t.equal(findings.length, 12);
});

await t.test('an ignore pattern may spell a URL as it is sent, shown or pasted', async (t) => {
  const url = 'https://xn--mnchen-3ya.example/caf%C3%A9%20(neu)?a[]=1#%C3%A0';
  const ignores = (pattern) => ignoredBy({ ignore: [pattern] })(url);
  const matching = [
    '/café',
    '/cafe\u0301',
    '(?i)CAFÉ',
    'caf%C3%A9',
    'caf%c3%a9',
    'caf%C3',
    'café%20',
    'café\\s',
    '#à$',
  ];
  matching.push('^https://münchen\\.', 'xn--', '(neu)?a[]=1');
  t.strictSame(matching.filter(ignores), matching);
  t.strictSame(['/cafe', 'cafè', 'munchen', '^(?!.*café)', '^(?!.*caf%C3%A9)'].filter(ignores), []);
});

await t.test("a team's folder extends checkErrors, and a build folder is checked again after a fix", async (t) => {
  const config = folder(t, {
    'jspider.properties': 'jspider.extends=checkErrors',
    'plugins/linkcheck.properties': 'plugin.config.ignore=/drafts/ \\\n  /old/\nplugin.config.baseline=../known.txt',
    'known.txt': '',
  });
  const site = folder(t, {
    'robots.txt': 'User-agent: *\nDisallow: /',
    'index.html': links('a.html#x', 'drafts/1', 'old/2', at('/404'), at('/ok')),
    'a.html': links('gone'),
  });
  const options = { config, outDir: folder(t) };
  const external = { [at('/404')]: 'broken' };
  t.strictSame((await check(t, site, {}, options)).verdicts, { '/a.html#x': 'broken', '/gone': 'broken', ...external });
  writeFileSync(join(site, 'a.html'), '<p id="x">');
  t.strictSame((await check(t, site, {}, options)).verdicts, external);
});

await t.test('a mistyped scheme is broken, and any other is skipped', async (t) => {
  const site = await serve(t, { '/': links('htps://a/', 'ttp://a/', 'tftp://a/', 'slack://open') });
  t.strictSame((await check(t, site.url)).verdicts, { 'htps://a/': 'broken', 'ttp://a/': 'broken' });
});
