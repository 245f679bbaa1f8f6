import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { answer, folder, redirect, serve } from '../../support/site.js';

const ONE_THREAD = { 'jspider.threads.thinkers.count': 1, 'site.retries': 0 };

function configOf(t, lines) {
  const properties = lines.trim().replace(/^\s*/gm, 'plugin.config.');
  return folder(t, { 'jspider.properties': 'jspider.extends=scrape', 'plugins/scraper.properties': properties });
}

async function scrape(t, site, lines, options) {
  const result = await crawl(t, site.url, {
    config: configOf(t, lines),
    read: ['items'],
    overrides: ONE_THREAD,
    ...options,
  });
  t.equal(result.errors.length, result.account.missing.length > 0 ? 1 : 0);
  return { ...result, items: result.records.items.map(({ _url, ...fields }) => fields), log: result.logged.join('\n') };
}

t.test('reads each kind of field', async (t) => {
  const site = await serve(t, {
    '/': `<base href="/shop/"><div class="p" data-ID="7"><h2></h2><h2>Green<br>tea <script>x</script></h2>
      <a href="tea#top"><img src="t.png"></a><i>hot</i><i>dry</i><b>1.200 €</b><p>Sizes 10, 20 <u>cm</u></p>
      <meta itemprop="brand" content="Leaf"></div><aside>note</aside><div class="p"><b>ask us</b><b>5</b></div>`,
  });
  const { items, log, failures } = await scrape(
    t,
    site,
    String.raw`item=.p
    locale=de
    field.id.attr=data-ID
    field.name.select=h2
    field.link.type=url
    field.image.select=img
    field.image.type=url
    field.tags.select=> i
    field.tags.many=true
    field.price.select=b
    field.price.type=number
    field.sizes.select=p
    field.sizes.regex=(?i)(\\d+)(?:,| CM)
    field.sizes.type=number
    field.sizes.many=true
    field.raw.select=p
    field.raw.type=html
    field.brand.select=[itemprop=brand]
    field.note.select=+ aside`,
  );
  const full = {
    id: '7',
    name: 'Green tea',
    link: `${site.url}shop/tea#top`,
    image: `${site.url}shop/t.png`,
    tags: ['hot', 'dry'],
    price: 1200,
    sizes: [10, 20],
    raw: 'Sizes 10, 20 <u>cm</u>',
    brand: 'Leaf',
    note: 'note',
  };
  const blank = Object.fromEntries(
    Object.entries(full).map(([name, value]) => [name, Array.isArray(value) ? [] : null]),
  );
  t.strictSame(items, [full, blank]);
  t.strictSame(Object.keys(items[0]), Object.keys(full), 'in the order of the file');
  t.match(log, /price +50% +1 of 2/);
  t.match(log, /price is left empty where it holds no number: "ask us" on http/);
  t.strictSame(failures, []);
  t.notOk(site.requested().includes('/shop/t.png'), 'assets are not fetched');
});

t.test('reads JSON-LD', async (t) => {
  const graph = [
    { '@type': 'WebPage', about: { '@type': 'Product', name: 'Related' } },
    {
      '@type': ['Thing', 'https://schema.org/Product'],
      name: 'Tea &amp; pot',
      brand: { '@id': '#b' },
      offers: [{ price: '1.200' }, { price: 3 }],
    },
    { '@type': 'Brand', '@id': '#b', name: 'Leaf' },
  ];
  const script = (text) => `<script type="application/ld+json">${text}</script>`;
  const site = await serve(t, { '/': script('{oops') + script(JSON.stringify({ '@graph': graph })) });
  const { items, log } = await scrape(
    t,
    site,
    `locale=de
    field.name.jsonld=Product.name
    field.brand.jsonld=Product.brand.name
    field.prices.jsonld=Product.offers.price
    field.prices.type=number
    field.prices.many=true`,
  );
  t.strictSame(items, [{ name: 'Tea & pot', brand: 'Leaf', prices: [1.2, 3] }]);
  t.match(log, /not valid JSON/);
});

