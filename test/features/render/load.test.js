import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { links, serve } from '../../support/site.js';
import { json, RENDER, script, TEXTS, textsOf } from './sites.js';

const umd = (name) =>
  readFileSync(join(createRequire(import.meta.url).resolve(name), `../umd/${name}.production.min.js`), 'utf8');

/** Its frame shows at once. Its content needs a module, a request, and a render in many slices. */
const APP = `
  const h = React.createElement;
  const Item = React.lazy(() => import('/item.js'));
  ReactDOM.createRoot(app).render([h('nav', null, 'Shop'), h(React.Suspense, { fallback: null }, h(Item))]);`;
const ITEM = `
  const Slow = () => { for (const end = performance.now() + 4; performance.now() < end; ); return null; };
  export default function Item() {
    const [name, setName] = React.useState();
    React.useEffect(() => void fetch('/api' + location.pathname).then((r) => r.json()).then((text) => React.startTransition(() => setName(text))), []);
    return name ? [...Array.from({ length: 8 }, () => React.createElement(Slow)), name] : null;
  }`;

await t.test('a React application is read whole on a busy machine', needsBrowser, async (t) => {
  const paths = Array.from({ length: 8 }, (_, n) => `/item/${n}`);
  const files = {
    '/': links(...paths),
    '/react.js': script(`${umd('react')}\n${umd('react-dom')}`),
    '/app.js': script(APP),
    '/item.js': script(ITEM),
  };
  const page =
    '<!doctype html><div id="app"></div><script src="/react.js"></script><script type="module" src="/app.js"></script>';
  const site = await serve(t, (target) => {
    if (target.startsWith('/api')) return json(target.slice(4));
    return files[target] ?? (paths.includes(target) ? page : undefined);
  });
  const spinners = [1, 2].map(() => new Worker('for (;;);', { eval: true, execArgv: [] }));
  t.teardown(() => Promise.all(spinners.map((spinner) => spinner.terminate())));
  const overrides = { ...RENDER, 'jspider.threads.renderers.count': 4 };
  const result = await crawl(t, site.url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'], overrides });
  t.strictSame(textsOf(result), { '/': '', ...Object.fromEntries(paths.map((path) => [path, `Shop${path}`])) });
});
