import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { jspider, launch } from '../../support/cli.js';
import { redirect, serve, typed } from '../../support/site.js';

const page = Buffer.from('<a href="/a\n2">café</a><a>plain\x1b[2J</a>', 'latin1');
const site = await serve(t, {
  '/': redirect('/page'),
  '/greeting': (request, response) => typed('text/html', `<p>${request.headers['x-name']}`)(request, response),
  '/page': typed('text/html; charset=iso-8859-1', gzipSync(page), { 'content-encoding': 'gzip' }),
});

t.jobs = 2;

for (const [args, expected] of [
  [['/', 'a'], { code: 0, stdout: /^café\nplain\\u001b\[2J\n$/ }],
  [['/', 'a', '--attr', 'HREF', '--json'], { code: 0, stdout: /^"\/a\\n2"\n$/ }],
  [['/', 'a[abs:href^=http]', '--attr', 'abs:href'], { code: 0, stdout: `${site.url}a2\n` }],
  [['/', 'p'], { code: 1, stdout: /^$/, stderr: /Nothing matches/ }],
  [['/', 'p', '-q'], { code: 1, stderr: /^$/ }],
  [['/greeting', 'p', '-H', 'X-Name: Ivy'], { code: 0, stdout: /^Ivy\n$/ }],
  [['/', 'a['], { code: 2, stderr: /never closed at character 2/ }],
  [['/missing', 'a'], { code: 3, stderr: /404/ }],
]) {
  t.test(`select ${args.join(' ')}`, async (t) => {
    t.match(await jspider(['select', site.origin + args[0], ...args.slice(1)]), expected);
  });
}

t.test('a dry run takes a local page by its full path', async (t) => {
  const file = fileURLToPath(new URL('../../../docs/example-site/about.html', import.meta.url));
  const { stdout } = await jspider([file, '--dry-run', '-D', 'plugin.scraper.field.title.select=h1']);
  t.equal(JSON.parse(stdout).title, 'About');
});

t.test('a dry run reads one page and its detail pages', async (t) => {
  const shop = await serve(t, {
    '/': '<li class="product"><h2><a href="/tea">Tea</a></h2></li><li class="product"></li><a rel="next" href="/2">2</a>',
    '/tea': '<dl><dt>Weight<dd>1 kg</dl>',
  });
  const config = fileURLToPath(new URL('../../../docs/example-scraper', import.meta.url));
  const { code, stdout, stderr } = await jspider([shop.url, config, '--dry-run']);
  t.match(stdout.trim().split('\n').map(JSON.parse), [{ name: 'Tea', weight: '1 kg' }, { name: null }]);
  t.strictSame(shop.requested(), ['/', '/tea']);
  t.match(stderr, /required field name is missing/);
  t.equal(code, 1);
});

for (const argsFor of [(url) => ['select', url, 'a'], (url) => [url, 'scrape', '--dry-run']]) {
  t.test(`Ctrl-C ends jspider ${argsFor('URL').join(' ')} with exit 130`, async (t) => {
    const silent = await serve(t, { '/': () => run.child.kill('SIGINT') });
    const run = launch(argsFor(silent.url));
    t.match(await run.ended, { code: 130, stdout: /^$/ });
  });
}
