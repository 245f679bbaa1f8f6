import t from 'tap';
import { entriesAt, parseExactly, stepsOf, valuesAt } from '../../../build/plugins/scraper/jsonPath.js';
import { nextInLinkHeader } from '../../../build/plugins/scraper/linkHeader.js';
import { json, servePosts } from '../../support/posts.js';
import { folder, links, typed } from '../../support/site.js';
import { scrape } from './scrape.js';

await t.test('paths, exact numbers and the Link header', async (t) => {
  const top = { a: [{ b: 1 }, { b: [2, 3] }], '@odata.nextLink': 'n', $ref: 'r', rows: [[1], [2]] };
  for (const [path, values] of [
    ['$', [top]],
    ['a.b', [1, [2, 3]]],
    ['$.a[*].b[0]', [2]],
    ['a[-1].b.1', [3]],
    ['@odata.nextLink', ['n']],
    ["$['@odata.nextLink']", ['n']],
    ['$ref', ['r']],
    ['a.constructor', []],
  ]) {
    t.strictSame(valuesAt(top, path), values, path);
  }
  for (const path of ['rows', 'rows[*]']) t.strictSame(entriesAt(top, path), top.rows, path);
  for (const path of ['$..a', 'a[?(@.b)]', 'a.', 'a[']) t.throws(() => stepsOf(path), /must be a path/, path);
  t.strictSame(parseExactly('[12345678901234567891,"\\" 12345678901234567891",0.12345678901234567]'), [
    '12345678901234567891',
    '" 12345678901234567891',
    0.12345678901234566,
  ]);
  t.equal(nextInLinkHeader('</p>; title="<x>; rel=next"; rel=prev, </n?a=1,2;b>; REL="last next"'), '/n?a=1,2;b');
  t.equal(nextInLinkHeader('</n>; rel=next-archive'), undefined);
});

await t.test('reads fields, and pages by the Link header', async (t) => {
  const site = await servePosts(t, ({ url, headers }) => {
    if (!headers.accept.startsWith('application/json')) return 'a browsable page';
    const page = Number(url.searchParams.get('page') ?? 1);
    const item = { id: page, ok: false, price: { net: '1.500' }, tags: ['a', 'b'], href: `/p/${page}` };
    return typed('application/vnd.shop+json', `\ufeff${JSON.stringify([item])}`, {
      link: `<?page=${(page % 3) + 1}>; rel="next"`,
    });
  });
  const { items, errors } = await scrape(t, `${site.url}?page=1`, {
    json: '$',
    'field.id.required': true,
    'field.ok.json': '$.ok',
    'field.price.json': 'price.net',
    'field.price.type': 'number',
    'field.tags.many': true,
    'field.href.type': 'url',
    'field.none.json': 'a.b',
  });
  const expected = (id) => ({ id, ok: false, price: 1.5, tags: ['a', 'b'], href: `${site.url}p/${id}`, none: null });
  t.strictSame([items, errors, site.asked.length], [[1, 2, 3].map(expected), [], 3]);
});

await t.test('pages by a next URL, from the links of an HTML page, and says where it could not', async (t) => {
  const routes = {
    '/': links('/one', '/cursor', '/error', '/empty?0'),
    '/one': typed('text/html', '{"data":[{"n":1}],"next":"/two"}'),
    '/two': json({ data: [], next: '/three' }),
    '/three': json({ data: [{ n: 3, more: { x: 1 } }], next: null }),
    '/cursor': json({ data: [], next: 'abc' }),
    '/error': json({ message: 'no key' }),
  };
  const site = await servePosts(t, ({ target }) => routes[target] ?? json({ data: [], next: `${target}0` }));
  const { items, log, errors } = await scrape(t, site.url, { json: 'data', 'next.json': 'next' });
  t.strictSame(items, [{ n: 1 }, { n: 3, more: { x: 1 } }]);
  t.match(errors.join(), /for a cursor, set next\.param.*abc/);
  t.match(log, /has no data.*no key/);
  t.match(log, 'after 100 empty pages');
  t.match(log, /more +50%/);
});

await t.test('cursors that are never the same end at a repeat, and a refresh replaces their pages', async (t) => {
  let [serial, version] = [0, 'a'];
  const site = await servePosts(t, ({ url }) => {
    const page = Math.min(12, Number.parseInt(url.searchParams.get('after') ?? '1', 10));
    return json({ items: [`${version}${page}`], meta: { cursor: `${page + 1}+/=${serial++}` } });
  });
  const outDir = folder(t);
  const run = () =>
    scrape(t, `${site.url}?q=a%20b`, { json: 'items', 'next.json': 'meta.cursor', 'next.param': 'after' }, { outDir });
  const all = () => Array.from({ length: 12 }, (_, index) => ({ value: `${version}${index + 1}` }));
  t.strictSame((await run()).items, all());
  t.strictSame([site.asked.length, site.asked[1].target], [13, '/?q=a%20b&after=2%2B%2F%3D0']);
  version = 'b';
  const { items, errors } = await run();
  t.strictSame([items, errors], [all(), []]);
});

await t.test('a cursor goes into the body of a POST, and one that repeats ends the paging', async (t) => {
  const site = await servePosts(t, ({ body }) => {
    const { after = 0 } = JSON.parse(body).variables;
    return json({ nodes: [{ after }], end: after === 2 ? 1 : after + 1 });
  });
  const settings = { json: 'nodes', 'next.json': 'end', 'next.param': 'variables.after' };
  const { items } = await scrape(t, site.url, settings, { overrides: { 'jspider.data': '{"variables":{"n":5}}' } });
  t.strictSame(items, [{ after: 0 }, { after: 1 }, { after: 2 }]);
  t.strictSame(
    site.lines().slice(1),
    [1, 2].map((after) => `POST / {"variables":{"n":5,"after":${after}}}`),
  );
});

await t.test('refuses settings that cannot work together', async (t) => {
  for (const [settings, message] of [
    [{ json: '$', table: 'table' }, /table and json each say/],
    [{ json: '$', 'next.param': 'after' }, /next\.param needs next\.json/],
    [{ 'field.a.json': 'a' }, /field\.a\.json needs json/],
    [{ json: '$', 'field.a.select': 'h1' }, /reads JSON/],
    [{ json: '$..items' }, /must be a path/],
  ]) {
    await t.rejects(scrape(t, 'http://127.0.0.1:9/', settings), message);
  }
});
