import { once } from 'node:events';
import { createServer } from 'node:http';
import { inTurn } from '../measure.js';
import { expectRows, scraping } from '../scrape.js';

const SIZES = [20_000, 200_000];
const ROWS_PER_LIST = 100;
const WORDS = 'Words that describe it. '.repeat(12);
const SETTINGS = {
  item: 'li',
  follow: 'a[rel=next]',
  'field.name.select': 'a',
  'detail.select': 'a',
  'detail.field.sku.select': '.sku',
  'detail.field.description.select': '.description',
};

/** `/SIZE/list/N` has the rows from N on, and `/SIZE/item/N` is a row's detail page. */
function pageAt(path) {
  const [, size, kind, number] = path.split('/');
  if (kind === 'item') return `<h1>Item</h1><p class="sku">S${number}<p class="description">${number}: ${WORDS}`;
  if (kind !== 'list') return undefined;
  const [first, next] = [Number(number), Number(number) + ROWS_PER_LIST];
  const rows = Array.from(
    { length: ROWS_PER_LIST },
    (_, row) => `<li><a href="../item/${first + row}">N${first + row}</a>`,
  );
  return `<ul>${rows.join('')}</ul>${next < size ? `<a rel="next" href="${next}">Next</a>` : ''}`;
}

export default {
  title: 'peak memory while a list is joined to its detail pages',
  async run() {
    const server = createServer(({ url }, response) => {
      const page = pageAt(url);
      response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    try {
      for (const size of SIZES) {
        const url = `http://127.0.0.1:${server.address().port}/${size}/list/0`;
        const results = await inTurn(
          { [`${size} rows`]: scraping(url, SETTINGS, ['-D', `site.depth.max=${size}`]) },
          1,
        );
        expectRows(Object.values(results)[0], size, /^N(\d+),S\1,\1: Words/);
      }
    } finally {
      server.close();
    }
  },
};