t.test('no detail page loses a row, in a first run or a refresh', async (t) => {
  const row = (name, href) => `<li><b>${name}</b><a href="${href}">more</a></li>`;
  const site = await serve(t, {
    '/': `${row('a', '/one#x') + row('b', '/one') + row('c', '/moved') + row('d', '/broken') + row('e', '#') + row('f', '/gone')}
      <a href="/about">about</a><p class="next"><a href="/2">next</a></p>`,
    '/2': row('g', '/one'),
    '/one': `<h1>One</h1>${row('related', '/other')}`,
    '/moved': redirect('/two'),
    '/two': '<h1>Two</h1>',
    '/broken': answer(500),
    '/gone': redirect('/2'),
  });
  const lines = 'item=li\nfollow=.next\nfield.name.select=b\ndetail.select=a\ndetail.field.title.select=h1';
  const outDir = folder(t);
  const titles = ({ items }) =>
    items
      .map(({ name, title }) => `${name}=${title}`)
      .sort()
      .join(' ');
  const first = await scrape(t, site, lines, { outDir });
  t.equal(titles(first), 'a=One b=One c=Two d=null e=null f=null g=One');
  t.strictSame(site.requested(), ['/', '/2', '/broken', '/broken', '/gone', '/moved', '/one', '/two']);
  t.match(first.log, /page failed \(.*500.*\): http.*\/broken/);
  t.match(first.log, /finds no link/);

  Object.assign(site.routes, { '/broken': '<h1>Mended</h1>', '/2': row('h', '/two') });
  t.equal(titles(await scrape(t, site, lines, { outDir })), 'a=One b=One c=Two d=Mended e=null f=null h=Two');
});

t.test('a detail page that was read before its list is read again', async (t) => {
  const site = await serve(t, {
    '/': '<a href="/item">new</a><a href="/way">way</a>',
    '/way': '<a href="/list">list</a>',
    '/list': '<li><a href="/item">Tea</a></li>',
    '/item': '<h1>All about tea</h1><li>no item</li>',
  });
  const { items } = await scrape(
    t,
    site,
    'item=li\nfield.name.select=a\ndetail.select=a\ndetail.field.title.select=h1',
  );
  t.strictSame(items, [{ name: 'Tea', title: 'All about tea' }]);
});

t.test('fails its check without items, or without a required field', async (t) => {
  const site = await serve(t, {
    '/': '<h1>Home</h1><a href="/p/1"></a><a href="/p/2"></a>',
    '/p/1': '<h1>1</h1>',
    '/p/2': '<p>',
  });
  const gap = await scrape(t, site, 'match=/p/\nfield.title.select=h1\nfield.title.required=true');
  t.strictSame(gap.failures, [`The required field title is missing from 1 of 2 items, first on ${site.url}p/2`]);
  t.equal(gap.items.length, 2);
  t.match((await scrape(t, site, 'item=.none\nfield.title.select=h1')).failures, [/No items.*"\.none"/]);
});

t.test('never joins the digits of two elements into a number', async (t) => {
  const prices = ['$19<sup>99</sup>', '<s>20</s><b>15</b>', '<i>$</i><b>19</b><sup>.99</sup>'];
  const site = await serve(t, { '/': prices.map((price) => `<p>${price}`).join('') });
  const { items, log } = await scrape(t, site, 'item=p\nfield.price.type=number');
  t.strictSame(items, [{ price: null }, { price: null }, { price: 19.99 }]);
  t.match(log, /several elements.*"\$1999"/);
});

t.test('fails where a failed page cuts a list short', async (t) => {
  const site = await serve(t, {
    '/': '<li><a href="/item">Tea</a></li><a rel="next" href="/2"></a><a rel="next" href="/gone"></a>',
    '/item': answer(500),
    '/2': answer(500),
  });
  const lines = 'item=li\nfollow=[rel=next]\nfield.name.select=a\ndetail.select=a\ndetail.field.title.select=h1';
  t.match((await scrape(t, site, lines)).errors, [/2 of 3 wanted pages are missing.*HTTP 500/s]);
});

t.test('a bad setting stops the run before any request', async (t) => {
  const site = await serve(t, {});
  for (const [lines, message] of [
    ['item=li\nfield.a.select=p:frist', /scraper\.properties:2.*no :frist at character 2/s],
    ['item=li\nfield.a.regex=\\d+', /scraper\.properties:2.*backslash of \\d/s],
    ['field.a.select=p:matches(\\d)', /scraper\.properties:1.*backslash of \\d/s],
    ['field.a.selct=p', /select/],
    ['field.a=p', /Did you mean plugin\.config\.field\.a\.select\?/],
    ['detail=a', /Did you mean plugin\.config\.detail\.select\?/],
    ['detail.field.a=p', /Did you mean plugin\.config\.detail\.field\.a\.select\?/],
    ['detail.sku.select=p', /Did you mean plugin\.config\.detail\.field\.sku\.select\?/],
    ['a.select=p', /Did you mean plugin\.config\.field\.a\.select\?/],
    ['field.a.select=p\nexpect=b', /expect names b, which is no field/],
    ['field._url.select=p', /_url is taken/],
    ['field.a.select=p\nlocale=de_DE', /language tag/],
    ['field.a.jsonld=name', /a type and a path/],
    ['field.a.jsonld=A.b\nfield.a.select=p', /takes no select/],
    ['field.a.select=p\ndetail.select=a', /need each other/],
    ['field.a.select=p\ndetail.select=a\ndetail.field.a.select=p', /both a field and a detail field/],
  ]) {
    await t.rejects(crawl(t, site.url, { config: configOf(t, lines) }), { name: 'ConfigError', message }, lines);
  }
  t.strictSame(site.log, []);
});

