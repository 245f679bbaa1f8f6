import t from 'tap';
import { readLoginPage } from '../../../build/src/features/login/readLoginPage.js';
import { defines, jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { answer, folder, redirect, serve } from '../../support/site.js';
import { filesHolding, html, loginForm, PASSWORD, serveApp } from './app.js';

t.jobs = 4;
const SPELLINGS = [PASSWORD, encodeURIComponent(PASSWORD), new URLSearchParams({ a: PASSWORD }).toString().slice(2)];

t.test('the password comes from the environment, and is in no file or message', async (t) => {
  const welcome = (request, response) => {
    response.appendHeader('set-cookie', `remember=${SPELLINGS[1]}`);
    redirect('/')(request, response);
  };
  const app = await serveApp(t, { welcome, endsAt: [6] });
  const out = folder(t);
  const settings = defines({
    ...app.login,
    'site.login.password': `\${env:SECRET}`,
    'site.login.field.realm': 'staff',
  });
  const args = [app.url, 'download', '--out', out, '--plugin', 'warc', '--verbose', ...settings];

  const wrong = await jspider(args, { env: { SECRET: `${PASSWORD}!` } });
  t.equal(wrong.code, 3);
  t.match(wrong.stderr, `The login at ${app.origin}/login failed: the site showed its login form again.`);
  t.strictSame(app.requested(), ['/', '/login', '/login?next=/', '/session'], 'one try, and no crawling');

  const right = await jspider(args, { env: { SECRET: PASSWORD } });
  t.equal(right.code, 0);
  t.match(app.posts.at(-1), { who: 'ann', secret: PASSWORD, go: '1', realm: 'staff' });
  t.match(app.log.findLast(({ method }) => method === 'POST').headers, {
    origin: app.origin,
    referer: `${app.origin}/login`,
  });
  t.equal((await jspider(['report', '--out', out])).code, 0);
  t.match(filesHolding(out, ['member /p11']).join(), /\.warc\.gz/);
  t.strictSame(filesHolding(out, SPELLINGS), []);
  const said = [wrong, right].map(({ stdout, stderr }) => stdout + stderr).join();
  t.strictSame(
    SPELLINGS.filter((spelling) => said.includes(spelling)),
    [],
  );
});

const WRONG = { 'site.login.password': 'guess' };
for (const [name, options, overrides, message] of [
  ['401', { refusal: answer(401) }, WRONG, /answered the form with HTTP 401/],
  ['503, which is not retried', { refusal: answer(503) }, WRONG, /answered the form with HTTP 503\.$/],
  ['a redirect back', { refusal: redirect('/login?error') }, WRONG, /form again/],
  ['a short notice', { refusal: html('Wrong user or password.'), guest: 'teaser' }, WRONG, /says that it failed/],
  [
    'an alert on a long page',
    { refusal: html(`<p role="alert">Invalid login</p>${'news '.repeat(200)}`) },
    WRONG,
    /says that it/,
  ],
  ['a parameter', { refusal: redirect('/?login=failed'), guest: 'teaser' }, WRONG, /says that it failed/],
  ['a notice in other words', { refusal: html('Non.'), guest: 403 }, WRONG, /still asks for a login/],
  ['a check that never holds', {}, { 'site.login.check': 'Hello' }, /does not match site\.login\.check/],
]) {
  t.test(`a login fails at once by ${name}`, async (t) => {
    const app = await serveApp(t, options);
    const { outcome, errors, visited } = await crawl(t, app.url, { overrides: { ...app.login, ...overrides } });
    t.strictSame([outcome, visited, app.posts.length, errors.length], ['failed', 0, 1, 1]);
    t.match(errors[0], message);
  });
}

t.test("the password goes to no other site than the login's own", async (t) => {
  const other = await serve(t, { '/login': loginForm('x') });
  for (const [options, message] of [
    [{ action: `${other.origin}/session` }, /its form posts to http.*, another site/],
    [{ open: { '/session': answer(307, { location: `${other.origin}/session` }) } }, /HTTP 307 asks to send/],
    [{ open: { '/login': redirect(`${other.origin}/login`) } }, /it leads to http.*, on another site/],
  ]) {
    const app = await serveApp(t, options);
    t.match((await crawl(t, app.url, { overrides: app.login })).errors, [message]);
  }
  t.strictSame(
    other.log.map(({ method, target }) => method + target),
    ['GET/login'],
  );
});

for (const [name, options] of [
  ['a 307 on its own site', { action: '/old', open: { '/old': answer(307, { location: '/session' }) } }],
  ['a landing page that is missing', { welcome: redirect('/profile'), open: { '/profile': answer(404) } }],
  ['a page that forwards by Refresh', { welcome: html('<meta http-equiv="refresh" content="1; url=/">One moment') }],
  [
    'a robots.txt that forbids the form',
    { open: { '/robots.txt': html('User-agent: *\nDisallow: /login\nDisallow: /session') } },
  ],
]) {
  t.test(`a login passes ${name}`, async (t) => {
    const app = await serveApp(t, { ...options, pages: 2 });
    const { errors, parsed } = await crawl(t, app.url, { overrides: app.login });
    t.strictSame([errors, parsed, app.posts.length], [[], 3, 1]);
  });
}

t.test('the page after the form is opened only if a crawl may open it, or the session needs it', async (t) => {
  const open = { '/robots.txt': html('User-agent: *\nDisallow: /desk') };
  for (const options of [{ open }, { chrome: '<a href="/logout">Log out</a>' }]) {
    const app = await serveApp(t, { ...options, pages: 2, welcome: redirect('/desk'), endsAt: [3] });
    t.strictSame((await crawl(t, app.url, { overrides: app.login })).errors, []);
    t.notOk(app.requested().includes('/desk'));
  }
  const app = await serveApp(t, { pages: 2, open });
  app.welcome = (request, response) => {
    app.members.clear();
    redirect('/desk')(request, response);
  };
  open['/desk'] = (request, response) => {
    app.members.add('late');
    redirect('/', { 'set-cookie': 'sid=late; Path=/' })(request, response);
  };
  t.match(await crawl(t, app.url, { overrides: app.login }), { outcome: 'completed', parsed: 3 });
});

t.test('the form may be on another origin than the site', async (t) => {
  const gate = await serveApp(t);
  const site = await serve(t, () => (request, response) => {
    const isMember = gate.members.has(/sid=(\w+)/.exec(request.headers.cookie)?.[1]);
    (isMember ? html('inside') : answer(403))(request, response);
  });
  gate.welcome = redirect(site.url);
  const { resources } = await crawl(t, site.url, {
    overrides: { ...gate.login, 'site.login.url': `${gate.origin}/login` },
  });
  t.equal(resources['/'].status, 200);
});

t.test('settings that cannot work are refused before any request', async (t) => {
  const app = await serveApp(t);
  const inFile = (files) => folder(t, { 'jspider.properties': '', ...files });
  const lines = 'site.login.url=/login\nsite.login.password=x';
  for (const [options, message] of [
    [{ overrides: { 'site.login.url': '/login' } }, /needs site\.login\.password/],
    [{ overrides: { 'site.login.password': 'x' } }, /needs site\.login\.url/],
    [{ overrides: { ...app.login, 'site.login.url': 'example.org/login' } }, /write a URL that starts with http/],
    [{ overrides: { ...app.login, 'site.login.check': '(' } }, /site\.login\.check is "\("/],
    [{ overrides: { ...app.login, 'site.cookies.use': false } }, /site\.cookies\.use is false/],
    [{ overrides: { ...app.login, 'jspider.cluster.url': 'redis://127.0.0.1:1' } }, /does not work in a cluster/],
    [{ config: inFile({ 'sites/default.properties': lines }) }, /would go to every other site/],
    [{ config: inFile({ 'sites.properties': 'b.test=b', 'sites/b.properties': lines }) }, /write the whole URL/],
  ]) {
    await t.rejects(crawl(t, app.url, options), { name: 'ConfigError', message });
  }
  t.strictSame(app.log, []);
});

t.test('the right form, fields and button are found', async (t) => {
  const sent = (page, settings) => {
    const form = { user: 'ann', password: 'pw', selector: null, fields: {}, ...settings };
    const job = {
      url: 'http://a.test/in',
      headers: {},
      payload: { bytes: Buffer.from(page) },
      maxBytes: 1e6,
      check: null,
    };
    const { request, problem } = readLoginPage({ ...job, form }).form;
    return problem ?? `${new URL(request.url).pathname} ${request.body}`;
  };
  const form = (inner, action = '') => `<form method=POST action="${action}">${inner}</form>`;
  const [user, password] = ['<input name=u>', '<input type=PASSWORD name=p>'];
  const both = form(user + password, '/a') + form(`<input name=v>${password}`, '/b');
  for (const [page, expected, settings] of [
    [form(`${user}${password}<input type=password name=again>`, '/new') + form(user + password), '/in u=ann&p=pw'],
    [form(`${user}${password}<button>Register</button>`, '/a') + form(user + password, '/b'), '/b u=ann&p=pw'],
    [form(`<input name=q>${user}<input name=realm>${password}`), '/in q=&u=ann&realm=&p=pw'],
    [form(`<input name=n><p style="display: none"><input name=email></p>${password}`), '/in n=ann&email=&p=pw'],
    [form(`<input type=password name=decoy hidden>${user}${password}`), '/in decoy=&u=ann&p=pw'],
    [
      form(`<button name=s>Search</button>${user}${password}<input type=submit name=b value="Log in">`),
      '/in u=ann&p=pw&b=Log+in',
    ],
    [`<table><form method=post><tr><td>${user}<td>${password}</tr></form></table>`, '/in u=ann&p=pw'],
    [`<meta charset=latin1>${form(user + password)}`, '/in u=ann&p=%E9', { password: 'é' }],
    [form(`<input type=search name=q><input type=username name=n>${password}`), '/in q=&n=ann&p=pw'],
    [form(password), '/in p=pw', { user: null }],
    [both, '/b v=ann&p=pw', { selector: 'form[action=/b]' }],
    [both, 'nothing there matches site.login.form', { selector: '#c' }],
    [form(user + password), 'its form asks for "u", and site.login.user is not set', { user: null }],
    [form(user), 'it has no form with a password field'],
    [form(user + password, 'javascript:go()'), 'only a script can send its form'],
    [`<form>${user}${password}</form>`, 'its form is not sent by POST, so the password would stand in a URL'],
  ]) {
    t.equal(sent(page, settings), expected);
  }
});
