import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { links, serve } from '../../support/site.js';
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
  '/long-poll': [`app.append('listens'); get('/never')`, 'listens'],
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
  '/hashbang': [`app.innerHTML = location.hash || '<a href="#!/a">to</a><a href="#!"></a><a href="#top"></a>'`, 'to'],
};

await t.test('a page is read when its content has settled', needsBrowser, async (t) => {
  const pages = Object.entries(CASES).map(([path, [code]]) => [path, shell(GET + code)]);
  const routes = {
    '/': links(...Object.keys(CASES)),
    '/data': json('data'),
    '/slow': json('slow', 1200),
    '/never': () => undefined,
    '/module.js': script(`export const text = 'module';`),
    '/worker.js': script(`${GET} get('/data').then(postMessage)`),
    '/moved': '<p id="app">arrived',
    ...Object.fromEntries(pages),
  };
  const site = await serve(t, (target) => routes[target] ?? routes[target.split('?')[0]]);
  const result = await render(t, site.url);
  t.strictSame(textsOf(result), {
    '/': '',
    '/moved': 'arrived',
    '/hashbang#!/a': '#!/a',
    ...Object.fromEntries(Object.entries(CASES).map(([path, [, text]]) => [path, text])),
  });
  t.strictSame(result.logged.filter((line) => !line.includes('sandbox')).sort(), [
    `Pages were rendered without waiting longer for ${site.url}never. See site.render.wait.`,
    `${site.url}dialog opened a dialog, which was dismissed: hello`,
  ]);
});

await t.test('wait, click and scroll', needsBrowser, async (t) => {
  const site = await serve(t, {
    '/': shell(`app.innerHTML = '<a href="/more"></a><a href="/feed"></a>early';
      setTimeout(() => (app.innerHTML += '<b> late</b>'), 3500)`),
    '/more': shell(`${GET} let left = 3; app.innerHTML = '<b></b><button>Show more</button>';
      app.lastChild.onclick = () => get('/data').then((text) => left-- > 0 ? app.firstChild.append(text) : app.firstChild.remove())`),
    '/feed':
      shell(`const add = () => app.insertAdjacentHTML('beforeend', '<b style="display:block;height:900px">x</b>');
      add(); onscroll = add`),
    '/data': json('row '),
  });
  const settings = { 'site.render.wait': 'b', 'site.render.click': 'button:contains(more)', 'site.render.scroll': 3 };
  t.strictSame(textsOf(await render(t, site.url, settings)), {
    '/': 'early late',
    '/more': 'row row row Show more',
    '/feed': 'xxxx',
  });
});

await t.test('auto learns which kinds of page gain from a browser', needsBrowser, async (t) => {
  const paths = (kind) => Array.from({ length: 8 }, (_, index) => `/${kind}/${index}`);
  const page = (kind) => `<p>${'Some words. '.repeat(20)}</p><div id="app"></div><script src="/${kind}.js"></script>`;
  const files = {
    '/': links(...paths('idle'), ...paths('filled')),
    '/idle.js': script(`document.getElementById('app').remove()`),
    '/filled.js': script(`document.getElementById('app').append('a price')`),
  };
  const site = await serve(t, (target) => files[target] ?? page(target.split('/')[1]));
  const { resources } = await render(t, site.url, { 'jspider.threads.renderers.count': 1 });
  const count = (kind) => paths(kind).filter((path) => resources[path].rendered).length;
  t.strictSame([count('idle'), count('filled'), resources['/'].rendered], [3, 8, false]);
  t.ok(paths('idle').every((path) => resources[path].state === 'PARSED'));
});
