import t from 'tap';
import { crawl } from '../support/crawl.js';
import { answer, links, redirect, serve, typed } from '../support/site.js';

const sitemapOf = ({ url }) => typed('application/xml', `<urlset><url><loc>${url}unlinked</loc></url></urlset>`);

await t.test('/sitemap.xml is tried, and a failed guess leaves no trace', async (t) => {
  const guesses = [
    [sitemapOf, ['/sitemap.xml', '/unlinked']],
    [() => redirect('/sitemap_index.xml'), ['/sitemap_index.xml', '/unlinked']],
    [() => answer(404), []],
    [() => answer(403), []],
    [() => answer(500), []],
    [() => `<title>Not found</title>${links('/from-error')}`, []],
    [() => redirect('/welcome'), []],
  ];
  const sites = await Promise.all(
    guesses.map(() => serve(t, { '/': '<p>Home', '/unlinked': '<p>Found', '/welcome': '<p>Hello' })),
  );
  sites.forEach(
    (site, at) =>
      void Object.assign(site.routes, { '/sitemap.xml': guesses[at][0](site), '/sitemap_index.xml': sitemapOf(site) }),
  );
  const overrides = { 'jspider.input.urls': sites.map(({ url }) => url).join(' '), 'site.retries': 0 };
  const { resources, errors, failures, fetchErrors } = await crawl(t, sites[0].url, {
    config: 'checkErrors',
    overrides,
  });
  t.strictSame([errors, failures, fetchErrors], [[], [], 0]);
  const urls = Object.values(resources).map(({ url }) => url);
  t.strictSame(
    sites.map(({ origin, url }) =>
      urls.filter((each) => each.startsWith(url) && each !== url).map((each) => each.slice(origin.length)),
    ),
    guesses.map(([, found]) => found),
  );
});

await t.test('it is not tried where robots.txt names one, and takes no place among --max-pages', async (t) => {
  const routes = { '/': links('/a', '/b'), '/a': 'a', '/b': 'b' };
  const site = await serve(t, routes, { seesGuess: true });
  await crawl(t, site.url, { overrides: { 'jspider.limit.pages': 3 } });
  t.ok(['/a', '/b'].every((path) => site.requested().includes(path)));
  site.log.length = 0;
  routes['/robots.txt'] = typed('text/plain', `Sitemap: ${site.url}named.xml`);
  await crawl(t, site.url);
  t.strictSame(site.requested(), ['/', '/a', '/b', '/named.xml']);
});
