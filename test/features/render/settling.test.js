import t from 'tap';
import { WebSocketServer } from 'ws';
import { needsBrowser } from '../../support/browser.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { answer, links, serve, typed } from '../../support/site.js';
import { json, RENDER, script, shell, TEXTS, textsOf } from './sites.js';

const render = (t, url, overrides) =>
  crawl(t, url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'], overrides: { ...RENDER, ...overrides } });

const GET = 'const get = (url) => fetch(url).then((answer) => answer.json());';

/** Each page's script, and the text that it ends up with. */
const CASES = {
  '/timer': [`app.textContent = 'soon'; setTimeout(() => (app.textContent = 'timed'), 2000)`, 'timed'],
  '/chain': [`get('/data').then(() => setTimeout(() => get('/slow').then((text) => app.append(text)), 300))`, 'slow'],
  '/module': [`app.append('a '); import('/module.js').then(({ text }) => app.append(text))`, 'a module'],
  '/worker': [`new Worker('/worker.js').onmessage = ({ data }) => app.append(data)`, 'data'],
  '/interval': [`app.append('polls'); setInterval(() => get('/data?at=' + Date.now()), 50)`, 'polls'],
  '/loop': [`app.append('loops'); (async () => { for (let n = 0; ; n++) await get('/data?n=' + n); })()`, 'loops'],
  '/long-poll': [`app.append('listens'); get('/poll')`, 'listens'],
  '/frames': [`app.append('moves'); (function draw(at) { app.title = at; requestAnimationFrame(draw); })()`, 'moves'],
  '/until-ready': [
    `let n = 0; const id = setInterval(() => ++n > 6 && (app.append('ready'), clearInterval(id)), 400)`,
    'ready',
  ],
  '/shadow': [`app.append('in'); app.attachShadow({ mode: 'closed' }).innerHTML = '<slot></slot> shade'`, 'in shade'],
  '/dialog': [`alert('hello'); app.append(confirm('sure?') ? 'yes' : 'no')`, 'no'],
  '/moves': [`location.replace('/moved')`, ''],
  '/stores': [`app.append(localStorage.seen ?? 'fresh'); localStorage.seen = 'stale'`, 'fresh'],
  '/stores?again': [`app.append(localStorage.seen ?? 'fresh'); localStorage.seen = 'stale'`, 'fresh'],
  '/slow-data': [`app.append('Prices: '); get('/slower').then((text) => app.append(text))`, 'Prices: late'],
  '/image': [`Object.assign(new Image(), { src: '/a.png', onload: () => app.append('loaded') })`, 'loaded'],
  '/language': [`app.append(navigator.language, ' ', (1.5).toLocaleString())`, 'de-DE 1,5'],
  '/framed': [`app.innerHTML = 'out <iframe src="/frame/"></iframe>'`, 'out in data'],
  '/events': [
    `Object.assign(new EventSource('/stream'), { onmessage: ({ data }) => app.append(data), onerror: () => app.append('lost') })`,
    'onetwo',
  ],
  '/socket': [
    `app.append('says '); document.cookie = 'to=north; path=/socket'; const socket = new WebSocket('ws://' + location.host + '/socket');
    socket.onopen = () => socket.send('ping'); socket.onmessage = ({ data }) => app.append(data)`,
    'says hello de-DE to=north,ping',
  ],
  '/cookies': [
    `for (const text of ['a=1; path=/echo', 'b=2; path=/other', 'c=3; path=/', 'c=; path=/; max-age=0']) document.cookie = text;
    get('/echo').then((text) => app.append(text))`,
    'a=1',
  ],
  '/hashbang': [`app.innerHTML = location.hash || '<a href="#!/a">to</a><a href="#!"></a><a href="#top"></a>'`, 'to'],
};

await t.test('a page is read when its content has settled', needsBrowser, async (t) => {
  const pages = Object.entries(CASES).map(([path, [code]]) => [path, shell(GET + code)]);
  const routes = {
    '/': links(...Object.keys(CASES), '/declared', '/policy'),
    '/data': json('data'),
    '/slow': json('slow', 1200),
    '/poll': () => undefined,
    '/module.js': script(`export const text = 'module';`),
    '/worker.js': script(`${GET} get('/data').then(postMessage)`),
    '/slower': json('late', 5500),
    '/frame/': `in <script>${GET} get('/data').then((text) => document.body.replaceChildren('in ', text))</script>`,
    '/stream': (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: one\n\n');
      setTimeout(() => response.write('data: two\n\n'), 300);
    },
    '/echo': (request, response) => json(request.headers.cookie)(request, response),
    '/declared': '<div id="app"><template shadowrootmode="closed">declared <slot></slot></template>light</div>',
    '/policy': typed('text/html', shell(`try { eval('1') } catch { app.append('no eval') }`), {
      'content-security-policy': "script-src 'unsafe-inline'",
    }),
    '/moved': '<p id="app">arrived',
    ...Object.fromEntries(pages),
  };
  const site = await serve(t, (target) => routes[target] ?? routes[target.split('?')[0]]);
  new WebSocketServer({ server: site.server }).on('connection', (socket, { headers }) => {
    socket.send(`hello ${headers['accept-language']} ${headers.cookie},`);
    socket.on('message', (message) => socket.send(String(message)));
  });
  const settings = { 'site.header.Accept-Language': 'de-DE', 'jspider.threads.renderers.count': 4 };
  const result = await render(t, site.url, settings);
  t.strictSame(textsOf(result), {
    '/': '',
    '/moved': 'arrived',
    '/frame/': '',
    '/declared': 'declared light',
    '/policy': 'no eval',
    '/hashbang#!/a': '#!/a',
    ...Object.fromEntries(Object.entries(CASES).map(([path, [, text]]) => [path, text])),
  });
  t.strictSame(result.logged.filter((line) => !line.includes('sandbox')).sort(), [
    `Pages were rendered without waiting longer for ${site.url}poll. See site.render.wait.`,
    `${site.url}dialog opened a dialog, which was dismissed: hello`,
  ]);
});

await t.test('wait, click and scroll', needsBrowser, async (t) => {
  const site = await serve(t, {
    '/': shell(`app.innerHTML = '<a href="/more"></a><a href="/next"></a><a href="/window"></a><a href="/feed"></a>early';
      setTimeout(() => (app.innerHTML += '<b> late</b>'), 3500)`),
    '/more': shell(`${GET} let left = 3; app.innerHTML = '<b></b><button>Show more</button>';
      app.lastChild.onclick = () => get('/data').then((text) => left-- > 0 ? app.firstChild.append(text) : app.firstChild.remove())`),
    '/feed':
      shell(`const add = () => app.insertAdjacentHTML('beforeend', '<b style="display:block;height:900px">x</b>');
      add(); onscroll = add`),
    '/next': shell(`let page = 0; const draw = () => {
      const rows = [1, 2].map((n) => '<li><b>' + (page * 2 + n) + '</b><i>,</i></li>').join('');
      app.innerHTML = '<h1>All:</h1><ul>' + rows + '</ul><button>more</button>';
      app.lastChild.onclick = () => draw((page = (page + 1) % 3)); }; draw()`),
    '/window': shell(`app.style = 'position: relative; height: 2400px'; const draw = () => {
      const rows = [0, 1, 2].map((n) => n + Math.floor(scrollY / 400)).filter((n) => n < 6);
      app.innerHTML = rows.map((n) => '<div style="position: absolute; top: ' + n * 400 + 'px"><b>' + n + '</b></div>').join('');
      }; onscroll = draw; draw()`),
    '/data': json('row '),
  });
  const settings = { 'site.render.wait': 'b', 'site.render.click': 'button:contains(more)', 'site.render.scroll': 3 };
  t.strictSame(textsOf(await render(t, site.url, settings)), {
    '/': 'early late',
    '/more': 'row row row Show more',
    '/feed': 'xxxx',
    '/next': 'All:1,2,3,4,5,6,more',
    '/window': '012345',
  });
});

await t.test('a page without its data is tried again, and then is a gap', needsBrowser, async (t) => {
  const filled = (url) =>
    `<p>${'Some words. '.repeat(20)}</p>${shell(`${GET} get('${url}').then((text) => app.append(text))`)}`;
  let asked = 0;
  const api = await serve(t, { '/price': answer(503) });
  const pages = {
    '/flaky': filled('/api/flaky'),
    '/down': filled('/api/down'),
    '/limited': filled('/api/limited'),
    '/cut': filled('/api/cut'),
    '/optional': filled('/api/none'),
    '/blank': shell(''),
    '/undeployed': '<div id="app"></div><script src="/missing.js"></script>',
    '/preflight': filled('').replace("get('')", `fetch('${api.url}price', { headers: { 'x-app': 1 } })`),
    '/garbled': filled('/api/garbled').replace('<div id="app">', '$&Loading…'),
    '/unconnected': `<h1>Scores</h1>${shell(`new WebSocket('ws://' + location.host + '/none')`)}`,
  };
  const site = await serve(t, {
    '/': `${links(...Object.keys(pages))}<iframe src="/helper"></iframe>`,
    '/helper': shell(''),
    '/api/flaky': (request, response) => (asked++ === 0 ? answer(502) : json('recovered'))(request, response),
    '/api/garbled': '<h1>Back soon</h1>',
    '/api/down': answer(500),
    '/api/limited': answer(429),
    '/api/cut': (request) => request.socket.destroy(),
    ...pages,
  });
  const result = await render(t, site.url, { 'site.retries': 0, 'site.timeout': 5000 });
  t.strictSame(textsOf(result), { '/': '', '/helper': '', '/flaky': 'recovered', '/optional': '' });
  t.match(result.resources, {
    '/down': { status: 500, reason: /content failed to load from \S+\/api\/down/ },
    '/limited': { status: 429 },
    '/preflight': { status: 503 },
    '/cut': { cause: 'connection' },
    '/garbled': { reason: /script failed: Unexpected token/ },
    '/blank': { reason: /stayed blank/ },
    '/undeployed': { reason: /missing\.js/ },
    '/unconnected': { reason: /WebSocket did not connect/ },
  });
  t.match(result.errors, [/8 of 1\d wanted pages are missing/]);
});

await t.test('a place that fills when it comes into view is read, and a feed goes on once', needsBrowser, async (t) => {
  const watching = (then) =>
    shell(`${GET} app.innerHTML = '<p style="height: 3000px">Post:</p><div></div>';
      new IntersectionObserver(([{ isIntersecting, target }]) => isIntersecting && ${then}).observe(app.lastChild)`);
  const site = await serve(t, {
    '/': links('/post', '/feed'),
    '/post': watching(`get('/data').then((text) => (target.textContent = text))`),
    '/feed': watching(`target.insertAdjacentHTML('beforebegin', '<p style="height: 3000px">more</p>')`),
    '/data': json('comment'),
  });
  t.strictSame(textsOf(await render(t, site.url)), { '/': '', '/post': 'Post:comment', '/feed': 'Post:more' });
});
