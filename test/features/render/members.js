// An application whose login is a token in local storage, and whose form scripts draw: behind a button, in two steps.
import { answer, typed } from '../../support/site.js';
import { json, script } from './sites.js';

export const PASSWORD = 'correct horse&9';
export const NOTES = ['/', '/note/1', '/note/2', '/note/3'];

const APP = `
const draw = (html) => (app.innerHTML = html);
function form() {
  draw('<input type="search" name="q"><button>Log in</button>');
  app.lastChild.onclick = () => {
    draw('<input type="email" placeholder="Your address"><button type="button">Next</button>');
    app.lastChild.onclick = () => password(app.firstChild.value);
  };
}
function password(user) {
  draw('<form><input type="password"><button type="button">Show</button><button disabled>OK</button></form>');
  const [field, , button] = app.firstChild;
  field.oninput = () => setTimeout(() => (button.disabled = false));
  app.firstChild.onsubmit = async (event) => {
    event.preventDefault();
    const answer = await fetch('/api/token', { method: 'POST', body: JSON.stringify({ user, password: field.value }) });
    if (!answer.ok) return app.append('Wrong.');
    localStorage.session = JSON.stringify({ name: 'Ann', value: (await answer.json()).token });
    location.href = '/';
  };
}
async function show() {
  const { name, value } = JSON.parse(localStorage.session);
  await fetch('/api/auth/refresh', { method: 'POST' });
  const answer = await fetch('/api/notes?path=' + location.pathname + '&token=' + value, { headers: { authorization: 'Bearer ' + value } });
  if (answer.status === 401) return form();
  draw(name + ': ' + (await answer.json()).text + ${JSON.stringify(`${NOTES.map((path) => `<a href="${path}"></a>`).join('')}<a href="#/logout"></a>`)});
}
localStorage.session ? show() : form();`;

/** `site.tokens` are the tokens that it has given out, and `site.valid` is the one that holds. */
export function members() {
  const state = { tokens: [], valid: undefined, posts: 0, onNote() {} };
  async function token(request, response) {
    const { user, password } = JSON.parse(Buffer.concat(await request.toArray()));
    state.posts++;
    if (user !== 'ann@example.org' || password !== PASSWORD) return answer(401)(request, response);
    state.valid = `t0k3n-${state.tokens.length}-f81d4fae7dec`;
    state.tokens.push(state.valid);
    return json({ token: state.valid })(request, response);
  }
  function notes(request, response) {
    const path = new URL(request.url, 'http://site').searchParams.get('path');
    state.onNote(path);
    const isIn = request.headers.authorization === `Bearer ${state.valid}`;
    (isIn ? json({ text: `secret of ${path}`, echo: request.headers }) : answer(401))(request, response);
  }
  const page = typed(
    'text/html',
    '<!doctype html><title>Notes</title><div id="app"></div><script src="/app.js"></script>',
    {
      'set-cookie': 'visitor=c00kie-9b1deb4d3b7d',
    },
  );
  const files = { '/app.js': script(APP), '/api/token': token, '/api/auth/refresh': json({}) };
  state.routes = (target) =>
    target.startsWith('/api/notes') ? notes : (files[target] ?? (NOTES.includes(target) ? page : undefined));
  return state;
}

export const LOGIN = { 'site.login.url': '/', 'site.login.user': 'ann@example.org', 'site.login.password': PASSWORD };
export const TEXT_OF_NOTES = Object.fromEntries(NOTES.map((path) => [path, `Ann: secret of ${path}`]));
