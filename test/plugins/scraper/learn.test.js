import { crawl } from 'jspider';
import t from 'tap';
import { tryPage } from '../../../build/plugins/scraper/learn/trial.js';
import { serve, typed } from '../../support/site.js';
import { card, framed, prose, shelf, times } from './pages.js';

const jsonLd = (thing) => `<script type="application/ld+json">${JSON.stringify(thing)}</script>`;
const related = `<section class="more"><h2>Others bought</h2><ul>${times(8, (n) => card(n + 10))}</ul></section>`;
const table = (headings, rows) =>
  `<table><tr>${headings.map((text) => `<th>${text}`).join('')}${rows.map((row) => `<tr>${row.map((text) => `<td>${text}`).join('')}`).join('')}</table>`;
const teasers = (folder) =>
  times(5, (n) => `<li><a href="/${folder}/${n}">The ${folder} of year ${n}</a> <span>${prose(n, 6)}</span>`);

/** By path: the page, how many items it has, and the second of them, or the only one. */
const CASES = {
  '/sale': [
    framed(
      'Angebote',
      `<ul>${times(6, (n) => card(n, n % 2 ? `1.2${n}9,00 €` : `<del>99,00 €</del> <ins>4${n}<sup>95</sup> €</ins>`))}</ul>`,
      { lang: 'de' },
    ),
    6,
    { title: 'Spade 2', url: '/p/2', image: '/i/2.jpg', price: 42.95, currency: 'EUR' },
  ],
  '/spoken-sale': [
    framed(
      'Sale',
      `<ul>${times(6, (n) => card(n, n % 2 ? `$${n}0.00` : `<del>$99.00</del> <span>Original price was: $99.00.</span><ins>$4${n}.00</ins><span>Current price is: $4${n}.00.</span>`))}</ul>`,
    ),
    6,
    { title: 'Spade 2', url: '/p/2', image: '/i/2.jpg', price: 42, currency: 'USD' },
  ],
  '/days': [
    framed(
      'Log',
      `<table>${times(8, (n) => `<tr class="day"><td>2025-03-0${n}<td>${times(n === 3 ? 2 : 1, (k) => `<tr><td class="hour">10:0${k}<td><span class="message">${prose(n + 9 * k)}</span>`)}`)}</table>`,
    ),
    9,
    { date: '2025-03-02', hour: '10:01', text: prose(11) },
  ],
  '/subjects': [
    framed(
      'Slugs in the beds',
      times(
        4,
        (n) =>
          `<div class="post"><h3>${n > 1 ? 'Re: ' : ''}Slugs in the beds</h3><a href="/member/${n}">Ann ${n}</a> <time datetime="2025-03-0${n}">then</time><div class="content">I have found ${n}0 of them under the boards this morning.</div></div>`,
      ),
    ),
    4,
    { date: '2025-03-02', author: 'Ann 2', text: 'I have found 20 of them under the boards this morning.' },
  ],
  '/generated': [
    framed(
      'Jobs',
      `<div class="sc-bdVaJa kXyZab">${times(5, (n) => `<div class="Job_card__a1B2c"><h3 class="css-9x8y7z"><a href="/job/${n}">Gardener ${n}</a></h3><p class="Job_location__Zx9_q">Town ${n}</p><p><b>Salary:</b> ${n}0000</p></div>`)}</div>`,
    ),
    5,
    { title: 'Gardener 2', url: '/job/2', salary: 20000, location: 'Town 2' },
  ],
  '/rows-of-three': [
    framed(
      'Seeds',
      times(
        3,
        (row) =>
          `<div class="row">${times(3, (n) => `<div class="col-4"><a href="/s/${row}${n}"><img src="data:," data-src="/${row}${n}.png">Seed ${row}${n}</a><b>£${n}.20</b></div>`)}</div>`,
      ),
    ),
    9,
    { title: 'Seed 12', url: '/s/12', image: '/12.png', price: 2.2, currency: 'GBP' },
  ],
  '/french': [
    framed(
      'Actualités',
      times(
        4,
        (n) =>
          `<article><h2><a href="/a/${n}">Récolte ${n}</a></h2><p class="meta">Publié le ${n} févr. 2025 par <a href="/x${n % 2}">Anne ${n % 2}</a></p><p>${prose(n)}</p><a href="/a/${n}">Lire la suite</a></article>`,
      ),
      { lang: 'fr' },
    ),
    4,
    { title: 'Récolte 2', url: '/a/2', date: '2025-02-02', author: 'Anne 0', text: prose(2) },
  ],
  '/quotes': [
    framed(
      'Sayings',
      times(
        5,
        (n) =>
          `<div class="quote"><span class="text">${prose(n)}</span><span>by <small class="author">Sage ${n}</small></span><div class="tags">Tags: <a class="tag" href="/tag/all">all</a> <a class="tag" href="/tag/t${n % 2}">t${n % 2}</a></div></div>`,
      ),
    ),
    5,
    { author: 'Sage 2', tags: ['all', 't0'], text: prose(2) },
  ],
  '/two-rows': [
    framed(
      'Links',
      `<table>${times(6, (n) => `<tr class="story"><td>${n}.<td class="title"><a href="https://site${n}.example/story">A story about hedge ${n}</a><tr><td><td><span class="score">${n}1 points</span> by <a href="/user?id=u${n}">u${n}</a><tr class="gap">`)}</table>`,
    ),
    6,
    {
      title: 'A story about hedge 2',
      url: 'https://site2.example/story',
      author: 'u2',
      field: '2.',
      score: '21 points',
    },
  ],
  '/terms': [
    framed(
      'Papers',
      `<dl>${times(4, (n) => `<dt><a href="/paper/${n}">On the growth of bean ${n}</a><dd>${prose(n)}`)}</dl>`,
    ),
    4,
    { title: 'On the growth of bean 2', url: '/paper/2', text: prose(2) },
  ],
  '/table': [
    framed(
      'Harvest',
      table(
        ['Crop', 'Weight (kg)', 'Sown', 'Price'],
        [1, 2, 3, 4].map((n) => [`Bean ${n}`, `${n}.5`, `1${n + 2}/03/2025`, `$${n}.00`]),
      ),
    ),
    4,
    { price: 2, currency: 'USD', date: '2025-03-14', crop: 'Bean 2', weight_kg: 2.5 },
  ],
  '/files/': [
    `<h1>Index of /files/</h1><pre><a href="?C=N">Name</a> <a href="?C=M">Last modified</a><hr><a href="../">../</a>\n${times(3, (n) => `<a href="f${n}.zip">f${n}.zip</a>     0${n}-Mar-2025 10:00    ${n}K\n`)}</pre>`,
    3,
    { title: 'f2.zip', url: '/files/f2.zip', date: '2025-03-02T10:00:00', size: '2K' },
  ],
  '/featured': [
    framed(
      'News',
      `<article class="big"><h2 class="headline"><a href="/n/0">Top story</a></h2><p>${prose(9)}</p></article><ol>${times(5, (n) => `<li><h2 class="headline"><a href="/n/${n}">Story ${n}</a></h2><time datetime="2025-01-0${n}">then</time>`)}</ol>`,
    ),
    6,
    { title: 'Story 1', url: '/n/1', date: '2025-01-01' },
  ],
  '/signed-teasers': [
    framed(
      'Blog',
      `<aside id="top"><article><h2><a href="/n/9">Story 9</a></h2><time datetime="2025-01-09">then</time><p>${prose(9, 60)}</p></article></aside><ol>${times(8, (n) => `<li><h2><a href="/n/${n}">Story ${n}</a></h2><div class="entry-content"><time datetime="2025-01-0${n}">then</time> <a class="author" href="/author/${n % 2}">Ann ${n % 2}</a><p>${prose(n, 50)}</p><a class="more" href="/n/${n}">more</a></div>`)}</ol>`,
    ),
    9,
    { title: 'Story 1', url: '/n/1', date: '2025-01-01', author: 'Ann 1', text: prose(1, 50) },
  ],
  '/thread': [
    framed(
      'Slugs',
      times(
        4,
        (n) =>
          `<div class="post" id="p${n}"><div class="who"><a href="/member/${n % 2}">Имя ${n % 2}</a><div>Сообщений: 1${n % 2}</div></div><span>${n} марта 2025, 10:0${n}</span><div class="body"><div class="words">${prose(n, n * 8)}</div><div class="signature">Dig for victory, number ${n % 2}</div></div><a href="/reply?${n}">Ответить</a></div>`,
      ),
      { lang: 'ru' },
    ),
    4,
    { date: '2025-03-02T10:02:00', author: 'Имя 0', text: prose(2, 16) },
  ],
  '/declared': [
    framed('Steel spade', `<p class="price">$31.00</p><dl><dt>Weight<dd>2 kg</dl>${related}`, {
      head: jsonLd({
        '@type': 'Product',
        name: 'Steel spade',
        sku: 'S-1',
        description: 'Digs.',
        offers: { price: '31.00', priceCurrency: 'CAD' },
      }),
    }),
    1,
    { title: 'Steel spade', price: 31, currency: 'CAD', sku: 'S-1', weight: '2 kg', text: 'Digs.' },
  ],
  '/shown': [
    framed(
      'Stahlspaten',
      `<div><s>59,90 €</s> <span class="preis">49,90 €</span></div><p>Art.-Nr.: 4711-B</p><button>In den Warenkorb</button>${related}`,
      { lang: 'de' },
    ),
    1,
    { title: 'Stahlspaten', price: 49.9, currency: 'EUR', sku: '4711-B' },
  ],
  '/article': [
    framed(
      'Frost',
      `<article><p class="byline">By Ann Lee</p><time datetime="2025-02-03">Monday</time><div class="story">${times(3, (n) => `<p>${prose(n, 40)}</p>`)}</div></article><ol class="comments">${times(3, (n) => `<li class="comment"><b class="author">Bo ${n}</b> <time datetime="2025-02-0${n + 3}">later</time><p>${prose(n)}</p>`)}</ol>`,
    ),
    1,
    { title: 'Frost', date: '2025-02-03', author: 'Ann Lee', text: [1, 2, 3].map((n) => prose(n, 40)).join(' ') },
  ],
  '/community-garden': [
    framed(
      'Frost',
      `<article class="post-40 post"><h1>Frost</h1><div class="entry-content"><p>${prose(1, 40)}</p></div><footer><time datetime="2025-02-03">Monday</time> By <a rel="author" href="/author/ann">Ann Lee</a></footer></article><ol class="comment-list">${times(2, (n) => `<li><article><footer><b class="author">Bo ${n}</b> <time datetime="2025-02-0${n + 3}">later</time></footer><div><p>${prose(n)}</p></div></article>`)}</ol><aside>${times(5, (n) => `<article><span class="comment-author">Cy</span> on <a href="/a/${n}#comment-${n}">The harvest of the year ${n}</a></article>`)}</aside>`,
    ).replace('<h1>Frost</h1>', ''),
    1,
    { title: 'Frost', date: '2025-02-03', author: 'Ann Lee', text: prose(1, 40) },
  ],
  '/signed-below': [
    framed(
      'Frost',
      `<div class="story"><p>${prose(1, 80)}</p></div><div class="boxes"><time datetime="2025-02-03">Monday</time><p class="author">Ann Lee</p></div><ol class="comments"><li><div class="boxes"><b class="author">Bo</b> <time datetime="2025-02-04">later</time><p>${prose(2, 6)}</p></div></ol>`,
    ),
    1,
    { title: 'Frost', date: '2025-02-03', author: 'Ann Lee', text: prose(1, 80) },
  ],
  '/app': [
    framed(
      'Shop',
      `<div id="root"></div><script>window.__STATE__ = ${JSON.stringify({
        menu: [
          { name: 'a', url: '/a' },
          { name: 'b', url: '/b' },
        ],
        shop: {
          hits: [1, 2, 3].map((n) => ({
            name: `Hoe ${n}`,
            url: `/h/${n}`,
            price: { amount: n + 0.5 },
            inStock: n > 1,
          })),
        },
      })}; start();</script>`,
    ),
    3,
    { title: 'Hoe 2', url: '/h/2', price: 2.5, in_stock: true },
  ],
  '/app-product': [
    framed(
      'Shop',
      `<script id="data" type="application/json">${JSON.stringify({ page: { product: { name: 'Hoe', price: 9.5, sku: 'H-1' } } })}</script>`,
    ),
    1,
    { title: 'Hoe', price: 9.5, sku: 'H-1' },
  ],
  '/api': [
    typed(
      'application/json',
      JSON.stringify({
        next: '/api?page=2',
        results: [1, 2].map((n) => ({
          id: n,
          title: `T${n}`,
          created_at: 1735689600,
          user: { login: 'ann' },
          body: `<p>A <a href="/x">link</a></p>`,
        })),
      }),
    ),
    2,
    { title: 'T2', date: '2025-01-01T00:00:00Z', author: 'ann', id: 2, text: 'A [link](/x)' },
  ],
  '/lines': [
    typed('application/x-ndjson', '{"name":"a","n":1}\n{"name":"b","n":12345678901234567891}\n'),
    2,
    { title: 'b', n: '12345678901234567891' },
  ],
  '/rss': [
    typed(
      'application/rss+xml',
      `<rss><channel><title>All</title>${times(2, (n) => `<item><title>A &amp; ${n}</title><link>/r/${n}</link><pubDate>Tue, 0${n} Apr 2025 08:00:00 GMT</pubDate><description><![CDATA[<p>Very <b>good</b></p>]]></description></item>`)}</channel></rss>`,
    ),
    2,
    { title: 'A & 2', url: '/r/2', date: '2025-04-02T08:00:00Z', text: 'Very **good**' },
  ],
  '/atom': [
    typed(
      'application/atom+xml',
      `<feed xmlns="http://www.w3.org/2005/Atom">${times(2, (n) => `<entry><title>E${n}</title><link href="/e/${n}"/><updated>2025-04-0${n}T08:00:00+02:00</updated><author><name>Ann</name></author><content type="html">&lt;i&gt;so&lt;/i&gt;</content></entry>`)}</feed>`,
    ),
    2,
    { title: 'E2', url: '/e/2', date: '2025-04-02T08:00:00+02:00', author: 'Ann', text: '*so*' },
  ],
};

