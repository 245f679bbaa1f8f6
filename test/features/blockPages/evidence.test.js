// A refresh judges by what pages held and hold, whatever language they speak.
import t from 'tap';
import { crawl, pluginFile } from '../../support/crawl.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const range = (count, of) => Array.from({ length: count }, (_, n) => of(n));
const paragraph = (seed) =>
  `<p>${range(40, (n) => ((seed + 7) * 7919 + n * 104729 * (seed + 1)).toString(36)).join(' ')}</p>`;
const text = (seed, count = 4) => range(count, (n) => paragraph(seed * 10 + n)).join('');
const framed = (title, body) =>
  `<html><title>${title}</title><div>${links('/')} Seeds and Tools</div><h1>${title}</h1>${body}<div>Run by volunteers since long ago.</div></html>`;
const chapter = (n) => framed(`Chapter ${n}`, text(n));
const chapters = (count) => ({
  '/': framed('Contents', links(...range(count, (n) => `/c${n}`))),
  ...Object.fromEntries(range(count, (n) => [`/c${n}`, chapter(n)])),
});

const KEEPER = `{
  name: 'keeper',
  think(page) {
    const items = page.text.match(/<li>/g);
    if (page.url.includes('list')) for (const _ of items ?? []) page.emit('kept', { url: page.url });
    else page.emit('kept', { url: page.url, text: page.text });
  },
}`;

/** Crawls the routes, and gives a function that changes them and crawls again. */
async function crawled(t, routes, start = '') {
  const site = await serve(t, routes);
  const options = { outDir: folder(t), plugins: [pluginFile(t, KEEPER)], read: ['kept'] };
  const refresh = async (changes, overrides) => {
    Object.assign(site.routes, changes);
    const result = await crawl(t, site.url + start, { ...options, overrides: { 'site.retries': 0, ...overrides } });
    const walls = Object.keys(result.resources).filter((path) => result.resources[path].cause === 'wall');
    const texts = Object.fromEntries(result.records.kept.map(({ url, text }) => [new URL(url).pathname, text]));
    return { ...result, walls: walls.sort(), texts, count: result.records.kept.length };
  };
  return { site, refresh, first: await refresh({}) };
}

await t.test('one error page is kept out in any language, and ordinary edits come through', async (t) => {
  const { refresh, first } = await crawled(t, chapters(20));
  const errors = {
    '/c0': '<title>メンテナンス中</title><h1>ただいまメンテナンス中です</h1><p>しばらくお待ちください。',
    '/c1': framed('Ошибка', '<p>Не удалось загрузить страницу.</p>'),
    '/c2': '<b>PDOException</b>: SQLSTATE[HY000] [2002] in /srv/db.php on line 3',
    '/c3': `${chapter(3).split('<p>', 2).join('<p>')}<b>Uncaught TypeError</b> in /srv/page.php`,
    '/c4': framed('Chapter 4', ''),
    '/c5': typed('text/plain', 'rate limit exceeded'),
    '/c6': redirect('/pause'),
    '/pause': '<title>Pausa</title><p>Torniamo presto.',
  };
  const edits = {
    '/c10': framed('Chapter 10', text(110)),
    '/c11': framed('Tuning your database connection pool', text(11)),
    '/c12': framed('Chapter 12', text(12, 1)),
    '/c13': framed('Chapter 13', text(113, 1)),
    '/c14': framed('Another subject', text(114, 3)),
    '/c15': `<title>15</title><article>${text(15)}</article>`,
    '/c16': framed('Chapter 16', `${text(16)}<form><input type=password></form>`),
  };
  const second = await refresh({ ...errors, ...edits });
  t.strictSame(second.walls, Object.keys(errors).sort());
  t.strictSame(second.texts, { ...first.texts, ...edits });
  t.match(second.errors, [/--accept/]);
  const accepted = await refresh({}, { 'jspider.refresh.loss.max': 100 });
  t.strictSame([accepted.errors, accepted.texts['/c0']], [[], errors['/c0']]);
});

