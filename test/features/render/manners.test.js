import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { links, redirect, serve, typed } from '../../support/site.js';
import { json, RENDER, script, shell, TEXTS, textsOf } from './sites.js';

const COUNTING_THROTTLE = `{ name: 'counting', config: { interval: 0 }, create(_config, { origin }) {
  const starts = (globalThis.throttledStarts ??= {});
  return { nextAt: () => 0, started: () => (starts[origin] = (starts[origin] ?? 0) + 1) };
} }`;

await t.test("the browser's requests go through the spiders", needsBrowser, async (t) => {
  const open = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };
  const cdn = await serve(
    t,
    {
      '/lib.js': script(`window.lib = 'lib'`),
      '/landed': typed('application/json', '"landed"', open),
      '/asked': typed('application/json', '"asked"', open),
      '/frame': `<script>fetch('/from-frame').then(() => parent.postMessage('framed', '*'))</script>`,
      '/from-frame': json(1),
    },
    { address: '127.0.0.2' },
  );
  const page = `<script src="${cdn.url}lib.js"></script><style>@font-face{font-family:f;src:url(/font.woff2)}*{font-family:f}</style>
    ${shell(`
      const get = (url, init) => fetch(url, init).then((answer) => answer.json()).catch(() => 'refused');
      const message = (source) => new Promise((resolve) => (source.onmessage = ({ data }) => resolve(data)));
      const socket = new WebSocket('${cdn.url.replace('http', 'ws')}socket');
      const seen = document.cookie;
      document.cookie = 'own=1';
      new Image().src = '/picture.png';
      new Audio('/sound.mp3').load();
      navigator.sendBeacon('/beacon');
      navigator.serviceWorker.register('/service.js');
      window.open('/popup');
      document.body.append(Object.assign(document.createElement('iframe'), { src: '${cdn.url}frame' }));
      Promise.all([
        lib, seen, get('/away'), get('${cdn.url}asked', { headers: { 'x-app': '1' } }), get('/secret/data'), get('/large'),
        get('/echo', { method: 'POST', body: '"pösted"' }), get('/echo', { method: 'DELETE' }), message(window),
        message(new SharedWorker('/shared.js').port),
        new Promise((resolve) => (socket.onclose = () => resolve('closed'))),
      ]).then((all) => app.append(all.join()));`)}`;
  const site = await serve(t, {
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /secret'),
    '/': typed('text/html', links('/app', '/forbidden'), { 'set-cookie': ['session=s; HttpOnly', 'theme=dark'] }),
    '/app': page,
    '/forbidden': shell(`fetch('/secret/forbidden.json')`),
    '/away': redirect(`${cdn.url}landed`),
    '/large': json('x'.repeat(30_000)),
    '/echo': async (request, response) => response.end(Buffer.concat(await request.toArray())),
    '/shared.js': script(`onconnect = ({ ports }) => fetch('/from-worker').then(() => ports[0].postMessage('shared'))`),
    '/from-worker': json(1),
  });
  const result = await crawl(t, site.url, {
    plugins: [pluginFile(t, TEXTS)],
    read: ['texts'],
    overrides: {
      ...RENDER,
      'site.header.X-Key': 'k',
      'site.userAgent': 'Mannerly',
      'site.parse.max': 20_000,
      'site.throttle.provider': pluginFile(t, COUNTING_THROTTLE),
      'jspider.rules.spider.1.class': 'Exclude',
      'jspider.rules.spider.1.config.pattern': 'woff2',
    },
  });
  t.equal(textsOf(result)['/app'], 'lib,theme=dark,landed,asked,refused,refused,pösted,refused,framed,shared,closed');
  t.strictSame(site.requested(), ['/', '/app', '/away', '/echo', '/forbidden', '/from-worker', '/large', '/shared.js']);
  t.strictSame([...new Set(cdn.requested())], ['/asked', '/frame', '/from-frame', '/landed', '/lib.js', '/socket']);
  t.equal(cdn.log[0].target, '/robots.txt');
  t.ok([...site.log, ...cdn.log].every(({ headers }) => headers['user-agent'] === 'Mannerly'));
  t.ok(site.log.every(({ headers }) => headers['x-key'] === 'k'));
  t.ok(cdn.log.every(({ headers }) => !headers['x-key'] && !headers.cookie));
  t.equal(site.log.find(({ target }) => target === '/echo').headers.cookie, 'session=s; theme=dark; own=1');
  const starts = globalThis.throttledStarts[new URL(site.url).origin];
  // The log lacks the guess at a sitemap.
  t.equal(starts, site.log.length + 1, "the site's throttle has let each request go");
  t.match(result.resources['/forbidden'], { state: 'FETCH_FORBIDDEN', cause: 'robots' });
  t.match(result.logged.join('\n'), /rendered without \S+\/secret\/data: robots.txt forbids it/);
});
