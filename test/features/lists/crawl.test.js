import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { overridesOf } from '../../../build/src/app/cli/shorthands.js';
import { crawlByName } from '../../spiders/web/byName.js';
import { exported, jspider, launch } from '../../support/cli.js';
import { clusterOn, slowSite, withServers } from '../../support/cluster.js';
import { crawl, pluginFile, TITLES } from '../../support/crawl.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const listOf = (t, urls) => join(folder(t, { 'urls.txt': urls.join('\n') }), 'urls.txt');
const crawlList = (t, input, flags = {}, options = {}) =>
  crawl(t, '', { ...options, overrides: overridesOf({ input, ...flags }, options.overrides) });
const tokensSeenBy = ({ log }) => [...new Set(log.map(({ headers }) => headers['x-token']))];

await t.test('at depth 0 it asks for exactly the list, and a failure is data', async (t) => {
  const landing = await serve(t, { '/here': links('/more') });
  const one = await serve(t, { '/a': `${links('/b')}<img src=i.png>`, '/away': redirect(`${landing.url}here`) });
  const two = await serve(t, { '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /no'), '/c': '' });
  const busy = await serve(t, (target) => (target === '/robots.txt' ? '' : answer(429, { 'retry-after': '9999' })));
  const urls = [`${one.url}gone`, `${one.url}a`, `${one.url}a#again`, `${one.url}away`, `${two.url}no`];
  urls.push(`${two.url}c`.replace('http://', 'http://me:pw@'), ...[1, 2, 3, 4].map((n) => busy.url + n));
  const { errors, logged, outcome } = await crawlList(t, listOf(t, urls), { depth: '0', header: ['X-Token: t'] });
  t.strictSame([outcome, errors], ['completed', []]);
  t.strictSame([one.requested(), two.requested(), landing.requested()], [['/a', '/away', '/gone'], ['/c'], ['/here']]);
  t.strictSame([one, two, landing].map(tokensSeenBy), [['t'], ['t'], [undefined]]);
  t.strictSame(
    [one, two].map(({ log }) => log.at(-1).headers.authorization),
    [undefined, `Basic ${btoa('me:pw')}`],
  );
  t.match(logged.join('\n'), '6 of 9 starting points could not be fetched');

  const failed = await crawlList(t, listOf(t, [`${one.url}gone`, `${two.url}no`]));
  t.match(failed.errors, ['No starting point could be fetched']);
  const limited = await crawlList(t, listOf(t, urls.slice(1)), { maxPages: '1' });
  t.equal(limited.visited, 1, 'the page limit counts listed URLs');
});

await t.test("each listed site is a base site, within each starting point's folder", async (t) => {
  const outside = await serve(t, {});
  const moved = await serve(t, { '/new/': links('x', '/up'), '/new/x': '', '/new/early': '' });
  const slowly = (route) => (request, response) => setTimeout(route, 300, request, response);
  const one = await serve(t, {
    '/docs': redirect('/docs/'),
    '/docs/': links('a', '/up', '/blog/b', '/guide/z', outside.url, `${moved.url}new/early`),
    '/docs/a': '',
    '/guide/intro': slowly(typed('text/html', '')),
    '/old/': slowly(redirect(`${moved.url}new/`)),
  });
  const two = await serve(t, { '/robots.txt': typed('text/plain', 'Sitemap: /map.txt'), '/': '', '/mapped': '' });
  two.routes['/map.txt'] = typed('text/plain', `${two.url}mapped`);
  const list = listOf(t, [`${one.url}docs`, `${one.url}guide/intro`, `${one.url}old/`, two.url]);
  const { outDir } = await crawlList(t, list, {}, { config: 'download' });
  t.strictSame(one.requested(), ['/docs', '/docs/', '/docs/a', '/guide/intro', '/guide/z', '/old/']);
  t.strictSame(moved.requested(), ['/new/', '/new/early', '/new/x']);
  t.strictSame([two.requested(), outside.log], [['/', '/map.txt', '/mapped'], []]);
  t.ok(existsSync(join(outDir, new URL(moved.url).host.replace(':', '_'), 'new/x.html')));
});

await t.test('--data is posted to each listed URL', async (t) => {
  const result = await serve(t, { '/found/': links('a', '/up'), '/found/a': '' });
  const site = await serve(t, { '/a': '', '/old/b': redirect(`${result.url}found/`) });
  await crawlList(t, listOf(t, [`${site.url}a`, `${site.url}old/b`]), { data: '{"q":1}', parent: false });
  t.strictSame(
    site.log.slice(1).map(({ method, headers }) => `${method} ${headers['content-type']}`),
    ['POST application/json', 'POST application/json'],
  );
  t.strictSame(result.requested(), ['/found/', '/found/a']);
});

await t.test('a link check covers every listed site, and the listed URLs themselves', async (t) => {
  const one = await serve(t, { '/': '' });
  const two = await serve(t, { '/': links('deep'), '/deep': links('broken') });
  const list = listOf(t, [one.url, `${one.url}dead`, two.url]);
  const { records, failures } = await crawlList(t, list, {}, { config: 'checkErrors', read: ['findings'] });
  t.strictSame(records.findings.map(({ url }) => url).sort(), [`${one.url}dead`, `${two.url}broken`].sort());
  t.equal(failures.length, 1);
});