/** By path: the pager, and where the found selector must lead. */
const PAGERS = {
  '/pager/rel': ['<a rel="next" href="/n2">on</a>', '/n2'],
  '/pager/class': ['<ul><li class="next"><a href="/n2">→</a></ul>', '/n2'],
  '/pager/any-word': [
    '<div><b>1</b> <a href="?s=2">2</a> <a href="?s=3">3</a> <a href="?s=2">Seuraava</a> <a href="?s=9">Viimeinen</a></div>',
    '/pager/any-word?s=2',
  ],
  '/pager/numbers': [
    '<ul class="pages"><li class="active"><a href="?page=1">1</a><li><a href="?page=2">2</a><li><a href="?page=3">3</a></ul>',
    '/pager/numbers?page=2',
  ],
  '/pager/plain': ['<p>Page: <b>1</b> <a href="?page=2">2</a> <a href="?page=3">3</a></p>', '/pager/plain?page=2'],
  '/pager/cursor': ['<a href="?after=xyz">Older posts</a>', '/pager/cursor?after=xyz'],
  '/pager/none': ['<a href="/about">More about us</a>', undefined],
};

/** By path of a thread: a link below its posts, and whether that turns the page. */
const THREAD_LINKS = {
  '/t/slugs/': ['<a href="2.html">Next</a>', true],
  '/t/slugs/1.html': ['<a href="2.html">Next</a>', true],
  '/t/slugs/start.html': ['<a href="2.html">Next page »</a>', true],
  '/t/4711-slugs.html': ['<a href="4711-slugs-s20.html">Weiter</a>', true],
  '/t/4711/3/': ['<a rel="next" href="../4/">on</a>', true],
  '/t/4711': ['<a href="4712">Next</a>', false],
  '/t/7': ['<a href="8">Next topic</a>', false],
  '/t/snails': ['<a href="worms">Next</a>', false],
  '/t/show?id=5': ['<a href="?id=5&view=next">Next</a>', false],
};
const posts = times(
  4,
  (n) =>
    `<div class="post"><a href="/member/${n}">Ann ${n}</a> <time datetime="2025-03-0${n}">then</time><div class="body">${prose(n)}</div></div>`,
);

