import { readFileSync, truncateSync } from 'node:fs';
import t from 'tap';
import { crawl, pluginFile, TITLES } from '../../support/crawl.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const FORM = '<form><input name=user><input type="password" name=word></form>';
const LOGIN = `<title>Sign in</title>${FORM}`;
const range = (count) => Array.from({ length: count }, (_, n) => n);
const page = (name, more = '') => `<title>${name}</title><h1>${name}</h1><p>All about ${name}.</p>${more}`;

/** A start page that links to each of `routes`, and a function that crawls it into one folder. */
async function siteOf(t, routes, options = {}) {
  const site = await serve(t, { '/': page('home', links(...Object.keys(routes))), ...routes });
  const [outDir, plugins] = [folder(t), [pluginFile(t, TITLES)]];
  const run = async (overrides) => {
    const result = await crawl(t, site.url, { outDir, plugins, read: ['titles'], overrides, ...options });
    const titles = result.records.titles.map(({ url, title }) => [new URL(url).pathname, title]);
    return { ...result, titles: Object.fromEntries(titles) };
  };
  return { site, run, outDir };
}

const wallsIn = ({ resources }) =>
  Object.fromEntries(Object.entries(resources).flatMap(([path, r]) => (r.cause === 'wall' ? [[path, r.reason]] : [])));

await t.test('a challenge is a block page in a first crawl too', async (t) => {
  const { run } = await siteOf(t, {
    '/header': typed('text/html', page('checking', links('/behind')), { 'cf-mitigated': 'challenge' }),
    '/refused': answer(403, { 'cf-mitigated': 'challenge' }),
    '/title': '<title>Just a moment...</title><h1>Checking your browser</h1>',
    '/marker': '<title>Hold on</title><script id="anubis_challenge" type="application/json">{}</script>',
    '/about': page('about', '<p>The page sets <code>_cf_chl_opt</code>.</p>'),
    '/poem': '<title>Just a moment</title><p>of quiet in the garden.</p>',
    '/guarded': page('guarded', '<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>'),
    '/login': LOGIN,
    '/empty': '',
  });
  const first = await run();
  t.strictSame(wallsIn(first), {
    '/header': 'a challenge of Cloudflare',
    '/refused': 'a challenge of Cloudflare',
    '/title': 'a challenge of Cloudflare',
    '/marker': 'a challenge of Anubis',
  });
  t.strictSame(Object.keys(first.titles).sort(), ['/', '/about', '/empty', '/guarded', '/login', '/poem']);
  t.notOk(first.resources['/behind']);
  t.match(first.errors, [/4 of 10 wanted pages.*3 URLs, such as .*: a challenge of Cloudflare/s]);
  t.notMatch(first.errors[0], /--accept|earlier/);
});

await t.test('a refresh keeps what stood where a block page is, and takes real changes', async (t) => {
  const same = range(4).map((n) => `/same${n}`);
  const stamped = range(8).map((n) => `/stamped${n}`);
  const moved = range(4).map((n) => `/moved${n}`);
  const others = [
    '/form',
    '/inTemplate',
    '/empty',
    '/frame',
    '/notice',
    '/sso',
    '/toLogin',
    '/box',
    '/edit',
    '/gone',
    '/denied',
    '/script',
    '/json',
    '/301',
  ];
  const healthy = {
    ...Object.fromEntries([...same, ...stamped, ...moved, ...others].map((path) => [path, page(path)])),
    '/form': page('/form', links('/behind')),
    '/inTemplate': '<title>Wiki</title><h1>Logo</h1><h1>Pay</h1>',
    '/notice': page('/notice', links('/')),
    '/login': LOGIN,
    '/a.png': typed('image/png', 'png'),
  };
  const { site, run } = await siteOf(t, healthy);
  site.routes['/behind'] = page('/behind');
  const first = await run();
  Object.assign(site.routes, {
    ...Object.fromEntries(same.map((path) => [path, '<p>Oops'])),
    ...Object.fromEntries(stamped.map((path) => [path, `<title>Sorry</title>${path}`])),
    ...Object.fromEntries(moved.map((path) => [path, redirect('/edit')])),
    '/form': LOGIN,
    '/inTemplate': `<title>Wiki</title><h1>Logo</h1><h1>Permission denied</h1>${FORM}`,
    '/empty': '',
    '/frame': '<!DOCTYPE html><html><head><title>Shop</title></head><body> </body></html>',
    '/notice': '<title>Down for maintenance</title><p>Sorry',
    '/denied': `<title>/denied</title><h1>Access denied</h1>${links('/login')}`,
    '/script': '<script>location = "/login?next=1"</script>',
    '/json': typed('application/json', '{"error":1}'),
    '/301': answer(301, { location: '/login' }),
    '/sso': redirect('http://127.0.0.2:9/oauth/authorize?next=1'),
    '/toLogin': redirect('/login'),
    '/a.png': typed('image/png', ''),
    '/box': page('/box', `<aside>${FORM}</aside>`),
    '/edit': page('edited'),
    '/login': `<title>Log in</title>${FORM}`,
    '/gone': undefined,
  });
  const second = await run();
  const each = (paths, reason) => Object.fromEntries(paths.map((path) => [path, reason]));
  t.strictSame(wallsIn(second), {
    ...each([...same, ...stamped, ...moved], 'one same page in place of many different ones'),
    ...each(['/form', '/inTemplate'], 'a password form where content was'),
    ...each(['/empty', '/frame', '/a.png'], 'an empty body where content was'),
    ...each(['/sso', '/toLogin', '/301'], 'a redirect to a login or a notice where content was'),
    ...each(['/notice', '/denied', '/script'], 'a notice of an outage or a refusal where content was'),
    '/json': 'a message where a page was',
  });
  const { '/gone': _, ...kept } = first.titles;
  t.strictSame(second.titles, { ...kept, '/edit': 'edited', '/login': 'Log in' });
  t.equal(second.resources['/box'].change, 'changed');
  t.match(second.errors.join(), /2 URLs, such as [^\n]*password form.*--accept/s);

  Object.assign(site.routes, healthy);
  const third = await run();
  t.strictSame([third.titles, third.errors], [first.titles, []]);

  site.routes['/form'] = LOGIN;
  const accepted = await run({ 'jspider.refresh.loss.max': 100 });
  t.strictSame([accepted.titles['/form'], accepted.titles['/behind'], accepted.errors], ['Sign in', undefined, []]);
});

