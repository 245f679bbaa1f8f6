import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { answer, links, redirect, serve, typed } from '../../support/site.js';

export const PASSWORD = 'p&ss wörd+7';

export const html = (body, headers) => typed('text/html; charset=utf-8', body, headers);

export const loginForm = (token, action = '/session') => `<form action="/search"><input name="q"></form>
  <form method="post" action="${action}"><input type="hidden" name="token" value="${token}">
  <input name="who"><input type="password" name="secret"><button name="go" value="1">Enter</button></form>`;

/** What a guest gets in place of a member's page. */
export const GUEST_ANSWERS = {
  redirect: (target) => redirect(`/login?next=${target}`),
  form: () => html(loginForm('none')),
  403: () => answer(403),
  404: () => answer(404),
  teaser: () => html('Only for members.'),
};

/**
 * A site with sessions and a CSRF token, whose home page links to `pages` pages and to the routes of `more`. It gives
 * each request without a session a new one, as PHP does. `endsAt` are the counts of pages served at which all sessions end.
 */
export async function serveApp(t, options = {}) {
  const { pages = 12, guest = 'redirect', chrome = '', more = {}, open = {}, address } = options;
  const app = { password: PASSWORD, endsAt: [], ...options, posts: [], served: 0, members: new Set() };
  let sessions = 0;
  const paths = Array.from({ length: pages }, (_, index) => `/p${index}`);
  const sessionOf = (request) => /\bsid=(\w+)/.exec(request.headers.cookie ?? '')?.[1];
  const newSession = (response) => {
    response.setHeader('set-cookie', `sid=s${++sessions}; Path=/; HttpOnly`);
    return `s${sessions}`;
  };
  const logIn = async (request, response) => {
    const fields = Object.fromEntries(new URLSearchParams(await text(request)));
    app.posts.push(fields);
    if (fields.token !== `t${sessionOf(request)}`) return answer(403)(request, response);
    if (fields.who !== 'ann' || fields.secret !== app.password) {
      return (app.refusal ?? html(loginForm(fields.token)))(request, response);
    }
    app.members.add(newSession(response));
    return (app.welcome ?? redirect('/'))(request, response);
  };
  const site = await serve(
    t,
    (target) => (request, response) => {
      const [path] = target.split('?');
      if (open[path]) return open[path](request, response);
      if (path === '/robots.txt') return answer(404)(request, response);
      if (path === '/session') return logIn(request, response);
      if (path === '/login') return html(loginForm(`t${newSession(response)}`, app.action))(request, response);
      if (!app.members.has(sessionOf(request))) {
        newSession(response);
        return GUEST_ANSWERS[guest](target)(request, response);
      }
      if (app.endsAt.includes(++app.served)) app.members.clear();
      if (more[path]) return more[path](request, response);
      const body = path === '/' ? (app.home ?? '') + links(...Object.keys(more), ...paths) : '';
      return html(`<title>member ${path}</title>${chrome}${body}`)(request, response);
    },
    { address },
  );
  const login = { 'site.login.url': '/login', 'site.login.user': 'ann', 'site.login.password': PASSWORD };
  return Object.assign(app, {
    url: site.url,
    origin: site.origin,
    log: site.log,
    requested: site.requested,
    paths,
    login,
  });
}

/** Keeps the title of each HTML page that is committed. */
export const SEEN = `{
  name: 'seen',
  think: (page) => page.emit('seen', { path: new URL(page.url).pathname, title: /<title>(.*?)</.exec(page.text)?.[1] }),
}`;

export const memberPaths = ({ records }) =>
  records.seen.map(({ path, title }) => (title === `member ${path}` ? path : `not as a member: ${path}`)).sort();

/** The files of a folder that hold one of the texts. */
export function filesHolding(root, texts) {
  return readdirSync(root, { recursive: true }).filter((name) => {
    if (!statSync(join(root, name)).isFile()) return false;
    const bytes = readFileSync(join(root, name));
    return texts.some((text) => (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).includes(text));
  });
}
