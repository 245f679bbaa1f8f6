import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { folder, links, serve } from '../../support/site.js';

const range = (count, each) => Array.from({ length: count }, (_, n) => each(n));
const ADDRESS = 'http://site.test';

/** `pages` maps a path to a function of the query and the URL. */
async function siteOf(t, start, pages) {
  const site = await serve(t, (target) => {
    const url = new URL(target, ADDRESS);
    const page = pages[`/${url.pathname.split('/')[1]}`];
    return target === '/' ? links(...start) : page?.(Object.fromEntries(url.searchParams), url);
  });
  return { ...site, count: (path) => new Set(site.requested().filter((target) => target.startsWith(path))).size };
}

function month(index, hrefOf) {
  const date = new Date(Date.UTC(2026, index, 1));
  const name = date.toLocaleString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });
  const days = range(
    28,
    (day) => `<td><a href="${hrefOf(date, day + 1)}">${day + 1}</a>${day % 7 === 6 ? '<tr>' : ''}`,
  );
  const around = [-12, -1, 1, 12].map((step) => hrefOf(new Date(Date.UTC(2026, index + step, 1))));
  return `<title>${name}</title><table>${days.join('')}</table><p>Made in 0.${Date.now() % 997} s</p>${links(...around)}`;
}

const indexOf = (text) => (Number(text.slice(0, 4)) - 2026) * 12 + Number(text.slice(5, 7)) - 1;
const iso = (date, day) => date.toISOString().slice(0, 7) + (day ? `-${String(day).padStart(2, '0')}` : '');

await t.test('families that bring something come whole, and those that do not end', async (t) => {
  const site = await siteOf(
    t,
    ['/stock', '/chain?id=1', '/list?page=1', '/ends?page=1', '/cal?d=2026-01', '/agenda/2026/01', '/count?month=1'],
    {
      '/stock': () => links(...range(1200, (n) => `/item?id=${n}`)),
      '/item': ({ id }) => (id < 100 ? '<p>Sold out' : `<h1>Item ${id}</h1>`),
      '/chain': ({ id }) =>
        `<h1>Item ${id * 37}</h1>${links(...range(id < 300 ? 10 : 0, (n) => `?id=${+id + n + 1}`))}`,
      '/list': ({ page }) =>
        `<h1>Page ${page}</h1><li>item ${page * 3}${page < 120 ? links(`?page=${+page + 1}`) : ''}`,
      '/ends': ({ page }) =>
        `<h1>Page ${page}</h1>${page <= 40 ? `<li>No. ${page * 100}` : ''}${links(`?page=${+page + 1}`)}`,
      '/cal': ({ d }) => month(indexOf(d), (...at) => `?d=${iso(...at)}`),
      '/agenda': (_, url) =>
        month(indexOf(url.pathname.slice(8)), (...at) => `/agenda/${iso(...at).replaceAll('-', '/')}`),
      '/count': (query) =>
        `<h1>Month ${query.month}</h1>${links(`?month=${+query.month + 1}`, `/ical?month=${query.month}`)}`,
    },
  );
  const { limits, logged } = await crawl(t, site.url);
  t.strictSame([site.count('/item'), site.count('/chain'), site.count('/list')], [1200, 309, 120]);
  t.ok(
    site.count('/ends') > 40 && site.count('/ends') < 300,
    `${site.count('/ends')} pages of a list that has run dry`,
  );
  for (const path of ['/cal', '/agenda', '/count', '/ical'])
    t.ok(site.count(path) < 350, `${site.count(path)} of ${path}`);
  const reason = 'trap: /cal brings nothing new as d varies (site.traps.judge)';
  t.ok(limits.some((limit) => limit.reason === reason));
  t.ok(logged.some((line) => line.endsWith(reason)));
});

await t.test('a parameter that changes nothing is learnt, after other kinds of page, and in a refresh', async (t) => {
  const site = await siteOf(t, [...range(100, (n) => `/doc/${n}`), '/deep'], {
    '/doc': ({ tab = '' }, { pathname }) => `<h1>${pathname}</h1><p>${tab}</p>${links('?from=menu', '?tab=reviews')}`,
    '/deep': (_, { pathname }) => (pathname.length < 12 ? links(`${pathname}/x`) : 'the end'),
  });
  const outDir = folder(t);
  for (const run of ['first', 'refresh']) {
    site.log.length = 0;
    const { limits, events, changes } = await crawl(t, site.url, { outDir });
    const asked = (query) => site.log.filter(({ target }) => target.endsWith(query)).length;
    t.strictSame([asked('?tab=reviews'), changes?.gone ?? 0], [100, 0], run);
    t.ok(asked('?from=menu') <= 50, `${asked('?from=menu')} with the idle parameter`);
    t.match(limits, [{ reason: /^trap: from changes nothing at \/doc\/\* / }]);
    t.equal(events.filter(({ type }) => type === 'ResourceIgnoredForFetching').length, limits[0].count);
  }
  const { resources } = await crawl(t, site.url, { overrides: { 'site.traps.judge': false } });
  t.strictSame(
    Object.values(resources).filter(({ state }) => state !== 'PARSED'),
    [],
  );
});

await t.test('dated archives come whole, and a parameter that matters only later is found out', async (t) => {
  const day = (n) => new Date(Date.UTC(2020, 0, 1 + n)).toISOString().slice(0, 10);
  const word = (n) => [...String(n)].map((digit) => 'абвгдежзик'[digit]).join('');
  const archive =
    (path, content) =>
    (_, { pathname }) => {
      const n = (Date.parse(pathname.slice(-10)) - Date.UTC(2020, 0, 1)) / 864e5;
      return content(n) + (n < 59 ? links(`${path}/${day(n + 1)}`) : '');
    };
  const docs = range(120, (n) => [`/doc?id=${n}`, `/doc?id=${n}&lang=de`]).flat();
  const site = await siteOf(t, [...['/diary', '/comic', '/sales'].map((path) => `${path}/${day(0)}`), ...docs], {
    '/diary': archive('/diary', (n) => `<p>${word(n)}</p>`),
    '/comic': archive('/comic', (n) => `<img src="/strips/${day(n)}.png">`),
    '/sales': archive('/sales', (n) => `<p>Visitors: ${5000 + n * 137}</p>`),
    '/doc': ({ id, lang }) => `<script>show("${word(id)} ${id >= 30 && lang ? 'deutsch' : ''}")</script>`,
  });
  await crawl(t, site.url);
  t.strictSame(['/diary', '/comic', '/sales', '/doc'].map(site.count), [60, 60, 60, 240]);
});

await t.test('with a limit on pages, new kinds come before variants', async (t) => {
  const site = await siteOf(t, [...range(100, (n) => `/doc/${n}?from=menu`), '/about'], { '/about': () => 'about' });
  await crawl(t, site.url, { overrides: { 'jspider.limit.pages': 50 } });
  t.equal(site.count('/about'), 1);
});
