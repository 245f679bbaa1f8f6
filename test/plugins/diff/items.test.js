import t from 'tap';
import { itemChanges } from '../../../build/plugins/diff/items/itemChanges.js';
import { markLines, markWords } from '../../../build/plugins/diff/markWords.js';
import { unifiedDiff } from '../../../build/plugins/diff/unifiedDiff.js';

/** Each change as its kind, its key and, if it is changed, its fields. A row is a list of values. */
async function compare(columns, before, after, key) {
  async function* items(rows) {
    for (const row of rows)
      yield { _url: 'http://a.test/', ...Object.fromEntries(row.map((value, at) => [columns[at], value])) };
  }
  const lines = [];
  for await (const { change, key: value, fields } of itemChanges([items(before), items(after)], key, { info() {} })) {
    lines.push([change, String(value), ...(change === 'changed' ? Object.keys(fields) : [])].join(' '));
  }
  return lines;
}
const table = (text) => text.split(', ').map((row) => row.split(' '));
const of = (columns, before, after, key) => compare(columns.split(' '), table(before), table(after), key);

t.test('the key is found', async (t) => {
  t.strictSame(await of('title url', 'A /a, B /b', 'B /b, Z /a'), ['changed /a title']);
  t.strictSame(await of('rank team points', '1 Ajax 9, 2 Bury 7', '1 Bury 10, 2 Ajax 9'), [
    'changed Ajax rank',
    'changed Bury rank points',
  ]);
  t.strictSame(await of('id title', '1 A, 2 B', '1 Z, 2 B'), ['changed 1 title']);
  t.strictSame(
    await of('url title date', '/a?s=1 A 3, /b?s=1 B 4', '/a?s=2 A 3, /b?s=2 B 4'),
    ['changed A url', 'changed B url'],
    'not a URL that is new in each run',
  );
  t.strictSame(await of('rank url', '1 /a, 2 /b', '1 /c, 2 /d'), ['gone /a', 'gone /b', 'new /c', 'new /d']);
  t.strictSame(await of('land year tons', 'fr 1 10, fr 2 11, de 1 12, de 2 13', 'fr 1 10, fr 2 19, de 1 12, de 2 13'), [
    'changed fr,2 tons',
  ]);
  t.strictSame(await of('title _url', 'Same /a, Other /b', 'Same /a, Same /c, New /b'), ['changed /b title', 'new /c']);
});

t.test('a given key counts, also where items share it', async (t) => {
  t.strictSame(await of('title url', 'A /a, B /b', 'B /b, Z /a', ['title']), ['gone A', 'new Z']);
  t.strictSame(await of('title size price', 'A s 1, A m 2', 'A m 3, A s 4', ['title']), [
    'changed A price',
    'changed A price',
  ]);
});

t.test('order and repeats are no change', async (t) => {
  const [a, b] = [
    ['A', ['x', 'y'], { p: 1, q: 2 }],
    ['B', [], null],
  ];
  t.strictSame(await compare(['name', 'tags', 'more'], [a, b], [['B'], ['A', ['y', 'x'], { q: 2, p: 1 }], a]), []);
});

t.test('changed words are marked', async (t) => {
  t.equal(
    markWords('Pay 1,200.50 by late May.', 'Pay 1,300.50 by early June.'),
    'Pay [-1,200.50-]{+1,300.50+} by [-late May-]{+early June+}.',
  );
  t.equal(markWords('Wait 22 days', 'Wait about 30 days'), 'Wait [-22-]{+about 30+} days');
  t.equal(markWords('明日は晴れ', '明日は雨'), '明日は[-晴れ-]{+雨+}');
  const long = 'word '.repeat(500);
  t.match(
    markWords(`${long}old ${long}`, `${long}new ${long}`),
    /^… (word ){1,12}\[-old-\]\{\+new\+\}( word){1,12} …$/,
  );
  t.strictSame(
    [...markLines(unifiedDiff('U', 'Top\nAsk your boss first.\nGone', 'Top\nA new line\nAsk your team first.'))],
    ['@@ -1,3 +1,3 @@', ' Top', '+A new line', '~Ask your [-boss-]{+team+} first.', '-Gone'],
  );
});
