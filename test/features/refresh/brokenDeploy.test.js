import { readdirSync } from 'node:fs';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, serve, typed } from '../../support/site.js';

const range = (length) => Array.from({ length }, (_, index) => index + 1);
const framed = (title, body) =>
  `<title>${title}</title><nav><a href=/>Home of the shop</a></nav><h1>${title}</h1>${body}<footer>All rights are reserved</footer>`;
const prose = (id, count) =>
  range(count)
    .map(
      (part) =>
        `<p>Part ${part} of story ${id} tells at some length what happened there, and why it matters to us.</p>`,
    )
    .join('');
const SCRAPE = {
  config: 'scrape',
  read: ['items'],
  overrides: {
    'plugin.scraper.item': 'li',
    'plugin.scraper.field.name.select': 'b',
    'plugin.scraper.field.price.select': 'i',
  },
};
const shelf = (page, count, price) =>
  framed(
    `Page ${page}`,
    range(count)
      .map((id) => `<li><b>Thing ${page}-${id}</b> <i>${price}</i>`)
      .join('') + links('/2', '/3'),
  );

/** Crawls the site as it is, changes its routes, and answers with the refresh. */
async function refreshed(t, routes, changes, options) {
  const [site, outDir] = [await serve(t, routes), folder(t)];
  t.strictSame((await crawl(t, site.url, { ...options, outDir })).errors, []);
  Object.assign(site.routes, changes);
  return { ...(await crawl(t, site.url, { ...options, outDir })), outDir };
}

await t.test('a field that every record had is not emptied', async (t) => {
  const shop = (price) => ({ '/': shelf(1, 8, price), '/2': shelf(2, 8, price), '/3': shelf(3, 8, price) });
  const { errors, records } = await refreshed(t, shop('5'), shop(''), SCRAPE);
  t.match(errors, [/24 of 24 values.*the field "price" of items/]);
  t.strictSame(new Set(records.items.map(({ price }) => price)), new Set(['5']));
});

await t.test('a short list is not replaced by a notice', async (t) => {
  const shop = { '/': shelf(1, 20, 5), '/2': shelf(2, 20, 5), '/3': shelf(3, 3, 5) };
  const { errors, records } = await refreshed(
    t,
    shop,
    { '/3': framed('Page 3', `<p>Nie udało się wczytać listy.</p>${links('/2', '/3')}`) },
    SCRAPE,
  );
  t.match(errors, [/\/3: a page without the records that it had/]);
  t.equal(records.items.length, 43);
});

await t.test('a mirror keeps the assets that are still linked to', async (t) => {
  const images = (route) => Object.fromEntries(range(8).map((id) => [`/${id}.png`, route]));
  const home = framed(
    'Gallery',
    range(8)
      .map((id) => `<img src=/${id}.png>`)
      .join(''),
  );
  const { errors, outDir } = await refreshed(
    t,
    { '/': home, ...images(typed('image/png', 'image')) },
    images(answer(404)),
    { config: 'download' },
  );
  t.match(errors, [/8 of 8 assets/]);
  t.equal(readdirSync(outDir, { recursive: true }).filter((name) => name.endsWith('.png')).length, 8);
});

await t.test('while other pages are blank, one that keeps only its comments is no edit', async (t) => {
  const blog = (parts) => ({
    '/': framed('Blog', links(...range(9).map((id) => `/${id}`))),
    ...Object.fromEntries(
      range(9).map((id) => [
        `/${id}`,
        framed(`Story ${id}`, prose(id, id > 3 ? 4 : parts) + (id === 1 ? prose('of a reader', 5) : '')),
      ]),
    ),
  });
  const { errors, records } = await refreshed(t, blog(4), blog(0), { config: 'markdown', read: ['documents'] });
  t.match(errors, [/\/1: a page that has lost text while others are left blank/]);
  t.match(records.documents.find(({ url }) => url.endsWith('/1')).markdown, /Part 4 of story 1 /);
});

await t.test('an error that names its own page, on three pages, is no edit', async (t) => {
  const stories = (count, body) =>
    Object.fromEntries(range(count).map((id) => [`/${id}`, framed(`Story ${id}`, body(id))]));
  const blog = { '/': framed('Blog', links(...range(12).map((id) => `/${id}`))), ...stories(12, (id) => prose(id, 8)) };
  const broken = stories(3, (id) => `<p>Kein Baustein teil-${id} da</p>`);
  const { errors, records } = await refreshed(t, blog, broken, { config: 'markdown', read: ['documents'] });
  t.match(errors, [/3 URLs, .*: a short text where content was/]);
  t.match(records.documents.find(({ url }) => url.endsWith('/2')).markdown, /Part 8 of story 2 /);
});
