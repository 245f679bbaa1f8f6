import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { folder, serve, typed } from '../../support/site.js';
import { card, framed, prose, times } from './pages.js';
import { scrape } from './scrape.js';

/** Two pages of three products. `shop.layout` changes their markup. */
async function serveShop(t) {
  const shop = { layout: (html) => html };
  const list = (from, pager) => framed('Spades', `<ul>${times(3, (n) => card(from + n))}</ul>${pager}`);
  const product = (n) =>
    framed(
      `Spade ${n}`,
      `<p class="price">$${n}9.50</p><div class="description">${prose(n)}</div><table><tr><th>SKU<td>S-${n}00<tr><th>Length<td>${n}0 cm</table><p>Forged in batch ${n}77.</p>`,
    );
  const site = await serve(t, (target) => {
    const [, n] = /^\/p\/(\d)$/.exec(target) ?? [];
    const html = n
      ? product(Number(n))
      : { '/': list(0, '<a href="/?page=2">Next</a>'), '/?page=2': list(3, '') }[target];
    return html && shop.layout(html);
  });
  return Object.assign(shop, site);
}

t.test('a list is learnt once, joined to its pages, and refreshed with the saved settings', async (t) => {
  const [shop, outDir] = [await serveShop(t), folder(t)];
  const [rows, saved] = ['items.csv', 'scraper/plugins/scraper.properties'].map((name) => `${outDir}/${name}`);
  const given = { 'example.batch': '177' };
  const first = await scrape(t, shop.url, given, { outDir });
  t.strictSame([first.failures, first.errors, first.items.length], [[], [], 6]);
  t.strictSame(
    first.items.find(({ title }) => title === 'Spade 5'),
    {
      title: 'Spade 5',
      url: `${shop.url}p/5`,
      image: `${shop.url}i/5.jpg`,
      price: 59.5,
      currency: 'USD',
      sku: 'S-500',
      length: '50 cm',
      batch: 577,
      text: prose(5),
    },
  );
  t.match(first.log, /Found a list with 3 items.*li\.product.*1\. Spade 1 \|/s);
  t.notOk(
    shop.log.some(({ target }) => /cart|menu/.test(target)),
    'nothing else is asked for',
  );

  writeFileSync(saved, readFileSync(saved, 'utf8').replaceAll('field.length.', 'field.size.'));
  const second = await scrape(t, shop.url, given, { outDir });
  t.notMatch(second.log, /Found a list/);
  t.match(second.items[0], { size: /cm/ }, 'an edit counts');

  const good = readFileSync(rows, 'utf8');
  shop.layout = (html) => html.replaceAll('class="product ', 'class="tile ');
  const broken = await scrape(t, shop.url, given, { outDir });
  t.not(broken.failures.length + broken.errors.length, 0);
  t.match(broken.log, /learn them again, add --fresh\. --accept keeps the settings/);
  t.equal(readFileSync(rows, 'utf8'), good);

  const anew = await scrape(t, shop.url, given, { outDir, fresh: true });
  t.strictSame([anew.errors, anew.items.length], [[], 6]);
  t.match(readFileSync(saved, 'utf8'), 'item=li.tile');
});

t.test('a dry run learns and stores nothing, and --field sets a field', async (t) => {
  const [shop, cwd] = [await serveShop(t), folder(t)];
  const found = await jspider([shop.url, 'scrape', '--dry-run'], { cwd });
  t.strictSame(
    found.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).sku),
    ['S-100', 'S-200', 'S-300'],
  );
  t.notOk(existsSync(`${cwd}/jspider-out`));
  const set = await jspider([`${shop.url}p/1`, 'scrape', '--dry-run', '--field', 'cost=p[class=price]'], { cwd });
  t.strictSame(JSON.parse(set.stdout), { cost: '$19.50', _url: `${shop.url}p/1` });
});

t.test('a page without a list fails, and leaves no file', async (t) => {
  const [site, outDir] = [await serve(t, { '/': framed('About', '<p>We dig.</p>') }), folder(t)];
  t.match((await scrape(t, site.url, {}, { outDir })).failures, [/has no list/]);
  t.notOk(existsSync(`${outDir}/items.csv`));
});

t.test("a home page without a list gives its feed's entries", async (t) => {
  const site = await serve(t, {
    '/': framed('Blog', '', { head: '<link rel="alternate" type="application/rss+xml" href="/feed">' }),
    '/feed': typed(
      'application/rss+xml',
      `<rss><channel>${times(2, (n) => `<item><title>Post ${n}</title></item>`)}</channel></rss>`,
    ),
  });
  t.strictSame((await scrape(t, site.url, {})).items, [{ title: 'Post 1' }, { title: 'Post 2' }]);
});

t.test('long numbers keep their digits in a body and a cursor', async (t) => {
  const [big, bodies] = ['12345678901234567891', []];
  const site = await serve(t, (target) =>
    target === '/'
      ? async (request, response) => {
          bodies.push((await request.toArray()).join(''));
          response.setHeader('content-type', 'application/json');
          response.end(bodies.length === 1 ? `{"hits":[1],"after":[${big},"${big}0"]}` : '{"hits":[2]}');
        }
      : undefined,
  );
  await scrape(
    t,
    site.url,
    { json: 'hits', 'next.json': 'after', 'next.param': 'after' },
    { overrides: { 'jspider.data': `{"shop":${big}7}` } },
  );
  t.strictSame(bodies, [`{"shop":${big}7}`, `{"shop":${big}7,"after":[${big},"${big}0"]}`]);
});
