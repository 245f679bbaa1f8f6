import t from 'tap';
import { onlyDeeperInSite } from '../../build/src/config/builtin/rules/paths.js';
import { crawl } from '../support/crawl.js';
import { answer, links, serve, typed } from '../support/site.js';

await t.test('a redirect of the start URL neither shrinks nor widens the folder', async (t) => {
  const PATHS = ['/about', '/docs/a', '/docs/en/b', '/docs2/c', '/v2/d'];
  const cases = [
    ['/', '/docs/en/start', PATHS],
    ['/index.php', '/index.php/Main', PATHS],
    ['/docs/', '/docs', ['/docs/a', '/docs/en/b']],
    ['/docs', '/docs/', ['/docs/a', '/docs/en/b']],
    ['/docs', '/docs/en/start', ['/docs/a', '/docs/en/b']],
    ['/docs/', '/docs.html', ['/docs/a', '/docs/en/b']],
    ['/en/', '/docs/en', ['/docs/en/b']],
    ['/latest/', '/v2/', ['/v2/d']],
    ['/latest/', '/v2', ['/v2/d']],
    ['http://project.test/', '/docs/en/', ['/docs/en/b']],
  ];
  for (const [from, to, expected] of cases) {
    const at = (path) => new URL(path, 'http://a.test').href;
    const candidate = { kind: 'link', typedUrl: at(from), baseUrl: at(to), baseSite: true, referrer: at(to) };
    const inside = PATHS.filter((path) => !onlyDeeperInSite.decide({ ...candidate, url: at(path) }, { assets: false }));
    t.strictSame(inside, expected, `${from} to ${to}`);
  }
});

await t.test("a link to the site's own name with or without www. is followed, without the credentials", async (t) => {
  const proxy = await serve(t, {
    'http://www.shop.test/': links('http://shop.test/sale', 'http://blog.shop.test/'),
    'http://shop.test/sale': answer(200),
  });
  const { hostname, port } = new URL(proxy.url);
  const overrides = { 'jspider.proxy.use': true, 'jspider.proxy.host': hostname, 'jspider.proxy.port': port };
  await crawl(t, 'http://me:secret@www.shop.test/', {
    overrides: { ...overrides, 'jspider.privateAddresses.allow': true },
  });
  const pages = proxy.log.filter(({ target }) => !/robots.txt|sitemap.xml/.test(target));
  t.strictSame(
    pages.map(({ target, headers }) => [target, 'authorization' in headers]),
    [
      ['http://www.shop.test/', true],
      ['http://shop.test/sale', false],
    ],
  );
});

await t.test('a page at the depth limit gets its assets; at depth 0 only in a mirror', async (t) => {
  const site = await serve(t, {
    '/robots.txt': typed('text/plain', 'Sitemap: /map.xml'),
    '/': `<img src=/home.png>${links('/a')}`,
    '/a': `<link rel=stylesheet href=/a.css>${links('/b')}`,
    '/a.css': typed('text/css', 'p { background: url(/a.png) }'),
  });
  for (const [config, depth, expected] of [
    ['default', 1, ['/', '/a', '/a.css', '/a.png', '/home.png', '/map.xml']],
    ['default', 0, ['/']],
    ['download', 0, ['/', '/home.png']],
  ]) {
    site.log.length = 0;
    await crawl(t, site.url, { config, overrides: { 'site.depth.max': depth } });
    t.strictSame(site.requested(), expected, `${config} at depth ${depth}`);
  }
});

await t.test("a page's referrer policy is obeyed", async (t) => {
  const other = await serve(t, {}, { address: '127.0.0.2' });
  const images = (name) => `<img src="/${name}.png"><img src="${other.url}${name}.png">`;
  const site = await serve(t, {
    '/': links('/none', '/same', '/origin'),
    '/none': `<meta content="no-referrer" name="referrer">${images('none')}`,
    '/same': typed('text/html', images('same'), { 'referrer-policy': 'unsafe-url, Same-Origin' }),
    '/origin': typed('text/html', `<meta name=referrer content=origin>${images('origin')}`, {
      'referrer-policy': 'no-referrer',
    }),
  });
  await crawl(t, site.url, { overrides: { 'site.assets': true } });
  const sent = ({ log }) =>
    ['none', 'same', 'origin'].map((name) => log.find(({ target }) => target === `/${name}.png`).headers.referer);
  t.strictSame(sent(site), [undefined, `${site.url}same`, site.url]);
  t.strictSame(sent(other), [undefined, undefined, site.url]);
});