const entries = (from, count) =>
  times(
    count,
    (n) => `<div class="entry"><h3><a href="/e/${from + n}">Entry ${from + n}</a></h3><p>${prose(from + n)}</p></div>`,
  );

const OTHERS = {
  '/one-shape': framed(
    'Club',
    `<section><h2>Talks</h2>${entries(0, 5)}</section><section><h2>Walks</h2>${entries(10, 4)}</section>`,
  ),
  '/one-parent': framed('Club', `<h2>Talks</h2>${entries(0, 5)}<h2>Walks</h2>${entries(10, 4)}`),
  '/by-id': framed('Club', `<div id="talks">${entries(0, 5)}</div><div id="walks">${entries(10, 4)}</div>`),
  '/years': framed('Club', `<h2>2025</h2>${entries(0, 5)}<h2>2024</h2>${entries(10, 4)}`),
  '/pinned': framed('Club', `<h2>Pinned</h2>${entries(0, 2)}<h2>All</h2>${entries(10, 7)}`),
  '/paged': framed('Club', `<h2>New</h2>${entries(0, 5)}<h2>Old</h2>${entries(10, 4)}<a href="?page=2">Next</a>`),
  '/about': framed('About', `<p>${prose(1)}</p><p>${prose(2)}</p>`),
  '/two-lists': framed(
    'Library',
    `<h2>Books</h2><ul>${teasers('books')}</ul><h2>Films</h2><ul>${teasers('films')}</ul>`,
  ),
  '/two-tables': framed(
    'Club',
    table(
      ['Name', 'Age'],
      [1, 2, 3, 4].map((n) => [`Ann ${n}`, `3${n}`]),
    ) +
      table(
        ['Hall', 'Seats'],
        [1, 2, 3, 4].map((n) => [`Hall ${n}`, `9${n}`]),
      ),
  ),
  '/examples': framed(
    'Trees',
    `<ul>${times(5, (n) => `<li data-stock="${n}7"><h2><a href="/t/${n}">Tree ${n}</a></h2><div>Grows to ${n}.5 m in zone ${'ABCDE'[n - 1]}</div>${n === 4 ? '<em class="rare">Last one</em>' : ''}`)}</ul>`,
  ),
};

