import { linkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inScratch, inTurn } from '../measure.js';
import { NGINX_NEEDS, withNginx } from '../nginx.js';
import { expectRows, scraping } from '../scrape.js';

const PAGES = 150;
const PRODUCTS = 22_000;
const LINKS = 1_000_000;

const repeated = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

const product = (index) =>
  `<div class="product" id="p${index}"><h2>Product ${index}</h2><p>A few <b>words</b> about it.</p>` +
  `<span class="price">${index}.50</span></div>\n`;

function writeSite(root) {
  const write = (name, body) => writeFileSync(join(root, name), `<!doctype html><title>Large</title>${body}`);
  write('0.html', `<h1>Products</h1>${repeated(PRODUCTS, product)}<p class="last">End`);
  for (let page = 1; page < PAGES; page++) linkSync(join(root, '0.html'), join(root, `${page}.html`));
  write(
    'index.html',
    repeated(PAGES, (page) => `<a href="${page}.html">Page</a>`),
  );
  write('links.html', `<h1>Links</h1>${repeated(LINKS, (link) => `<a href="/p/${link}">x</a>\n`)}`);
}

async function measureAll(url, rounds) {
  const title = { match: 'html$', 'field.title.select': 'h1' };
  const results = await inTurn(
    {
      '150 pages of 3 MB': scraping(url, title),
      'the same, with a query that reads every node': scraping(url, {
        ...title,
        'field.end.select': ':containsOwn(End)',
      }),
      // Each link is stored, and none is asked for.
      'a page of 25 MB with a million links': scraping(`${url}links.html`, title, ['-D', 'site.depth.max=0']),
    },
    rounds,
  );
  const [titles, ends, links] = Object.values(results);
  expectRows(titles, PAGES, /^Products,/);
  expectRows(ends, PAGES, /^Products,End,/);
  expectRows(links, 1, /^Links,/);
}

export default {
  title: 'peak memory while large pages are scraped',
  needs: { ...NGINX_NEEDS },
  run: () =>
    inScratch((root) => {
      writeSite(root);
      return withNginx(root, ({ url }) => measureAll(url, 1));
    }),
};
