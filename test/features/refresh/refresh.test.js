import t from 'tap';
import { crawl, pluginFile, TITLES } from '../../support/crawl.js';
import { answer, folder, links, serve, typed } from '../../support/site.js';

const page = (title, ...hrefs) => {
  const body = `<title>${title}</title>${links(...hrefs)}`;
  const etag = `"${Buffer.from(body).toString('hex')}"`;
  return (request, response) =>
    (request.headers['if-none-match'] === etag ? answer(304) : typed('text/html', body, { etag }))(request, response);
};

/** A crawled site, and a function that crawls it again. */
async function crawled(t, routes, settings = {}) {
  const site = await serve(t, routes);
  const options = { outDir: folder(t), plugins: [pluginFile(t, TITLES)], read: ['titles'] };
  const again = async (overrides) => {
    site.log.length = 0;
    const result = await crawl(t, site.url, { ...options, overrides: { 'site.retries': 0, ...overrides } });
    const changed = Object.entries(result.resources).map(([path, { change }]) => [path, change]);
    return {
      ...result,
      titles: result.records.titles.map(({ title }) => title).sort(),
      changed: Object.fromEntries(changed),
    };
  };
  await again(settings);
  return { site, again };
}

await t.test('reports new, changed and gone, and reuses what is unchanged', async (t) => {
  const { site, again } = await crawled(t, {
    '/': page('home', 'edited', 'deleted', 'dated'),
    '/edited': page('old', 'orphan'),
    '/deleted': page('deleted'),
    '/orphan': page('orphan'),
    '/dated': typed('text/html', '<title>dated</title>', { 'last-modified': 'Wed, 01 Jan 2020 00:00:00 GMT' }),
  });
  Object.assign(site.routes, { '/edited': page('edited', 'added'), '/added': page('added'), '/deleted': answer(410) });
  const result = await again();
  t.strictSame(result.changed, {
    '/': 'same',
    '/edited': 'changed',
    '/deleted': 'gone',
    '/dated': 'same',
    '/orphan': 'gone',
    '/added': 'new',
  });
  t.strictSame(result.changes, { new: 1, changed: 1, same: 2, gone: 2 });
  t.strictSame(result.titles, ['added', 'dated', 'edited', 'home']);
  const asked = (path) => site.log.find(({ target }) => target === path).headers;
  t.ok(asked('/')['if-none-match']);
  t.equal(asked('/dated')['if-modified-since'], 'Wed, 01 Jan 2020 00:00:00 GMT');
});

await t.test('reads every page again when a plugin setting has changed', async (t) => {
  const { again } = await crawled(t, { '/': page('home', 'a'), '/a': page('a') });
  const result = await again({ 'plugin.titles.prefix': '>' });
  t.strictSame([result.titles, result.changed], [['>a', '>home'], { '/': 'same', '/a': 'same' }]);
});

await t.test('an outage keeps the earlier records', async (t) => {
  const routes = { '/': page('home', 'a'), '/a': page('a', 'b'), '/b': page('b') };
  const { site, again } = await crawled(t, { ...routes });
  for (const path of ['/a', '/', '/robots.txt']) {
    site.routes[path] = answer(503);
    const result = await again();
    t.strictSame([result.titles, result.changes.gone], [['a', 'b', 'home'], 0], `${path} is down`);
    t.equal(result.outcome, path === '/a' ? 'completed' : 'failed');
  }
  Object.assign(site.routes, routes, { '/robots.txt': undefined });
  t.strictSame((await again()).changes, { new: 0, changed: 0, same: 3, gone: 0 });
});

await t.test(
  'a base URL that redirects for a while keeps the records behind it, and one that moves does not',
  async (t) => {
    const home = page('home', 'a');
    const { site, again } = await crawled(t, {
      '/': home,
      '/a': page('a', 'b'),
      '/b': page('b'),
      '/shut': page('shut'),
    });
    const redirect = (status) => (_, response) => response.writeHead(status, { location: '/shut' }).end();
    for (const status of [302, 307]) {
      site.routes['/'] = redirect(status);
      const { titles, changes } = await again();
      t.strictSame([titles, changes.gone], [['a', 'b', 'home'], 0], `${status}`);
    }
    site.routes['/'] = home;
    t.strictSame((await again()).titles, ['a', 'b', 'home']);
    site.routes['/'] = redirect(301);
    t.strictSame((await again()).titles, ['shut']);
  },
);

await t.test('changed rules decide again, both ways', async (t) => {
  const routes = { '/': page('home', 'a'), '/a': page('a', 'b'), '/b': page('b') };
  const { again } = await crawled(t, routes, { 'site.depth.max': 1 });
  t.strictSame((await again()).titles, ['a', 'b', 'home']);
  t.strictSame((await again({ 'site.depth.max': 0 })).titles, ['home']);
});
