import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { serveProxy } from '../../support/proxy.js';
import { serveSecurely } from '../../support/secureSite.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';
import { chunked, drip, sized } from '../fetching.js';
import { crawlByName } from './byName.js';

const SECRETS = { 'site.auth.user': 'me', 'site.auth.password': 'pw', 'site.header.X-Token': 'token' };
const secretsSeenBy = ({ log }) => [
  ...new Set(log.map(({ headers }) => `${headers.authorization} ${headers['x-token']}`)),
];
const [BOTH, NONE] = [[`Basic ${btoa('me:pw')} token`], ['undefined undefined']];

t.jobs = 4;

t.test('credentials stay on their origin, whatever leads away from it', async (t) => {
  const other = await serve(t, {});
  const site = await serve(t, {
    '/robots.txt': redirect(`${other.url}robots.txt`),
    '/': `${links('/away', `${other.url}linked`)}<img src="${other.url}shown.png">`,
    '/away': redirect(`${other.url}landing`),
  });
  await crawl(t, site.url, { overrides: { ...SECRETS, 'site.handle': true } });
  t.strictSame(other.requested(), ['/landing', '/linked', '/shown.png']);
  t.strictSame([site, other].map(secretsSeenBy), [BOTH, NONE]);
});

t.test('the base URL moves the crawl to another host, says so, and leaves its credentials behind', async (t) => {
  const moved = await serve(t, { '/new/': links('a'), '/new/a': 'a' }, { address: '127.0.0.2' });
  const site = await serve(t, { '/': redirect(`${moved.url}new/`) });
  const { baseUrl, logged } = await crawl(t, site.url.replace('//', '//me:pw@'), {
    overrides: { 'site.header.X-Token': 'token' },
  });
  t.strictSame([baseUrl, moved.requested()], [`${moved.url}new/`, ['/new/', '/new/a']]);
  t.match(logged, [`${moved.origin} is the site to crawl`]);
  t.strictSame([site, moved].map(secretsSeenBy), [BOTH, NONE]);
});

t.test('credentials follow an upgrade to https on the same host', async (t) => {
  const secure = await serveSecurely(t, { '/': links('/a'), '/a': 'a' });
  const site = await serve(t, { '/': redirect(secure.url) });
  const { visited } = await crawl(t, site.url, { overrides: { ...SECRETS, 'site.tls.ca': secure.caFile } });
  t.strictSame([visited, secretsSeenBy(secure)], [3, BOTH]);
});

t.test('a page from the web leads to no local file, not even one of the folder being crawled', async (t) => {
  const web = await serve(t, {});
  const root = folder(t, { 'index.html': links(web.url), 'unlinked.html': 'private' });
  const [file, mounted] = [pathToFileURL(`${root}/unlinked.html`).href, 'http://local.invalid/unlinked.html'];
  Object.assign(web.routes, { '/': links(file, mounted, '/1', '/2'), '/1': redirect(file), '/2': redirect(mounted) });
  const { resources } = await crawl(t, root, { overrides: { 'site.handle': true } });
  t.strictSame(web.requested(), ['/', '/1', '/2']);
  t.match([resources[file], resources['/unlinked.html']], [{ state: 'FETCH_IGNORED' }, { state: 'FETCH_IGNORED' }]);
});

t.test('a public site leads to no private address, by link or by redirect', async (t) => {
  const inside = await serve(t, {});
  const named = inside.url.replace('127.0.0.1', 'loopback.test');
  const site = await serve(t, { '/': links(inside.url, '/away'), '/away': redirect(named) });
  const proxy = await serveProxy(t, { 'site.test:80': site });
  const env = { http_proxy: proxy.url, no_proxy: '127.0.0.1,loopback.test' };
  const { resources, code } = await crawlByName(t, 'http://site.test/', { 'site.handle': true }, env);
  const refused = { state: 'FETCH_FORBIDDEN', reason: /private address.*jspider.privateAddresses.allow/ };
  t.match([code, resources[inside.url], resources[named]], [0, refused, refused]);
  t.strictSame(inside.log, []);
});

t.test('a name that turns private after the start is refused, unless the setting allows it', async (t) => {
  const site = await serve(t, { '/': 'page' });
  const url = site.url.replace('127.0.0.1', 'loopback.test');
  t.match(await crawlByName(t, url), { code: 3, stderr: /private address/ });
  t.strictSame(site.log, []);
  t.match(await crawlByName(t, url, { 'jspider.privateAddresses.allow': true }), { code: 0 });
});

t.test('each limit and trap is a recorded reason, and the crawl goes on', async (t) => {
  const long = `/${'x'.repeat(8200)}`;
  const large = `${' '.repeat(200_000)}${links('/behind')}`;
  const routes = {
    '/silent': () => {},
    '/drips': drip('x', 100),
    '/large': chunked('text/html', large),
    '/bomb': typed('text/html', gzipSync(large), { 'content-encoding': 'gzip' }),
    '/video': sized('video/mp4', Buffer.alloc(2 << 20)),
  };
  const site = await serve(t, (target) => {
    const [, kind, number] = /^\/(hop|deep|day\?)(\d+)$/.exec(target) ?? [];
    const next = `/${kind}${Number(number) + 1}`;
    if (kind) return kind === 'hop' ? redirect(next) : links(next);
    if (target.startsWith('/nest/')) return links('more/');
    return target === '/' ? links(...Object.keys(routes), long, '/hop0', '/deep1', '/day?1', '/nest/') : routes[target];
  });
  const given = {
    timeout: 1500,
    deadline: 2000,
    retries: 0,
    'parse.max': 100_000,
    'depth.max': 12,
    'traps.queries': 5,
  };
  const overrides = Object.fromEntries(Object.entries(given).map(([key, value]) => [`site.${key}`, value]));
  const { resources, limits, outcome } = await crawl(t, site.url, { overrides });
  const settings = {
    '/large': 'parse.max',
    '/bomb': 'parse.max',
    [long]: 'url.max',
    '/hop21': 'redirects.max',
    '/deep13': 'depth.max',
    '/day?6': 'traps.queries',
    [`/nest/${'more/'.repeat(9)}`]: 'traps.repeats',
  };
  for (const [path, key] of Object.entries(settings)) {
    t.match(resources[path].reason, `(site.${key})`);
    t.ok(
      limits.some(({ reason }) => reason === resources[path].reason),
      `the summary names ${key}`,
    );
  }
  t.match(resources, { '/silent': { reason: 'site.timeout' }, '/drips': { reason: 'site.deadline' } });
  t.match(resources['/video'], { state: 'FETCHED', size: 2 << 20 });
  t.strictSame([outcome, resources['/behind']], ['completed', undefined]);
});
