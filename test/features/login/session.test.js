import { crawl as pagesOf } from 'jspider';
import t from 'tap';
import { defines, jspider } from '../../support/cli.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { answer, folder, redirect, serve } from '../../support/site.js';
import { filesHolding, html, memberPaths, SEEN, serveApp } from './app.js';

t.jobs = 4;
const LOGOUT = '<a href="/logout">Log out</a>';
const seen = pluginFile(t, SEEN);
const run = (t, app, { overrides, plugins = [], ...options } = {}) =>
  crawl(t, app.url, {
    plugins: [seen, ...plugins],
    read: ['seen'],
    overrides: { ...app.login, ...overrides },
    ...options,
  });
const whole = (app) => ['/', ...app.paths].sort();

for (const [name, options, overrides] of [
  ['a redirect to the login page', { guest: 'redirect' }],
  ['a login form with status 200', { guest: 'form' }],
  ['403', { guest: 403 }],
  ['404', { guest: 404 }],
  ['pages without the link to log out', { guest: 'teaser', chrome: LOGOUT }],
  ['pages that fail the check', { guest: 'teaser', chrome: 'Hello, Ann' }, { 'site.login.check': 'Hello, \\w+' }],
]) {
  t.test(`a session that ends twice in ${name} costs one login each time, and no page`, async (t) => {
    const app = await serveApp(t, { ...options, pages: 60, endsAt: [10, 40] });
    const result = await run(t, app, { overrides, plugins: options.guest === 'form' ? ['warc'] : [] });
    t.strictSame([result.outcome, result.errors, result.fetchErrors], ['completed', [], 0]);
    t.strictSame(memberPaths(result), whole(app));
    t.equal(app.posts.length, 3);
    t.strictSame(filesHolding(result.outDir, ['type="password"']), [], 'no body of an ended session is kept');
  });
}

t.test('pages that are forbidden to a member too bring no further login', async (t) => {
  const kinds = [answer(403), answer(401), redirect('/login?next=x'), html('<input type="password" name="new">')];
  const more = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`/shut${index}`, kinds[index % 4]]));
  const app = await serveApp(t, { more, home: '<a href="/login">Enter</a>' });
  const { outcome, resources } = await run(t, app);
  t.equal(outcome, 'completed');
  t.strictSame(
    [0, 1, 2, 3].map((index) => resources[`/shut${index}`].status),
    [403, 401, 302, 200],
  );
  t.equal(app.posts.length, 1);
  t.strictSame(
    app.requested().filter((target) => /^\/(login|shut0)/.test(target)),
    ['/login', '/shut0'],
  );
  t.match(resources['/login'].reason, 'it is the login page');
});

t.test('where every good page is public, a forbidden one is tried after one more login', async (t) => {
  const chain = (index) =>
    html(index < 8 ? `<a href="/shut${index}">a</a><a href="/open${index + 1}">b</a>` : '<a href="/p0">c</a>');
  const numbers = Array.from({ length: 9 }, (_, index) => index);
  const open = Object.fromEntries(numbers.map((index) => [index ? `/open${index}` : '/', chain(index)]));
  const app = await serveApp(t, {
    open,
    guest: 403,
    more: Object.fromEntries(numbers.map((n) => [`/shut${n}`, answer(403)])),
  });
  const { outcome, fetchErrors } = await run(t, app);
  t.strictSame([outcome, fetchErrors, app.posts.length], ['completed', 8, 2]);
});

t.test('a page that ends the session by itself costs the others nothing', async (t) => {
  const leave = (request, response) => {
    app.members.clear();
    redirect('/login')(request, response);
  };
  const app = await serveApp(t, { pages: 30, more: { '/adieu': leave } });
  const result = await run(t, app);
  t.strictSame(memberPaths(result), whole(app));
  t.equal(result.resources['/adieu'].status, 302);
  t.ok(app.posts.length <= 6, `${app.posts.length} logins`);
});

t.test('a late answer to the old session does not replace the new cookie', async (t) => {
  let isFirst = true;
  const slow = (request, response) => {
    const headers = isFirst ? { 'set-cookie': 'sid=late; Path=/' } : {};
    isFirst = false;
    setTimeout(html('<title>member /slow</title>', headers), 400, request, response);
  };
  const app = await serveApp(t, { pages: 20, more: { '/slow': slow }, endsAt: [6] });
  t.strictSame(memberPaths(await run(t, app)), [...whole(app), '/slow']);
  t.equal(app.posts.length, 2);
});

t.test('a login that fails mid-crawl stops with nothing lost, in a first run and in a refresh', async (t) => {
  const app = await serveApp(t, { pages: 30, guest: 'form' });
  const [outDir, right] = [folder(t), app.password];
  const options = { outDir };
  for (const kept of [undefined, whole(app)]) {
    app.endsAt = [app.served + 12];
    const before = app.posts.length;
    app.welcome = (request, response) => {
      app.password = 'changed';
      redirect('/')(request, response);
    };
    const stopped = await run(t, app, options);
    t.equal(stopped.outcome, 'failed');
    t.match(stopped.errors, [
      /^The session has ended, and a new login at .*\/login failed: .*form again.*Nothing is lost/,
    ]);
    t.equal(app.posts.length - before, 2, 'a refused password is not tried again');
    t.strictSame(
      memberPaths(stopped).filter((path) => path.startsWith('not')),
      [],
    );
    if (kept) t.strictSame(memberPaths(stopped), kept);

    Object.assign(app, { password: right, welcome: undefined });
    const resumed = await run(t, app, options);
    t.strictSame([resumed.outcome, resumed.errors], ['completed', []]);
    t.strictSame(memberPaths(resumed), whole(app));
  }
});

t.test("the library's caller sees no page of an ended session", async (t) => {
  const app = await serveApp(t, { guest: 'form', endsAt: [5] });
  const titles = [];
  for await (const page of pagesOf(app.url, { overrides: { ...app.login, 'jspider.proxy.use': false } })) {
    titles.push(/<title>member (.*?)</.exec(page.text)?.[1]);
  }
  t.strictSame(titles.sort(), whole(app));
});

t.test('in a list, a site that has nothing to do with the login raises no doubts', async (t) => {
  const [app, other] = [await serveApp(t), await serve(t, () => answer(403), { address: '127.0.0.2' })];
  const input = `${folder(t, { urls: `${app.url}p1\n${other.url}\n${app.url}p2` })}/urls`;
  const args = [
    '-i',
    input,
    '--depth',
    '0',
    '--out',
    folder(t),
    ...defines({ ...app.login, 'site.login.url': `${app.url}login` }),
  ];
  const { code, stderr } = await jspider(args);
  t.equal(code, 0, stderr);
  t.strictSame([other.requested(), app.requested()], [['/'], ['/', '/login', '/p1', '/p1', '/p1', '/p2', '/session']]);
});
