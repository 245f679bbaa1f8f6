import { answer, links, redirect, typed } from '../../support/site.js';

/** The site behind the crawls in `stored`. A store names its origin, so the address is fixed. */
export const ADDRESS = { address: '127.18.0.1', port: 18_431 };
export const ORIGIN = `http://${ADDRESS.address}:${ADDRESS.port}`;

const page = (html) => (request, response) =>
  (request.headers['if-none-match'] ? answer(304) : typed('text/html', html, { etag: '"1"' }))(request, response);

export const ITEMS = Array.from({ length: 8 }, (_, index) => `/item/${index}`);
const LEFT_OUT = ['closed', 'mailto:shop@example.org', 'x/'.repeat(40), 'http://127.18.0.2:18431/'];

export const routes = () => ({
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /closed'),
  '/': page(`<title>home</title>${links('list', 'moved', 'lost', 'loop', 'shy', ...LEFT_OUT)}`),
  '/list': page(`<title>list</title>${links(...ITEMS)}`),
  '/shy': page(`<title>shy</title><meta name="robots" content="nofollow">${links('hidden')}`),
  '/moved': redirect('/shy'),
  '/loop': redirect('/loop'),
  ...Object.fromEntries(ITEMS.map((path) => [path, page(`<title>${path}</title>`)])),
});

export const PLUGIN = `{
  name: 'titles',
  think: (page) => page.emit('titles', { title: page.text.match(/<title>(.*?)</)[1] }),
}`;

/** The site has a redirect loop and a trap, which are gaps. */
export const SETTINGS = { 'site.assets': false, 'jspider.proxy.use': false, 'jspider.incomplete.max': 40 };
export const LINK_CHECK = ['checkErrors', '-D', 'plugin.linkcheck.external=false'];

export const inPostgres = (url, crawl) => ({
  'jspider.storage.provider': 'postgres',
  'jspider.storage.config.url': url,
  'jspider.storage.config.crawl': crawl,
});
