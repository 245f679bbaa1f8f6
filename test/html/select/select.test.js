import { readFileSync } from 'node:fs';
import { load } from 'cheerio';
import t from 'tap';
import { compileQuery, SelectorError, select, textOf } from '../../../build/src/html/select/index.js';
import { seeded } from '../../support/random.js';

const ids = (root, query) =>
  select(root, query)
    .map(({ attribs }) => attribs.id)
    .join(' ');

const $ = load(`<body id="body">
  <dl id="dl"><dt id="t1">It's new</dt><dd id="d1"><b id="b1">1</b></dd><dt id="t2">Old</dt><dd id="d2" class="sm:wide">2</dd></dl>
  <svg id="svg" viewBox="0 0 1 1"><linearGradient id="g"/></svg>
  <template id="tpl"><i id="i1"></i></template>
  <p id="p" title="a]b">one<br id="br">two</p>`);

t.test('goes beyond jsoup 1.15', (t) => {
  for (const [query, expected] of Object.entries({
    ':is(dt, b):not(#t1, #t2)': 'b1',
    'dl > :is(dt + dd):has(b)': 'd1',
    'dt:has(+ dd > b)': 't1',
    'dt:has(~ dt)': 't1',
    'dl > :nth-child(-n+2)': 't1 d1',
    '.sm\\:wide': 'd2',
    "dt:contains(it's)": 't1',
    'dt:CONTAINSOWN(old)': 't2',
    '[title="a]b"]': 'p',
    '[viewbox] > LINEARGRADIENT': 'g',
    'template:has(> i) > i': 'i1',
    '[constructor]': '',
  })) {
    t.equal(ids($, query), expected, query);
  }
  t.end();
});

t.test('starts from a node, a selection or a page', (t) => {
  t.equal(ids($('dl')[0], '> dd'), 'd1 d2');
  t.equal(ids($('dl'), ':root'), 'dl', 'the start itself can match');
  t.equal(ids($('dl'), 'body dd'), '', 'nothing above the start takes part');
  t.equal(ids($('#t1'), '+ dd'), 'd1');
  t.equal(ids($('#t1'), '~ dd, + dd b'), 'd1 b1 d2');
  t.equal(ids($('dl, dd'), 'b'), 'b1', 'each match once');
  t.equal(ids($, '> html > body'), 'body');
  t.throws(() => select('<p>', 'p'), /needs cheerio/);
  t.end();
});

t.test('reads XML with its namespaces and CDATA', (t) => {
  const feed = load('<rss><dc:Title id="a"><![CDATA[News]]></dc:Title><title id="b"/><subtitle id="c"/></rss>', {
    xml: true,
  });
  t.equal(ids(feed, 'dc|title:containsOwn(news)'), 'a');
  t.equal(ids(feed, '*|title'), 'a b');
  t.end();
});

t.test(':matchText finds texts, and leaves the page as it is', (t) => {
  const before = $.html();
  t.strictSame(select($, 'p:matchText').map(textOf), ['one', 'two']);
  t.strictSame(select($, 'p:matchText:last-child').map(textOf), ['two']);
  t.equal(select($, 'p:matchText + br')[0], $('br')[0]);
  t.equal($.html(), before);
  t.end();
});

t.test('a bad query points at its fault', (t) => {
  for (const [query, position, message] of [
    ['', 0, /found the end/],
    ['div >', 5, /found the end/],
    ['a,,b', 2, /found ","/],
    ['li:frist-child', 2, /no :frist-child/],
    ['a[href', 1, /never closed/],
    ['a[href=]', 2, /value must follow/],
    ['a[lang|=en]', 2, /no \|=/],
    ['p:matches(*)', 10, /./],
    ['p:eq(-1)', 5, /whole number/],
    ['p:nth-child(2x)', 12, /2n\+1/],
    ['p:has(b', 7, /expected "\)"/],
    ['p)', 1, /unexpected/],
    ['a::text', 1, /finds elements/],
    [':not('.repeat(1000), 500, /limit of 100/],
    ['a,'.repeat(9000), 10_000, /limit of 10000/],
  ]) {
    t.throws(() => compileQuery(query), { name: 'SelectorError', position, message }, query.slice(0, 20));
  }
  t.throws(() => compileQuery('ul > .'), { message: /at character 7 of the selector\n {2}ul > \.\n {8}\^$/ });
  t.end();
});

