import t from 'tap';
import { isAppShell } from '../../../build/src/html/shells/shell.js';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder, links, redirect, serve } from '../../support/site.js';
import { docsifySite, shell } from './sites.js';

const APP = '<script src="/app.js"></script>';
const PROSE = `<p>${'Some words. '.repeat(50)}</p>`;

/** `shell` is empty without a browser, `hole` has a part that a script may fill, and `whole` needs none. */
const PAGES = {
  shell: [
    `<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>${APP}`,
    '<head><script type="module" src="/assets/index-4f2a.js"></script></head><body><div id="app"></div>',
    `<app-root><div class="spinner"><img src="logo.svg" alt="">Loading...</div></app-root>${APP}`,
    `<nav>${links('/a', '/b')}</nav><main></main><footer>© 2026 A shop</footer>${APP}`,
    `<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">{"text":"${PROSE}"}</script>${APP}`,
    `<body><div style="display: contents"><script>import('/start.js')</script></div>`,
    `<div id="swagger-ui"></div>${APP}`,
    `<redoc spec-url="/openapi.json"></redoc>${APP}`,
    `<DIV ID=app></DIV><SCRIPT SRC=app.js></SCRIPT>`,
    `<div v-if="a > b" id="app"></div>${APP}`,
  ],
  hole: [
    `${PROSE}<table><thead><tr><th>Price</thead><tbody></tbody></table>${APP}`,
    `${PROSE}<div id="prices"></div><script>fetch('/p').then(() => document.getElementById('prices'))</script>`,
    `${PROSE}${PROSE}<DIV class=a ID=results><p>Loading…</p></DIV>${PROSE}${APP}`,
    ...['Lädt …', '加载中', 'One moment', 'This list requires JavaScript.', '<img src="/ajax-loader.gif">'].map(
      (placeholder) => `${PROSE}<div id="results"> ${placeholder} </div>${APP}`,
    ),
    `${PROSE}<p><b>More</b><shop-view></shop-view>${APP}`,
    `<h1>Quotes</h1>${links('/next')}<script>for (const quote of quotes) document.write(quote)</script>`,
  ],
  whole: [
    '',
    '<div id="app"></div>',
    `<div id="app">${PROSE}</div>${APP}`,
    `<h1>Thank you</h1>${APP}`,
    `${PROSE}<div id="search-results"></div><div class="clear"></div>${APP}`,
    `${PROSE}<!-- <main></main> --><template><main></main></template><footer><ul id=list></ul></footer>${APP}`,
    `<img src="photo.jpg">${APP}`,
    `${PROSE}<div id="content"><img loading="lazy" src="/uploads/photo.jpg"></div>${APP}`,
    `${PROSE}<main><canvas></canvas></main>${APP}`,
    `<meta http-equiv="refresh" content="0;url=/new"><script>location = '/new'</script>`,
    '<main></main><script src="https://www.googletagmanager.com/gtag/js"></script>',
    '<main></main><script type="application/ld+json">{}</script>',
  ],
};

await t.test('which pages are app shells', async (t) => {
  for (const [kind, pages] of Object.entries(PAGES)) {
    for (const html of pages) {
      t.equal(isAppShell(Buffer.from(html)), kind === 'shell', html.slice(0, 70));
    }
  }
});

await t.test('a link check that starts at a shell fails, and says why under --quiet', async (t) => {
  const site = await serve(t, docsifySite({ 'README.md': '[gone](gone.md)' }));
  const { code, stderr } = await jspider([site.url, 'checkErrors', '--out', folder(t), '--quiet']);
  t.equal(code, 1);
  t.match(stderr, `Only an empty app shell that scripts fill in was read at ${site.url}. Use --render`);
});

await t.test('it fails behind a redirect, and on a second run; a shell further in is only told', async (t) => {
  const site = await serve(t, { '/': redirect('/app'), '/app': shell('start()'), '/about': links('/app') });
  const overrides = { 'plugin.linkcheck.fail.newOnly': true };
  const options = { config: 'checkErrors', outDir: folder(t), overrides };
  await crawl(t, site.url, options);
  const again = await crawl(t, site.url, options);
  t.strictSame(again.failures, [`The link check is incomplete. Scripts build the links of ${site.url}: add --render.`]);

  const further = await crawl(t, `${site.url}about`, { config: 'checkErrors' });
  t.strictSame(further.failures, []);
  t.match(further.logged.join('\n'), `empty app shell that scripts fill in was read at ${site.url}app.`);
});

await t.test('a site without scripts starts no browser', async (t) => {
  const pages = { '/a': '<div id="app"></div>', '/b': '<main></main><script type="application/ld+json">{}</script>' };
  const site = await serve(t, { '/': links(...Object.keys(pages)), ...pages });
  // Node refuses a browser's options, so its start would be an error.
  const overrides = { 'site.render': 'auto', 'jspider.render.browser': process.execPath };
  const { rendered, errors, resources } = await crawl(t, site.url, { overrides });
  t.strictSame([rendered, errors], [0, []]);
  t.ok(Object.keys(pages).every((path) => resources[path].status === 200));
});