const bodies = { ...OTHERS };
for (const [path, [body]] of Object.entries(CASES)) bodies[path] = body;
for (const [path, [pager]] of Object.entries(PAGERS)) bodies[path] = shelf(pager);
for (const [path, [link]] of Object.entries(THREAD_LINKS)) bodies[path] = framed('Slugs', posts + link);
const site = await serve(t, bodies);
const { origin } = new URL(site.url);
const pages = new Map();
const options = { types: ['*/*'], overrides: { 'site.depth.max': 0, 'jspider.threads.thinkers.count': 1 } };
for await (const page of crawl(
  Object.keys(bodies).map((path) => origin + path),
  options,
))
  pages.set(page.url.slice(origin.length), page);

const UNSET = {
  item: null,
  table: null,
  json: null,
  script: null,
  match: null,
  follow: null,
  locale: null,
  expect: [],
  example: {},
  field: {},
};

function learn(path, settings = {}) {
  const records = { items: [], 'scraper.plans': [] };
  const emit = (collection, record) =>
    records[collection]?.push(JSON.parse(JSON.stringify(record).replaceAll(origin, '')));
  const page = Object.assign(pages.get(path), { emit, follow() {}, skipLinks() {} });
  tryPage(page, { ...UNSET, ...settings });
  return { page, plan: records['scraper.plans'][0], items: records.items.map(({ _url, ...item }) => item) };
}