t.test('any text is a query or a SelectorError', (t) => {
  const { pick, below } = seeded(1);
  const pieces = [
    ...'dp*|#.[]()"\'\\ >+~,=^$1-é',
    ':not(',
    ':has(',
    ':is(',
    ':contains(',
    ':matches(',
    ':eq(',
    ':matchText',
  ];
  let valid = 0;
  for (let round = 0; round < 10_000; round++) {
    const query = Array.from({ length: 1 + below(7) }, () => pick(pieces)).join('');
    try {
      select($, query);
      valid++;
    } catch (error) {
      if (!(error instanceof SelectorError && error.position <= query.length)) t.fail(`${query}: ${error}`);
    }
  }
  t.ok(valid > 200);
  t.end();
});

t.test('work grows in step with the page, at any depth or width', (t) => {
  const SIZE = 10_000;
  for (const [html, queries] of [
    [
      `${'<div>'.repeat(SIZE)}<p>x</p>${'</div>'.repeat(SIZE)}`,
      { 'div div div div div p': 1, 'b div div div div p': 0, 'div:has(div:has(div b))': 0, 'div:contains(x)': SIZE },
    ],
    [
      `<ul>${'<li/>'.repeat(SIZE)}</ul>`,
      { 'b ~ li ~ li ~ li': 0, 'li:has(~ li ~ b)': 0, 'li:nth-last-of-type(2n)': SIZE / 2 },
    ],
  ]) {
    const tree = load(html, { xml: true });
    let looks = 0;
    for (const element of select(tree, '*')) {
      const { name } = element;
      Object.defineProperty(element, 'name', { get: () => ++looks && name });
    }
    for (const [query, count] of Object.entries(queries)) {
      looks = 0;
      t.equal(select(tree, query).length, count, query);
      t.ok(looks < 30 * SIZE, `${looks} looks at a name`);
    }
  }
  t.end();
});

t.test('textOf reads as a person does', (t) => {
  const page = load(`<div><h2>Tea</h2><b>po</b>t<br>so&shy;ft&nbsp; <script>x</script><style>y</style>
    <i hidden>no</i><i style="color:red; DISPLAY: none">no</i><svg><title>icon</title></svg><table><td>1<td>2</table></div>`);
  t.equal(textOf(page.root()[0]), 'Tea pot soft 1 2');
  t.equal(textOf(page('script')[0]), 'x');
  t.end();
});

t.test("the manual's table of the two dialects is true", (t) => {
  const manual = readFileSync(new URL('../../../docs/selectors.md', import.meta.url), 'utf8');
  const page = load(/```html\n(.*?)```/s.exec(manual)[1]);
  const rows = [...manual.split('## Beside cheerio')[1].matchAll(/^\| `(.+)` \| (.+) \| (.+) \|$/gm)];
  const answer = (find) => {
    try {
      return [...find()].map(textOf).join(', ') || 'nothing';
    } catch {
      return 'an error';
    }
  };
  t.ok(rows.length > 5);
  for (const [, query, ...expected] of rows) {
    t.strictSame([answer(() => select(page, query)), answer(() => page(query))], expected, query);
  }
  t.end();
});

t.test('abs: makes an attribute absolute, against <base> where the tree has no address', (t) => {
  const anchors = '<a id="near" href="a.png">a</a><a id="far" href="https://b.example/">b</a><a id="none">c</a>';
  t.equal(ids(load(anchors), '[abs:href]'), 'far');
  const based = load(`<base href="https://a.example/x/">${anchors}`);
  t.equal(ids(based, 'a[abs:href=https://a.example/x/a.png]'), 'near');
  t.equal(ids(based('#near'), '[abs:href^=https://a.example/]:matchText'), 'near');
  t.end();
});