t.test('reads lazy images, and what Cloudflare hid', async (t) => {
  const hidden = (text) =>
    `5a${Buffer.from(text)
      .map((byte) => byte ^ 0x5a)
      .toString('hex')}`;
  const placeholder = (hex) => `<span class="__cf_email__" data-cfemail="${hex}">[email&#160;protected]</span>`;
  const site = await serve(t, {
    '/': `<img class=i src="data:image/gif;base64,R0" data-src=a.png><img class=i src=blank.gif data-lazy-src=b.png>
      <img class=i data-original=c.png><img class=i src=blank.gif data-srcset="small.png 100w, d.png 900w">
      <img class=i src=e.png data-lazy=true srcset="large.png 2x"><p class=i data-bg="url(f.png)">Sale</p>
      <p class=i style="background-image: url('g.png')"></p><picture class=i><source data-srcset=h.png><img></picture>
      <a class=i href=link data-bg=no.png></a><h1>npm i ${placeholder(hidden('é<b>@5.1'))}</h1><h2>${placeholder('')}</h2>
      <a href="/cdn-cgi/l/email-protection#${hidden('me@shop.test?subject=a b')}">write</a>`,
  });
  const { items, log } = await scrape(
    t,
    site,
    `follow=none
    field.images.select=.i
    field.images.type=url
    field.images.many=true
    field.background.select=p
    field.background.attr=abs:data-bg
    field.command.select=h1:contains(@)
    field.mail.select=a[href^=mailto:]
    field.mail.type=url
    field.lost.select=h2`,
  );
  t.strictSame(items, [
    {
      images: [...[...'abcdefgh'].map((name) => `${site.url}${name}.png`), `${site.url}link`],
      background: `${site.url}f.png`,
      command: 'npm i é<b>@5.1',
      mail: 'mailto:me@shop.test?subject=a%20b',
      lost: '[email protected]',
    },
  ]);
  t.match(log, /lost holds a text that Cloudflare hid/);
});

t.test("a failed scrape leaves a good items.csv, and replaces another failed run's", async (t) => {
  const site = await serve(t, { '/': '<p>1</p>' });
  const outDir = folder(t);
  const config = configOf(t, 'item=p\nfield.name.select=b\nfield.name.required=true');
  const filesAfter = async (html) => {
    site.routes['/'] = html;
    await crawl(t, site.url, { config, outDir, overrides: { ...ONE_THREAD, 'plugin.csv.bom': true } });
    return ['items.csv', 'items.failed.csv']
      .filter((name) => existsSync(join(outDir, name)))
      .map((name) =>
        readFileSync(join(outDir, name), 'utf8').replaceAll(`,${site.url}`, '').replace('name,_url\r\n', ''),
      );
  };
  t.strictSame(await filesAfter('<p><b>a</b><p>'), ['\ufeffa\r\n\r\n']);
  t.strictSame(await filesAfter('<p><b>b</b><p>'), ['\ufeffb\r\n\r\n']);
  t.strictSame(await filesAfter('<p><b>é</b>'), ['\ufeffé\r\n']);
  t.strictSame(await filesAfter('<div>redesigned</div>'), ['\ufeffé\r\n', '\ufeff']);
  t.strictSame(await filesAfter('<p><b>c</b>'), ['\ufeffc\r\n']);
});

t.test('a list at two addresses gives its items once, with details from any address', async (t) => {
  const list = `<p><a href=/spade>1</a><p><a href=/spade/>2</a><p><a href="/spade?utm_source=list">3</a></p>
    <a rel=first href=/index.html>first</a>`;
  const spade = '<h1>Spade</h1>';
  const site = await serve(t, {
    '/': list,
    '/index.html': list,
    '/spade': spade,
    '/spade/': spade,
    '/spade?utm_source=list': spade,
  });
  const { items, resources } = await scrape(
    t,
    site,
    'item=p\nfollow=[rel=first]\nfield.n.select=a\ndetail.select=a\ndetail.field.name.select=h1',
  );
  t.strictSame(
    items,
    ['1', '2', '3'].map((n) => ({ n, name: 'Spade' })),
  );
  t.strictSame(
    [resources['/index.html'].duplicateOf, resources['/spade'].duplicateOf],
    [site.url, `${site.url}spade/`],
  );
});
