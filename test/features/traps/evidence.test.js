import { randomUUID } from 'node:crypto';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { folder, links, serve } from '../../support/site.js';

const range = (count, each) => Array.from({ length: count }, (_, n) => each(n));
const dayOf = (n) => new Date(Date.UTC(2020, 0, 1 + n));
const iso = (n) => dayOf(n).toISOString().slice(0, 10);
const word = (n) => [...String(n)].map((digit) => 'bcdfghklmn'[digit]).join('a');
const numbered = (path) => (n) => `${path}${n}`;

/** Longer than any budget for pages that bring nothing. */
const LENGTH = 300;

/** A site that is one chain of pages, which ends after `length` of them. */
async function chain(t, [urlOf, bodyOf], length) {
  const places = new Map(range(length, (n) => [urlOf(n), n]));
  const site = await serve(t, (target) => {
    const n = places.get(target);
    if (target === '/') return links(urlOf(0));
    return n === undefined ? undefined : bodyOf(n) + (n + 1 < length ? `<p><a href="${urlOf(n + 1)}">Next</a>` : '');
  });
  return { ...site, pages: () => new Set(site.requested().filter((target) => places.has(target))).size };
}

async function crawlAll(t, kinds, length) {
  const sites = await Promise.all(Object.values(kinds).map((kind) => chain(t, kind, length)));
  const overrides = { 'jspider.input.urls': sites.map(({ url }) => url).join(' ') };
  t.strictSame((await crawl(t, sites[0].url, { overrides })).errors, []);
  return Object.keys(kinds).map((name, at) => [name, sites[at]]);
}

await t.test('a finite series comes whole', async (t) => {
  const kinds = {
    'photos without captions': [numbered('/photo?id='), (n) => `<h1>Photo ${n}</h1><IMG SRC="/image.php?id=${n}">`],
    'one small figure a day': [(n) => `/rain?date=${iso(n)}`, (n) => `<h1>${iso(n)}</h1><p>${(n * n * n) % 29} mm`],
    'records in fields': [numbered('/customer?id='), (n) => `<label>Name <input readonly value="${word(n)}"></label>`],
    'pages that state their end': [numbered('/scan?page='), (n) => `<h1>Sheet ${n} of 400</h1>`],
    'a dull stretch': [(n) => `/diary/${iso(n)}`, (n) => `<p>${n < 20 || n > 140 ? word(n) : 'Nothing today.'}`],
    'figures beside noise': [
      numbered('/meter?n='),
      (n) => `<p>Reading ${9000 + n * 7} <small>Request ${randomUUID()}</small>`,
    ],
  };
  for (const [name, site] of await crawlAll(t, kinds, LENGTH)) {
    t.equal(site.pages(), LENGTH, name);
    t.ok(
      site.requested().filter((target) => !target.startsWith('/image')).length <= LENGTH + 8,
      'few are fetched again',
    );
  }
});

function month(n, language) {
  const first = new Date(Date.UTC(2020, n, 1));
  const days = new Date(Date.UTC(2020, n + 1, 0)).getUTCDate();
  const cells = range(days, (day) => {
    const startsWeek = day === 0 || (first.getUTCDay() + day) % 7 === 1;
    return `${startsWeek ? `<tr><th>${(((n % 12) * 30 + day) / 7 + 1) | 0}` : ''}<td>${day + 1}`;
  });
  return `<h1>${first.toLocaleString(language, { month: 'long', year: 'numeric', timeZone: 'UTC' })}</h1><table>${cells.join('')}</table>`;
}

await t.test('an endless series ends within 400 requests', async (t) => {
  let visits = 1_000_000;
  const kinds = {
    'its own number': [numbered('/events?month='), (n) => `<h1>Events in month ${n}</h1>`],
    'its own number, in the path': [numbered('/events/'), (n) => `<title>Page ${n + 1}</title><p>No events`],
    'a request id': [numbered('/cal?m='), () => `<p>No events</p><div>Request ${randomUUID()}</div>`],
    'a bare token and a counter': [numbered('/cal?m='), () => `<small>${randomUUID()}</small><p>Visitors: ${visits++}`],
    'a grid with weeks, in Polish': [numbered('/kal?przesun='), (n) => month(n, 'pl')],
    'a day in words': [
      numbered('/day?offset='),
      (n) => `<h1>${dayOf(n).toLocaleString('fr', { dateStyle: 'full' })}</h1>`,
    ],
    'a list that has run dry': [
      numbered('/list?page='),
      (n) => `<p>Showing ${n * 10 + 1} to ${n * 10 + 10}<p>${n < 4 ? word(n) : ''}`,
    ],
    'a list that starts over': [numbered('/list?page='), (n) => `<li>${word(n % 5)}`],
    'its address in structured data': [
      numbered('/a?p='),
      (n) => `<script type="application/ld+json">{"url":"/a?p=${n}"}</script>`,
    ],
  };
  for (const [name, site] of await crawlAll(t, kinds, 1000)) t.ok(site.log.length < 400, `${name}: ${site.log.length}`);
});

await t.test('what was learnt survives a stop', async (t) => {
  // The budget would begin again with each page that seems new.
  const site = await chain(
    t,
    [numbered('/cal?m='), (n) => `<p>${word(n % 3)}</p><div>Request ${randomUUID()}</div>`],
    1000,
  );
  const [outDir, stop] = [folder(t), new AbortController()];
  const listen = (events) => events.on('ResourceParsed', () => site.pages() > 200 && stop.abort());
  t.equal((await crawl(t, site.url, { outDir, listen, signal: stop.signal })).outcome, 'interrupted');
  await crawl(t, site.url, { outDir });
  t.ok(site.log.length < 320, `${site.log.length} requests`);
});