await t.test('a redesign that keeps the content comes through', async (t) => {
  const { refresh } = await crawled(t, chapters(8));
  const redesigned = (title, body) =>
    `<title>${title} | Seeds</title><h2>${title}</h2>${body.replaceAll('p>', 'div>')}`;
  const pages = {
    '/': redesigned('Start', links(...range(8, (n) => `/c${n}`))),
    ...Object.fromEntries(range(8, (n) => [`/c${n}`, redesigned(`Part ${n}`, text(n))])),
  };
  const { errors, texts } = await refresh(pages);
  t.strictSame([errors, texts], [[], pages]);
});

await t.test('an error that passes is mended within the run', async (t) => {
  const { site, refresh } = await crawled(t, chapters(5));
  const { errors, texts } = await refresh({
    '/c1': (request, response) => {
      site.routes['/c1'] = chapter(101);
      typed('text/html', '<p>Occupé')(request, response);
    },
  });
  t.strictSame([errors, texts['/c1']], [[], chapter(101)]);
});

await t.test('in a first crawl, pages that are alike and lack the frame are walls', async (t) => {
  const blocked = Object.fromEntries(
    range(4, (n) => [`/c${n}`, `<title>請求過多</title><p>請稍後再試。 ID 7f3a${n}9c21`]),
  );
  const popups = Object.fromEntries(
    range(3, (n) => [`/c${n + 4}`, `<title>Photo</title><img src="data:,${n}"><p>Close`]),
  );
  const stubs = Object.fromEntries(range(3, (n) => [`/c${n + 7}`, '<meta http-equiv=refresh content="0;/"><p>Moved']));
  const { first } = await crawled(t, { ...chapters(14), ...blocked, ...popups, ...stubs });
  t.strictSame(first.walls, Object.keys(blocked));
  t.strictSame(first.count, 11);
});

await t.test('loss is counted in records', async (t) => {
  const list = (n, count) =>
    framed('Shop', range(count, (at) => `<li>tool ${n} ${at}</li>`).join('') + (n < 4 ? links(`/list${n + 1}`) : ''));
  const lists = (...counts) => Object.fromEntries(counts.map((count, n) => [`/list${n}`, list(n, count)]));
  const { refresh } = await crawled(t, lists(20, 20, 20, 20, 20), 'list0');
  const broken = await refresh({ '/list4': framed('Shop', '<p>Niet beschikbaar</p>') });
  t.strictSame([broken.walls, broken.count], [['/list4'], 100]);
  const thinned = await refresh(lists(9, 9, 9, 9, 9));
  t.match(thinned.errors, [/would drop 55 of 100 records/]);
  t.equal(thinned.count, 100);
  const sold = await refresh(lists(20, 20, 20, 20, 2));
  t.strictSame([sold.errors, sold.count], [[], 82]);
});

await t.test('pages go when the site has removed them, and stay when it is only broken', async (t) => {
  const { site, refresh } = await crawled(t, chapters(20));
  const missing = (from) => Object.fromEntries(range(20 - from, (n) => [`/c${n + from}`, answer(404)]));
  const stillLinked = await refresh(missing(0));
  t.match([stillLinked.errors, stillLinked.count], [[/would drop 20 of 21 pages.*answers 404/], 21]);
  await refresh(chapters(20));
  const menuOnly = await refresh({ '/': chapters(10)['/'] });
  t.match([menuOnly.errors, menuOnly.count], [[/would drop 10 of 21 pages.*nothing links/], 21]);
  await refresh(chapters(20));
  site.routes['/private'] = answer(403);
  const removed = await refresh({ ...missing(9), '/': `${chapters(10)['/']}${links('/private')}` });
  t.strictSame([removed.errors, removed.count], [[], 10]);
});