await t.test('an edited list refreshes: removed lines go, and what is behind a failure stays', async (t) => {
  const pages = Array.from({ length: 8 }, (_, n) => `/${n}`);
  const titled = (title, ...hrefs) => `<title>${title}</title>${links(...hrefs)}`;
  const kept = await serve(t, { '/': titled('kept', '/behind'), '/behind': titled('behind'), '/new': titled('new') });
  const dropped = await serve(t, (target) => titled('dropped', ...(target === '/' ? pages : [])));
  kept.routes['/other'] = titled('other', dropped.url);
  const list = listOf(t, [dropped.url, kept.url, `${kept.url}other`, `${kept.url}dead`]);
  const options = { outDir: folder(t), plugins: [pluginFile(t, TITLES)], read: ['titles'] };
  options.overrides = { 'site.retries': '0' };
  t.equal((await crawlList(t, list, {}, options)).records.titles.length, 12);

  kept.routes['/'] = answer(500);
  writeFileSync(list, [kept.url, `${kept.url}other`, `${kept.url}new`].join('\n'));
  const { errors, records, logged, resources } = await crawlList(t, list, {}, options);
  t.match(errors, [/1 of 3 wanted pages is missing/]);
  t.strictSame(records.titles.map(({ title }) => title).sort(), ['behind', 'kept', 'new', 'other']);
  t.match(logged.join('\n'), /no longer listed.*: 2\./);
  t.equal(resources['/dead'], undefined);
  const another = join(folder(t, { 'others.txt': kept.url }), 'others.txt');
  await t.rejects(crawlList(t, another, {}, options), /holds the crawl of the list urls.txt, not of the list others/);
});

await t.test('carries on after a kill while the list is being stored, also from standard input', async (t) => {
  const site = await serve(t, () => '');
  const [cwd, count] = [folder(t), 30_000];
  const urls = Array.from({ length: count }, (_, n) => `${site.url}${n % 3000 === 0 ? 'in' : 'out'}${n}`);
  const start = () => {
    const run = launch(['crawl', '-i', '-', '--depth', '0', '--exclude', '/out'], { cwd });
    run.child.stdin.end(urls.join('\n'));
    return run;
  };
  const first = start();
  first.child.stderr.on('data', () => site.requested().length > 0 && first.child.kill('SIGKILL'));
  t.equal((await first.ended).signal, 'SIGKILL');
  const [name] = readdirSync(join(cwd, 'jspider-out'));
  const stored = await exported('resources', join(cwd, 'jspider-out', name), ['--fields', 'depth']);
  t.ok(stored.length < count, 'the first request did not wait for the whole list');
  t.match(await start().ended, { code: 0, stderr: /Carrying on.*30,000: 10 fetched, 29,990 left out/s });
});

await withServers(t, 'nodes of a cluster share one list, and the sites that it leads to', async (t, servers) => {
  const moved = await slowSite(t, { pages: 30, latencyMs: 20 });
  const one = await slowSite(t, { pages: 30, latencyMs: 20 });
  const two = await serve(t, { '/': redirect(moved.url) });
  const cluster = clusterOn(t, servers, `--input=${listOf(t, [one.url, two.url])}`);
  await cluster.checkWhole([cluster.start('a'), cluster.start('b')], [...one.urls, ...moved.urls].sort());
  const edited = cluster.start('c', { own: { 'jspider.input.urls': `${one.url}more` } });
  t.match(await edited.ended, { code: 2, stderr: /a different configuration, list or plugins/ });
});

await t.test('the command line takes further URLs, and points a list to -i', async (t) => {
  const [one, two] = [await serve(t, { '/': '' }), await serve(t, { '/': links('a') })];
  const cwd = folder(t, {
    'urls.txt': `${one.url}gone`,
    'job/jspider.properties': 'jspider.extends=default\njspider.input.file=../urls.txt',
  });
  const cases = [
    [[one.url, two.url, 'default'], 0, /Starting points: 2\./],
    [['job'], 3, /No starting point could be fetched/],
    [['urls.txt'], 2, /jspider -i urls.txt/],
    [['-i', 'urls.txt', 'downlod'], 2, /Did you mean download/],
    [['-i', 'none.csv'], 2, /none.csv cannot be read: there is no such file/],
  ];
  const results = await Promise.all(cases.map(([words]) => jspider(words, { cwd })));
  for (const [index, [words, code, stderr]] of cases.entries()) t.match(results[index], { code, stderr }, words.join());
  t.strictSame(two.requested(), ['/', '/a']);
});

await t.test('a list of public names reaches the sites that it names, and no other private one', async (t) => {
  const unlisted = await serve(t, {});
  const site = await serve(t, { '/': '', '/away': redirect(unlisted.url) });
  const names = Array.from({ length: 17 }, (_, n) => `http://n${n}.loopback.test:${new URL(site.url).port}/`);
  const { code, resources } = await crawlByName(t, ['-i', listOf(t, [...names, `${site.url}away`])]);
  t.strictSame([code, resources[names[0]].status, resources[`${site.url}away`].status], [0, 200, 302]);
  t.strictSame([resources[unlisted.url].state, unlisted.log], ['FETCH_FORBIDDEN', []]);
});
