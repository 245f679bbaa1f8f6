import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { jspider } from '../../support/cli.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { links, serve } from '../../support/site.js';
import { json, RENDER, script, shell, TEXTS, textsOf } from './sites.js';

const COUNT = 10;
const pathsOf = (kind) => Array.from({ length: COUNT }, (_, n) => `/${kind}/${n}`);
const page = (code, app) =>
  `<title>Shop</title><p>${'Some words. '.repeat(50)}</p>${app}<script src="${code}"></script>`;

/** Each kind's page `n`, and the text that it ends up with. */
const KINDS = {
  idle: [() => page('/idle.js', '<div id="app"></div>'), () => ''],
  // One page has a place that the script looks for, and that is not empty.
  sought: [
    (n) => page('/sought.js', `<div id="app">${n === 8 ? '<p class="stock">?</p>' : '-'}</div>`),
    (n) => (n === 8 ? '12' : '-'),
  ],
  placed: [
    (n) => page('/placed.js', `<div id="app">-${n === 9 ? '<ul></ul>' : ''}</div>`),
    (n) => (n === 9 ? '-list' : '-'),
  ],
  // The script looks for the place only on the page that has it, and each page has an anchor and an icon of its own.
  named: [
    (n) =>
      page(
        '/named.js',
        `<span id="${'abcdefghij'[n]}x"></span><i class="icon-${'abcdefghij'[n]}"></i>
      <p id="app">at ${{ 6: '<span class="hours"></span>', 9: '<b id="sum">0</b>' }[n] ?? ''}</p>`,
      ),
    (n) => ({ 6: 'at noon', 9: 'at 7' })[n] ?? 'at ',
  ],
  fetching: [() => page('/fetching.js', '<div id="app"></div>'), (n) => (n === 7 ? 'a review' : '')],
  // Only a later sample can show that this kind gains.
  late: [() => page('/late.js', '<div id="app"></div>'), (n) => (n >= 3 ? 'late' : '')],
};

await t.test('auto skips only the kinds of page that gain nothing', needsBrowser, async (t) => {
  const paths = Object.keys(KINDS).flatMap(pathsOf);
  const files = {
    '/': links(...paths.filter((path) => !/^\/late\/[1-9]/.test(path))),
    '/idle.js': script(`app.className = 'ready'; import('/shared.js')`),
    '/shared.js': script(''),
    '/sought.js': script(`import('/shared.js'); document.querySelector('.stock')?.replaceChildren(12)`),
    '/placed.js': script(`app.lastElementChild?.append('list')`),
    '/named.js': script(`const place = { 6: '.hours', 9: '#sum' }[location.pathname.at(-1)];
      if (place) document.querySelector(place).textContent = place === '#sum' ? 7 : 'noon'`),
    '/fetching.js': script(`fetch('/api' + location.pathname).then((r) => r.json()).then((text) => app.append(text))`),
    '/late.js': script('if (location.pathname.slice(-1) >= 3) app.append("late")'),
  };
  const site = await serve(t, (target) => {
    const [, kind, n] = target.split('/');
    if (kind === 'api') return json(target.endsWith('7') ? 'a review' : '');
    const next = kind === 'late' && n < COUNT - 1 ? links(`/late/${Number(n) + 1}`) : '';
    return files[target] ?? (KINDS[kind] && KINDS[kind][0](Number(n)) + next);
  });
  const result = await crawl(t, site.url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'], overrides: RENDER });
  const expected = Object.entries(KINDS).flatMap(([kind, [, text]]) => pathsOf(kind).map((path, n) => [path, text(n)]));
  t.strictSame(textsOf(result), { '/': '', ...Object.fromEntries(expected) });
  t.strictSame(result.errors, []);
  t.equal(result.records.texts.length, paths.length + 1, 'a page that is brought back counts once');
  t.strictSame(
    pathsOf('idle').filter((path) => result.resources[path].rendered),
    [],
    'a sample without gain is read as served',
  );
  t.ok(result.rendered <= 44, `${result.rendered} of 60 pages were run`);
  t.strictSame(
    ['/late/2', '/idle/9'].map((path) => site.requested().filter((one) => one === path).length),
    [2, 1],
  );
});

await t.test('select --render queries the live tree of a route', needsBrowser, async (t) => {
  const code = `app.append(document.createElement('p')); app.firstChild.append(document.createElement('div'));
    app.firstChild.firstChild.append(location.hash);
    const card = app.appendChild(document.createElement('x-card')); card.innerHTML = '<h2 slot="top">Fern</h2><b>green</b>';
    card.attachShadow({ mode: 'open' }).innerHTML = '<div>A <p><slot name="top"></slot></p> is <slot></slot>.</div>'`;
  const site = await serve(t, { '/': shell(code) });
  t.match(await jspider(['select', `${site.url}#/guide`, '#app > p > div, x-card, x-card > h2', '--render']), {
    code: 0,
    stdout: /^#\/guide\nA Fern is green.\nFern\n$/,
  });
});

await t.test('a custom element that names an address makes a kind of its own', needsBrowser, async (t) => {
  const stock = '<load-part src="/stock"><p>Checking</p></load-part>';
  const site = await serve(t, {
    '/': links(...pathsOf('item')),
    ...Object.fromEntries(
      pathsOf('item').map((path, n) => [
        path,
        page('/part.js', `<div id="app">${n === 6 ? stock : '<p>Gone</p>'}</div>`),
      ]),
    ),
    '/part.js': script(`customElements.define('load-part', class extends HTMLElement {
      async connectedCallback() { this.replaceWith(await (await fetch(this.getAttribute('src'))).json()); } })`),
    '/stock': json('12 left'),
  });
  const result = await crawl(t, site.url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'], overrides: RENDER });
  t.match(textsOf(result), { '/item/5': 'Gone', '/item/6': '12 left' });
});