await t.test('a page that is split, and pages that a wiki has deleted, come through', async (t) => {
  const { refresh } = await crawled(t, chapters(16));
  const deleted = Object.fromEntries(
    range(8, (n) => [`/c${n + 8}`, framed(`Chapter ${n + 8}`, '<p>Ei vielä olemassa.</p>')]),
  );
  const parts = Object.fromEntries(range(4, (n) => [`/part${n}`, framed(`Part ${n}`, paragraph(n))]));
  const overview = framed('Overview', `<p>In four parts.</p>${links(...Object.keys(parts))}`);
  const { errors, texts, count } = await refresh({ ...deleted, ...parts, '/': chapters(8)['/'], '/c0': overview });
  t.strictSame([errors, texts['/c0'], count], [[], overview, 13]);
});

await t.test('a block page is known at URLs that had no page, too', async (t) => {
  const { refresh, first } = await crawled(t, { ...chapters(6), '/c5': redirect('/c0') });
  const notice = `<title>Mantenimiento</title><p>Volvemos pronto.</p>${links('/', '/c0', '/c1', '/c2', '/status')}`;
  const { walls, texts } = await refresh({ '/c4': notice, '/c5': notice, '/status': notice });
  t.strictSame([walls, texts], [['/c4', '/c5', '/status'], first.texts]);
});

await t.test('one same text in place of two pages is an error, whatever their titles', async (t) => {
  const brief = (n) => framed(`Chapter ${n}`, `<p>${`Short entry number ${n}. `.repeat(6)}`);
  const { refresh, first } = await crawled(t, { ...chapters(14), '/c2': brief(2), '/c3': brief(3) });
  const failing = (n, notice) => [`/c${n}`, framed(`Chapter ${n}`, `${notice}<p>ID ${n}f3a`)];
  const korean = '<p>일시적인 오류로 본문을 불러오지 못했습니다.</p><p>잠시 후 다시 시도해 주시기 바랍니다.</p>';
  const greek = `<p>${'Το κείμενο δεν φορτώθηκε. '.repeat(6)}</p>`;
  const errors = Object.fromEntries([failing(0, korean), failing(1, korean), failing(2, greek), failing(3, greek)]);
  const { walls, texts } = await refresh(errors);
  t.strictSame([walls, texts], [Object.keys(errors), first.texts]);
});

await t.test('a page that is cut down is an edit if it says the same twice', async (t) => {
  const { refresh, first } = await crawled(t, chapters(10));
  const banner = `<div>${'We now ship to the islands too. '.repeat(8)}</div>`;
  const edits = {
    ...Object.fromEntries(range(10, (n) => [`/c${n}`, framed(`Chapter ${n}`, banner + text(n))])),
    '/c0': framed('Chapter 0', `${banner}<p>Our advice was wrong, so we have withdrawn it.`),
    '/c1': framed('Chapter 1', `${banner}<p>See the printed edition.`),
  };
  const second = await refresh(edits);
  t.strictSame([second.errors, second.texts], [[], { ...first.texts, ...edits }]);
  t.match(second.logged, [/Check 2 URLs.*taken for an edit/]);

  let requests = 0;
  const line = framed('Chapter 3', `${banner}<p>Withdrawn.`);
  const third = await refresh({
    '/c2': (...exchange) => typed('text/html', framed('Chapter 2', `${banner}<p>Virhe ${requests++}`))(...exchange),
    '/c3': line,
  });
  t.strictSame([third.walls, third.texts], [['/c2'], { ...second.texts, '/c3': line }]);
});

await t.test('posts that have moved behind stubs are not lost', async (t) => {
  const { refresh } = await crawled(t, chapters(16));
  const stub = (n) => `<title>Redirecting</title><meta http-equiv=refresh content="0; url=/new${n}">`;
  const posts = Object.fromEntries(range(16, (n) => [`/new${n}`, chapter(n)]));
  const home = framed('Contents', links(...Object.keys(posts), ...range(8, (n) => `/c${n}`)));
  const { errors, texts } = await refresh({
    ...Object.fromEntries(range(10, (n) => [`/c${n}`, stub(n)])),
    ...posts,
    '/': home,
  });
  const stubs = Object.fromEntries(range(8, (n) => [`/c${n}`, stub(n)]));
  t.strictSame([errors, texts], [[], { ...posts, ...stubs, '/': home }]);
});

