import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { jspider, launch } from '../../support/cli.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { folder, redirect, serve, typed } from '../../support/site.js';
import { LOGIN, members, TEXT_OF_NOTES } from './members.js';
import { json, RENDER, shell, TEXTS, textsOf } from './sites.js';

const hasDisplay = spawnSync('Xvfb', ['-help']).error === undefined || process.env.JSPIDER_TEST_ALL === '1';

await t.test(
  'login saves a private file for --cookies',
  { skip: needsBrowser.skip || (!hasDisplay && 'no Xvfb') },
  async (t) => {
    const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
    t.teardown(() => screen.kill());
    const DISPLAY = `:${String(await once(screen.stdout, 'data')).trim()}`;
    const site = await serve(t, {
      '/login':
        '<form method="post" action="/second-factor"></form><script>localStorage.token = "kept"; document.forms[0].submit()</script>',
      '/second-factor': redirect('/home', { 'set-cookie': 'session=granted; HttpOnly' }),
      '/home': (request, response) =>
        typed('text/html', request.headers.cookie ? 'Welcome' : 'Who?')(request, response),
    });
    // The browser calls its maker by itself, which this keeps on loopback.
    const deadEnd = ['-D', 'jspider.proxy.host=127.0.0.1', '-D', `jspider.proxy.port=${new URL(site.url).port}`];
    for (const path of Object.keys(site.routes)) site.routes[site.origin + path] = site.routes[path];
    const file = `${folder(t, { 'state.json': 'readable by all' })}/state.json`;
    const { child, ended } = launch(['login', `${site.url}login`, '--save', file, ...deadEnd], { env: { DISPLAY } });
    while (!site.requested().some((target) => target.endsWith('/home')) && child.exitCode === null) await sleep(20);
    child.stdin.write('\n');
    t.match(await ended, { code: 0, stderr: /Saved the cookies of 127.0.0.1/ });
    t.match(JSON.parse(readFileSync(file)).origins, [
      { origin: site.origin, localStorage: [{ name: 'token', value: 'kept' }] },
    ]);
    t.equal(statSync(file).mode & 0o777, 0o600);

    t.strictSame((await crawl(t, `${site.url}home`, { overrides: { 'site.cookies.file': file } })).errors, []);
    t.match(site.log.at(-1), { target: '/home', headers: { cookie: 'session=granted', 'user-agent': /^JSpider/ } });
  },
);

await t.test('login refuses a file that it could not write, before it opens a browser', async (t) => {
  const { code, stderr } = await jspider(['login', 'http://127.0.0.1:1/', '--save', `${folder(t)}/missing/state.json`]);
  t.equal(code, 2);
  t.match(stderr, /--save cannot write/);
});

await t.test('with a credential, a rendered page reads and does not act', needsBrowser, async (t) => {
  const script = `
    const post = (url, body) => fetch(url, { method: 'POST', body }).catch(() => {});
    fetch('/api/items/5/delete').catch(() => {});
    post('/api/notifications/mark-read');
    post('/rpc', new URLSearchParams({ action: 'approve', id: 5 }));
    post('/graphql?a', JSON.stringify({ query: 'mutation { seen }' }));
    post('/graphql?b', JSON.stringify({ query: '{ items }', csrf: 'a1b2c3d4e5' })).then(() => {
      app.innerHTML = '<h1>Items</h1><a href="/item/5">Kettle</a> <a href="/x?n=5">Delete</a> <a href="/y?n=5">Tee</a>';
      app.lastChild.addEventListener('click', (event) => confirm('?') || event.preventDefault());
      location.href = '/z?n=5&_csrf=a1b2c3d4e5';
    });`;
  const site = await serve(t, {
    '/': '<div id="app"></div><script src="/app.js"></script>',
    '/app.js': typed('text/javascript', script),
    '/graphql?b': typed('application/json', '{}'),
  });
  const overrides = { 'site.render': 'always', 'site.header.Authorization': 'Bearer abc' };
  const { resources } = await crawl(t, site.url, { overrides });
  t.strictSame([...new Set(site.requested())], ['/', '/app.js', '/graphql?b', '/item/5']);
  for (const path of ['/x?n=5', '/y?n=5', '/z?n=5&_csrf=a1b2c3d4e5']) t.match(resources[path], { cause: 'action' });
});

await t.test('the login of a single-page application', needsBrowser, async (t) => {
  const app = members();
  const site = await serve(t, app.routes);
  const run = (overrides) =>
    crawl(t, site.url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'], overrides: { ...RENDER, ...overrides } });

  app.onNote = (path) => {
    if (path === '/note/2' && app.tokens.length === 1) app.valid = 'ended';
  };
  const byForm = await run(LOGIN);
  t.strictSame([byForm.errors, textsOf(byForm)], [[], TEXT_OF_NOTES]);
  t.equal(app.posts, 2, 'it logs in once more when the session ends');

  const refused = await run({ ...LOGIN, 'site.login.password': 'mistyped' });
  t.match(refused.errors, [/The login at \S+ failed: the site answered the form with HTTP 401/]);
  t.equal(app.posts, 3);

  const file = `${folder(t)}/state.json`;
  const localStorage = [{ name: 'session', value: JSON.stringify({ name: 'Ann', value: app.valid }) }];
  writeFileSync(file, JSON.stringify({ cookies: [], origins: [{ origin: site.origin, localStorage }] }));
  t.match((await run({ 'site.cookies.file': file, 'site.render': 'never' })).errors, [/needs --render/]);
  app.onNote = (path) => {
    if (path === '/note/2') app.valid = 'ended';
  };
  const stored = await run({ 'site.cookies.file': file });
  t.match(stored.errors, [/The cookies do not log in, or no longer: \S+ (is refused|answers HTTP 401)/]);
  t.equal(textsOf(stored)['/'], TEXT_OF_NOTES['/'], 'until then, the stored token logs in');
});

await t.test('a dialog has its button outside its form', needsBrowser, async (t) => {
  const page = shell(`
    if (localStorage.token) app.append('Welcome');
    else {
      app.innerHTML = '<form><input type="email"><input type="password"></form><footer><button>Cancel</button><button>Sign in</button></footer>';
      app.querySelector('footer').lastChild.onclick = async () => {
        const answer = await fetch('/api/token', { method: 'POST', body: app.firstChild[1].value });
        localStorage.token = await answer.json();
        location.reload();
      };
    }`);
  const site = await serve(t, { '/': page, '/api/token': json('t0k3n-f81d4fae7dec') });
  const overrides = { ...RENDER, ...LOGIN };
  const result = await crawl(t, site.url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'], overrides });
  t.strictSame([result.errors, textsOf(result)], [[], { '/': 'Welcome' }]);
});

await t.test('a dialog without a form fades out, beside another form', needsBrowser, async (t) => {
  const page = `${shell(`
    if (sessionStorage.token) app.append('Welcome');
    else {
      app.innerHTML = '<input name="user"><input type="password"><button>Sign in</button>';
      app.lastChild.onclick = async () => {
        sessionStorage.token = await (await fetch('/api/token', { method: 'POST', body: app.children[1].value })).json();
        app.animate({ opacity: 0 }, 600).onfinish = () => app.replaceChildren('Welcome');
      };
    }`)}<form onsubmit="return false"><input type="email" placeholder="Newsletter"><button>OK</button></form>`;
  const site = await serve(t, { '/': page, '/api/token': json('t0k3n-f81d4fae7dec') });
  const overrides = { ...RENDER, ...LOGIN };
  const result = await crawl(t, site.url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'], overrides });
  t.strictSame([result.errors, textsOf(result)], [[], { '/': 'Welcome' }]);
});
