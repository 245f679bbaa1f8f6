import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, redirect, serve } from '../../support/site.js';
import { html } from './app.js';

t.jobs = 4;
const FORM = '<form method=post action=/einlass><input name=wer><input type=password name=wort></form>';
const GUEST_ANSWERS = {
  'a form in place': () => html(`<h1>Nur für Mitglieder</h1>${FORM}`),
  'a redirect to a form': (path) => redirect(`/einlass?von=${path}`),
  'a Refresh': () => html('<meta http-equiv="refresh" content="2; url=/einlass">Einen Moment'),
  'a script that leaves': () => html('<script>alert("Nein"); location.href = "/einlass"</script>'),
  401: () => answer(401),
  403: () => answer(403),
};
const cookie = (value) => ({ 'site.header.Cookie': `sid=${value}` });
const form = (password) => ({
  'site.login.url': '/einlass',
  'site.login.user': 'ann',
  'site.login.password': password,
});

/** A public home page with a counter, and two members' pages. No page offers to log out, and each guest gets a cookie. */
function serveClub(t, { guest = GUEST_ANSWERS[403], box = '', more = {} } = {}) {
  let count = 0;
  return serve(t, (target) => async (request, response) => {
    const [path] = target.split('?');
    const { cookie = '', authorization } = request.headers;
    const send = (handler) => handler(request, response);
    if (request.method === 'POST') {
      const isRight = (await text(request)).endsWith('wort=good');
      return send(redirect('/', isRight ? { 'set-cookie': 'sid=good' } : {}));
    }
    if (!cookie.includes('sid=')) response.setHeader('set-cookie', `sid=guest${count}`);
    if (path === '/einlass') return send(html(FORM));
    if (more[path]) return send(more[path]);
    if (path === '/') {
      const home = links('/intern/a', '/intern/b', '/einlass', ...Object.keys(more));
      return send(html(`<h1>Der Verein</h1><p>Besuch ${++count}</p>${box}${home}`));
    }
    if (!path.startsWith('/intern/')) return send(answer(404));
    const isMember = cookie.includes('sid=good') || authorization === 'Bearer good';
    send(isMember ? html(`<h1>Protokoll</h1><p>Geheimes über ${path}</p>${box}`) : guest(path));
  });
}

for (const [name, guest] of Object.entries(GUEST_ANSWERS)) {
  t.test(`behind a public home page, ${name} tells a stale cookie and a wrong password`, async (t) => {
    const site = await serveClub(t, { guest });
    t.match((await crawl(t, site.url, { overrides: cookie('stale') })).errors, [/^The cookies do not log in/]);
    t.match((await crawl(t, site.url, { overrides: form('bad') })).errors, [/^The login did not work/]);
  });
}

t.test('a wrong token fails, and a header that is no key does not', async (t) => {
  const [asking, forbidding] = [await serveClub(t, { guest: GUEST_ANSWERS[401] }), await serveClub(t)];
  const wrong = await crawl(t, asking.url.replace('//', '//ann:bad@'));
  t.match(wrong.errors, [/^The password or token does not log in: .*\/intern\/. answers HTTP 401/]);
  t.strictSame((await crawl(t, forbidding.url, { overrides: { 'site.header.X-Team': 'docs' } })).errors, []);
});

t.test('a token or session that changes no page fails where the site offers a login', async (t) => {
  const site = await serveClub(t, { guest: () => answer(404), box: '<a href="/einlass">Anmelden</a>' });
  const errorsWith = async (overrides) => (await crawl(t, site.url, { overrides })).errors;
  t.match(await errorsWith({ 'site.header.Authorization': 'Bearer bad' }), [/only what an anonymous visitor sees/]);
  t.match(await errorsWith(cookie('stale')), [/only what an anonymous visitor sees/]);
  t.strictSame(await errorsWith({ 'site.header.Authorization': 'Bearer good' }), []);
  t.strictSame(await errorsWith({ 'site.header.Cookie': 'theme=dark' }), []);
});

t.test('a wrong password fails where a guest merely reads less', async (t) => {
  const site = await serveClub(t, { guest: () => html('<h1>Protokoll</h1>会員限定') });
  t.match((await crawl(t, site.url, { overrides: form('bad') })).errors, [/show only what an anonymous visitor sees/]);
  t.strictSame((await crawl(t, site.url, { overrides: form('good') })).errors, []);
});

t.test('a list fails whose pages lead to a form on another host', async (t) => {
  const gate = await serve(t, () => FORM, { address: '127.0.0.2' });
  const site = await serveClub(t, { guest: () => redirect(`${gate.url}tor`) });
  const overrides = { ...cookie('stale'), 'jspider.input.urls': `${site.url}intern/b`, 'site.depth.max': 0 };
  t.match((await crawl(t, `${site.url}intern/a`, { overrides })).errors, [/redirects to a login/]);
  t.strictSame(
    gate.log.flatMap(({ headers }) => headers.cookie ?? []),
    [],
  );
});

for (const [name, options] of [
  ['forbidden pages', { more: { '/admin': answer(403), '/api': answer(401), '/chef': redirect('/einlass') } }],
  ['a login box on every page', { box: FORM, guest: () => html(`<p>Bitte anmelden</p>${FORM}`) }],
]) {
  t.test(`a working login passes in spite of ${name}`, async (t) => {
    const site = await serveClub(t, options);
    for (const overrides of [cookie('good'), form('good'), { 'site.header.Authorization': 'Bearer good' }]) {
      const { errors, resources } = await crawl(t, site.url, { overrides });
      t.strictSame([errors, resources['/intern/b'].status], [[], 200]);
    }
    t.equal((await crawl(t, site.url, { overrides: form('bad') })).outcome, 'failed');
  });
}

t.test('a cookie that is no login passes on a public site with a login box', async (t) => {
  const site = await serve(t, { '/': `Home${FORM}${links('/a', '/login')}`, '/a': `News${FORM}`, '/login': FORM });
  t.strictSame(
    (await crawl(t, site.url, { overrides: { 'site.header.Cookie': 'theme=dark; _ga=GA1.2.1938475610.1700000000' } }))
      .errors,
    [],
  );
});

t.test('a failed login replaces no file, and the next good one brings in everything', async (t) => {
  const site = await serveClub(t, { guest: GUEST_ANSWERS['a form in place'] });
  const outDir = folder(t);
  const run = async (value) => {
    const { outcome } = await crawl(t, site.url, { config: 'markdown', outDir, overrides: cookie(value) });
    const files = readdirSync(outDir, { recursive: true }).filter((name) => name.endsWith('.md'));
    return [outcome, files.filter((name) => readFileSync(join(outDir, name), 'utf8').includes('Geheimes')).length];
  };
  t.strictSame(await run('stale'), ['failed', 0]);
  t.strictSame(await run('good'), ['completed', 2]);
  t.strictSame(await run('older'), ['failed', 2]);
  t.strictSame(await run('good'), ['completed', 2]);
});