await t.test('a notice that forwards to the start page is no move', async (t) => {
  const { refresh, first } = await crawled(t, chapters(6));
  const { walls, texts } = await refresh({ '/c1': '<meta http-equiv=refresh content="2; url=/"><p>Hiba történt.' });
  t.strictSame([walls, texts], [['/c1'], first.texts]);
});

await t.test('a list may run empty if its items have moved, or it keeps its own text', async (t) => {
  const items = (from, count) => range(count, (n) => `<li>garden tool number ${from + n}</li>`).join('');
  const list = (n, body) => [`/list${n}`, framed(`Shelf ${n}`, body)];
  const lists = [list(0, items(0, 60)), list(1, items(100, 9)), list(2, paragraph(2) + items(200, 6))];
  const { refresh } = await crawled(t, {
    '/': framed('Shop', links('/list0', '/list1', '/list2')),
    ...Object.fromEntries(lists),
  });
  const restyled = await refresh(Object.fromEntries([list(2, paragraph(2) + items(200, 6).replaceAll('li>', 'p>'))]));
  t.strictSame([restyled.walls, restyled.count], [['/list2'], 76]);
  const emptied = await refresh(
    Object.fromEntries([
      list(0, items(0, 60) + items(100, 9)),
      list(1, '<p>The sale is over.'),
      list(2, `${paragraph(2)}<p>Sold out.`),
    ]),
  );
  t.strictSame([emptied.errors, emptied.count], [[], 70]);
});

await t.test('empty listings and thank-you pages are pages', async (t) => {
  const listing = (path) => `<title>Index of ${path}</title><h1>Index of ${path}</h1><hr>`;
  const listings = Object.fromEntries(range(3, (n) => [`/pub/é${n}/`, listing(`/pub/é${n}/`)]));
  const thanks = Object.fromEntries(range(3, (n) => [`/thanks${n}`, `<title>Kiitos</title><p>Kiitos!${links('/')}`]));
  const { first } = await crawled(t, {
    ...chapters(8),
    ...thanks,
    ...Object.fromEntries(
      Object.entries(listings).map(([path, html]) => [encodeURI(path), typed('text/html; charset=utf-8', html)]),
    ),
    '/c0': framed('Files', links(...[...Object.keys(listings), ...Object.keys(thanks)].map(encodeURI))),
  });
  t.strictSame([first.errors, first.count], [[], 15]);
  t.match(first.logged, [/Check 3 URLs, such as \S+thanks/]);
});

await t.test(
  'bare pages that give their own ids are pages, unless they echo their path or tell of an outage',
  async (t) => {
    const of = (kind, page) => range(4, (n) => [`/${kind}/${7000 + n}`, page(7000 + n)]);
    const items = of('item', (id) => `<h1>Item</h1><p>S${id}<p>In stock at ${id + 1000}.50`);
    const echoes = of('echo', (id) => `<h1>Nej</h1><p>/echo/${id} avvisades`);
    const outages = of('down', (id) => `<h1>Item</h1><p>Item ${id} is temporarily unavailable`);
    const bare = Object.fromEntries([...items, ...echoes, ...outages]);
    const { first } = await crawled(t, {
      ...chapters(8),
      ...bare,
      '/c0': framed('Stock', links(...Object.keys(bare))),
    });
    t.strictSame(
      first.walls,
      [...outages, ...echoes].map(([path]) => path),
    );
  },
);

await t.test('a block with a link home is known by the good page that it replaces too', async (t) => {
  let served = 0;
  const limited =
    (html) =>
    (...exchange) =>
      typed('text/html', served++ < 8 ? html : `<p>Túl sok kérés.${links('/')}`)(...exchange);
  const routes = Object.entries(chapters(10)).map(([path, html]) => [path, limited(html)]);
  const { first } = await crawled(t, Object.fromEntries(routes));
  t.strictSame([first.walls.length, first.count], [3, 8]);
  t.match(first.errors, [/is not kept.*If these are real pages, run once with --accept/]);
});
