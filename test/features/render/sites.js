// Applications built with the real frameworks, as routes for `serve`.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { answer, typed } from '../../support/site.js';

const require = createRequire(import.meta.url);

export const script = (code, headers) => typed('text/javascript', code, headers);

const library = (path) => script(readFileSync(require.resolve(path)));

export const json = (value, delayMs = 0) => {
  const send = typed('application/json', JSON.stringify(value));
  return (request, response) => setTimeout(send, delayMs, request, response);
};

/** An empty page whose script has `app`, its mount point. */
export const shell = (code) =>
  `<!doctype html><title>app</title><div id="app"></div><script>const app = document.getElementById('app');${code}</script>`;

/** `pages` maps a file's name to its Markdown. */
export function docsifySite(pages) {
  const files = Object.entries(pages).map(([name, text]) => [`/${name}`, typed('text/markdown', text)]);
  return {
    '/': `<!doctype html><html><head><meta charset="utf-8"></head><body><div id="app"></div>
      <script>window.$docsify = { name: 'Manual', loadSidebar: true }</script><script src="/docsify.js"></script></body></html>`,
    '/docsify.js': library('docsify/lib/docsify.min.js'),
    ...Object.fromEntries(files),
  };
}

const VUE_APP = `
  const { h, ref, createApp } = Vue;
  const { RouterLink, RouterView, createRouter, createWebHistory } = VueRouter;
  const link = (id) => h('li', h(RouterLink, { to: '/item/' + id }, () => 'Item ' + id));
  const Item = {
    props: { id: { default: '0' } },
    setup({ id }) {
      const item = ref();
      fetch('/api/item/' + id).then(async (answer) => { item.value = answer.ok ? await answer.json() : null; });
      return () => item.value === undefined ? h('p', 'Loading…') : item.value === null ? h('p', 'Sorry.')
        : h('article', [h('h1', item.value.name), h('ul', item.value.related.map(link))]);
    },
  };
  const routes = [
    { path: '/', component: Item },
    { path: '/item/:id', component: Item, props: true },
    { path: '/:rest(.*)', component: { render: () => h('h1', 'Page not found') } },
  ];
  createApp({ render: () => [h('nav', h(RouterLink, { to: '/' }, () => 'Shop')), h('main', h(RouterView))] })
    .use(createRouter({ history: createWebHistory(), routes }))
    .mount('#app');`;

/** A shop with history routes, whose server sends one shell for any page. `itemOf(id)` answers its API. */
export function vueSite(itemOf) {
  const files = {
    '/robots.txt': answer(404),
    '/vue.js': library('vue/dist/vue.runtime.global.prod.js'),
    '/router.js': library('vue-router/dist/vue-router.global.prod.js'),
    '/app.js': script(VUE_APP),
  };
  const page = `<!doctype html><html><head><title>Shop</title></head><body><noscript>Please turn scripts on.</noscript>
    <div id="app"></div><script src="/vue.js"></script><script src="/router.js"></script><script src="/app.js"></script></body></html>`;
  return (target) => (target.startsWith('/api/item/') ? itemOf(Number(target.slice(10))) : (files[target] ?? page));
}

export const RENDER = { 'site.render': 'auto', 'jspider.proxy.use': false, 'jspider.threads.renderers.count': 2 };

/** A plugin that emits each page's path and visible text as `texts`. */
export const TEXTS = `{
  name: 'texts',
  think(page) {
    page.emit('texts', { path: page.url.replace(/^.*?\\/\\/[^/]*/, ''), text: page.select('#app').text(), rendered: page.rendered });
  },
}`;

export const textsOf = ({ records }) => Object.fromEntries(records.texts.map(({ path, text }) => [path, text]));