t.test('each kind of page gives its records', async (t) => {
  for (const [path, [, count, item]] of Object.entries(CASES)) {
    const { items, plan } = learn(path);
    t.strictSame([items.length, items[1] ?? items[0]], [count, item], path);
    t.notMatch(JSON.stringify(plan), /css-|sc-|kXyZab|a1B2c|Zx9/, 'with no generated name');
  }
});

t.test('the next page is found by its markup or its number', async (t) => {
  for (const [path, [, next]] of Object.entries(PAGERS)) {
    const { page, plan } = learn(path);
    const [href] = page
      .select(plan.settings.follow)
      .toArray()
      .map(({ attribs }) => page.resolve(attribs.href).slice(origin.length));
    t.equal(href, next, path);
  }
  t.strictSame(learn('/api').plan.settings.next, { json: 'next', param: null });
});

t.test("a thread's next page is told from the next thread", async (t) => {
  for (const [path, [, turns]] of Object.entries(THREAD_LINKS)) {
    const { page, plan } = learn(path);
    t.strictSame([plan.kind, page.select(plan.settings.follow).length], ['a thread', Number(turns)], path);
  }
});

t.test('two lists of one shape are kept apart, and one list in parts is not', async (t) => {
  for (const path of ['/one-shape', '/one-parent', '/by-id']) {
    const choices = [...learn(path).plan.refusal.matchAll(/scraper\.item=(.*)' /g)];
    t.strictSame(
      choices.map(([, item]) => learn(path, { item }).items.length),
      [5, 4, 9],
      path,
    );
    t.notMatch(choices.join(), /nth-/);
    t.match(learn(path, { example: { title: 'Entry 12' } }).items, { length: 4, 0: { title: 'Entry 11' } });
  }
  for (const path of ['/years', '/pinned', '/paged']) {
    t.equal(learn(path).items.length, 9, path);
    t.equal(learn(path, { example: { number: '12' } }).items.length, 9, 'an example that adds a field loses no row');
    t.equal(learn(path, { example: { title: 'Entry 12' } }).items[0].title, 'Entry 11');
  }
});

t.test('no list, or two, give no rows, and each choice works', async (t) => {
  t.match(learn('/about'), { items: { length: 0 }, plan: { refusal: /has no list.*--example/ } });
  for (const [path, firstValues] of [
    ['/two-lists', ['The books of year 1', 'The films of year 1']],
    ['/two-tables', ['Ann 1', 'Hall 1']],
  ]) {
    const { items, plan } = learn(path);
    t.strictSame(items, []);
    const choices = [...plan.refusal.matchAll(/scraper\.item=(.*)' /g)].map(([, item]) => learn(path, { item }).items);
    t.strictSame(choices.map(([first]) => Object.values(first)[0]).sort(), firstValues);
  }
});

t.test('an example finds its field, and chooses the list', async (t) => {
  const example = { height: '2.5', zone: 'B', stock: '27', note: 'Last one' };
  const { items } = learn('/examples', { example });
  t.has(items[3], { title: 'Tree 4', height: 4.5, zone: 'D', stock: 47, note: 'Last one' });
  t.has(items[0], { height: 1.5, note: null });
  t.equal(learn('/two-lists', { example: { name: 'The films of year 3' } }).items[0].name, 'The films of year 1');
  t.has(learn('/declared', { example: { kilos: '2' } }).items, [{ kilos: 2 }]);
  t.strictSame(learn('/examples', { example: { colour: 'red' } }).plan.unfound, ['colour']);
});
