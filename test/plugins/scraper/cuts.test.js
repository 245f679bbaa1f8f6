import t from 'tap';
import { serve, typed } from '../../support/site.js';
import { scrape } from './scrape.js';

const json = (value, headers) => typed('application/json', JSON.stringify(value), headers);
const PAGED = { json: 'data', 'next.json': 'next' };

await t.test('items behind many empty pages are found', async (t) => {
  const site = await serve(t, (target) => {
    const page = Number(target.slice(2));
    return json({ data: page % 30 === 0 ? [{ page }] : [], next: page < 30 ? `/?${page + 1}` : null });
  });
  const { items, failures } = await scrape(t, site.url, PAGED);
  t.strictSame([items, failures], [[{ page: 0 }, { page: 30 }], []]);
});

await t.test('a cursor that still leads on, and an error in place of a page, fail the run', async (t) => {
  const routes = {
    '/': '<a href=/cursor></a><a href=/object></a><a href=/short></a>',
    '/cursor': json({ data: [{ n: 1 }], next: '/?a' }),
    '/object': json({ data: [{ n: 2 }], next: '/error' }),
    '/short': json({ data: [{ n: 3 }], total: 1, next: '/last' }),
    '/last': json({ total: 1 }),
    '/list': json([{ n: 4 }], { link: '</error>; rel="next"' }),
    '/error': json({ fehler: 'zu viele Anfragen' }),
  };
  const site = await serve(t, (target) => routes[target] ?? json({ data: [], next: `${target}a` }));
  const { errors } = await scrape(t, site.url, PAGED);
  t.match(errors, [/2 of \d+ wanted pages/]);
  for (const cut of [/after 100 empty pages/, /\/error: .*no page of the list: .*fehler/]) t.match(errors[0], cut);
  const list = await scrape(t, `${site.url}list`, { json: '$' });
  t.strictSame([list.items, list.errors.length], [[{ n: 4 }], 1]);
});

await t.test('a pager that needs a script fails the run, and one at its end does not', async (t) => {
  const site = await serve(t, {
    '/': `<li>a</li><nav><a href="#" onclick="go(2); return false">2</a><button type=button>more</button></nav>`,
    '/end': `<li>a</li><nav><a href="javascript:alert('the end')">2</a><a href="#" onclick="return false;">1</a>
      <p class=disabled><a href="javascript:go(2)">2</a></p><button aria-disabled=true>more</button></nav>`,
  });
  const settings = { item: 'li', 'field.text.required': true, follow: 'nav a, nav button' };
  const { errors } = await scrape(t, site.url, settings);
  t.match(errors, [/only a script can follow.*"go\(2\).*<button> that sends no form/s]);
  t.strictSame((await scrape(t, `${site.url}end`, settings)).errors, []);
});