await t.test('a refresh that would lose too much keeps everything, until the loss is accepted', async (t) => {
  const paths = range(20).map((n) => `/p${n}`);
  const { site, run, outDir } = await siteOf(t, Object.fromEntries(paths.map((path) => [path, page(path)])), {
    config: 'download',
  });
  const first = await run();
  const mirrored = () => readFileSync(`${outDir}/${site.origin.slice(7).replace(':', '_')}/index.html`, 'utf8');
  const saved = mirrored();
  for (const home of [page('other', ' '.repeat(200)), `<meta name=robots content=nofollow>${site.routes['/']}`]) {
    site.routes['/'] = home;
    const held = await run();
    t.match(held.errors, [/would drop 20 of 21 pages.*The last results are kept.*--accept/]);
    t.strictSame([held.outcome, held.titles, mirrored()], ['failed', first.titles, saved]);
  }
  site.routes['/'] = page('home', links(...paths.slice(5)));
  const five = await run();
  t.strictSame([five.errors, five.changes.gone], [[], 5]);
  site.routes['/'] = page('other');
  t.strictSame((await run({ 'jspider.refresh.loss.max': 100 })).titles, { '/': 'other' });
});

await t.test('pages that are reached but emptied count as lost, and an error elsewhere excuses no loss', async (t) => {
  const paths = range(10).map((n) => `/p${n}`);
  const healthy = Object.fromEntries(
    paths.map((path) => [path, page(path.slice(1), `<p>${`text of ${path} `.repeat(80)}`)]),
  );
  const { site, run } = await siteOf(t, { ...healthy, '/broken': answer(403) });
  const first = await run();
  for (const path of paths) site.routes[path] = page(path.slice(1));
  t.match((await run()).errors, [/would drop 10 of 11 pages.*lost most of its content/]);
  Object.assign(site.routes, healthy, { '/': page('home', links('/broken')) });
  const held = await run();
  t.match(held.errors, [/would drop 10 of 11 pages.*nothing links to it/]);
  t.strictSame(held.titles, first.titles);
});

await t.test('a block page at the base URL fails the run, and keeps its page', async (t) => {
  const { site, run } = await siteOf(t, { '/a': page('a') });
  const first = await run();
  site.routes['/login'] = LOGIN;
  for (const wall of [LOGIN, redirect('/login')]) {
    site.routes['/'] = wall;
    const walled = await run();
    t.match(walled.errors, [/(200, but is of no use|fetched): .* where content was\. The last results are kept/]);
    t.hasStrict(walled.titles, first.titles);
  }
});

await t.test('a healthy refresh mends a newer date and a body that was cut short', async (t) => {
  const dated = (date, html) => (request, response) => {
    const status = Date.parse(request.headers['if-modified-since']) >= Date.parse(date) ? 304 : 200;
    response.writeHead(status, { 'content-type': 'text/html', 'last-modified': date }).end(html);
  };
  const [older, newer] = ['Mon, 01 Jun 2020 10:00:00 GMT', 'Tue, 01 Jun 2021 10:00:00 GMT'];
  const bodies = {};
  const listen = (events, { crawl }) =>
    events.on('SpideringSummary', async () => {
      bodies.cut = (await crawl.body(`${site.origin}/cut`)).file;
    });
  const routes = { '/dated': dated(newer, page('wrong')), '/cut': dated(older, page('cut')) };
  const { site, run } = await siteOf(t, routes, { config: 'download', listen });
  await run();
  truncateSync(bodies.cut, 10);
  site.routes['/dated'] = dated(older, page('right'));
  t.equal((await run()).titles['/dated'], 'right');
  t.equal(readFileSync(bodies.cut, 'utf8'), page('cut'));
});

await t.test('a default limit is told and deletes nothing; a chosen one is neither', async (t) => {
  const { site, run } = await siteOf(t, { '/old': page('old') });
  await run();
  site.routes['/'] = page('home', links(`/${'a/'.repeat(9)}`));
  const cut = await run();
  t.match(cut.errors, [/site\.traps\.repeats.*to accept it/s]);
  t.equal(cut.titles['/old'], 'old');
  const chosen = await run({ 'site.traps.repeats': 8 });
  t.strictSame([chosen.logged, chosen.titles], [[], { '/': 'home' }]);
});

await t.test('the summary counts what was left out, and names the setting that stopped nearly all', async (t) => {
  const site = await serve(t, {
    '/': `<meta name=robots content=nofollow>${links('/a', '/b')}<img src="http://127.0.0.2:9/a.png">`,
  });
  const { leftOut, logged } = await crawl(t, site.url, { overrides: { 'site.assets': false } });
  t.strictSame(
    leftOut.map(({ reason, count, setting }) => [reason, count, setting]),
    [
      ['linked only from pages that say nofollow', 2, 'site.nofollow.obey=false'],
      ['on another site, which is not crawled', 1, 'site.handle=true'],
    ],
  );
  t.match(logged, [/left out 2 URLs.*site\.nofollow\.obey=false/]);
});
