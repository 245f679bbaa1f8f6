import { load } from 'cheerio';
import { formatRecords, printable } from 'jspider';
import t from 'tap';
import { seeded } from '../../support/random.js';

async function formatted(format, records) {
  let text = '';
  for await (const chunk of formatRecords(format, async function* () {
    yield* records;
  }))
    text += chunk;
  return text;
}

const PIECES = [
  'a',
  ' ',
  '"',
  "'",
  '<',
  '&',
  ']]>',
  '\n',
  '\r',
  '\t',
  '\x1b',
  '\x9b',
  '\u202e',
  '\u2028',
  'é',
  '😀',
  '\\',
];

await t.test('JSON and XML give any text back, and hold no control characters', async (t) => {
  const random = seeded(3);
  const text = () => Array.from({ length: random.below(8) }, () => random.pick(PIECES)).join('');
  const records = Array.from({ length: 3000 }, () => ({ text: text() }));
  const [lines, json, xml] = await Promise.all(['jsonl', 'json', 'xml'].map((format) => formatted(format, records)));
  t.strictSame(lines.trimEnd().split('\n').map(JSON.parse), records);
  t.strictSame(JSON.parse(json), records);
  const $ = load(xml, { xml: true });
  const withoutC1 = (value) => value.replace(/[\x9b\u203a]/g, '?');
  t.strictSame(
    $('records > record > text')
      .toArray()
      .map((element) => withoutC1($(element).text())),
    records.map(({ text }) => withoutC1(text.replaceAll('\x1b', '\ufffd'))),
  );
  for (const output of [lines, json, xml]) t.notMatch(output.replaceAll('\n', ''), /\p{Cc}/u);
});

await t.test('CSV has a column for every field, and no formula', async (t) => {
  const records = [
    { a: '=1+1', n: -5 },
    { a: ' @x', list: [1, 'b'] },
    { a: 'x,"y"\nz', n: null, '+b': true },
  ];
  t.equal(
    await formatted('csv', records),
    `a,n,list,'+b\r\n'=1+1,-5,,\r\n' @x,,"[1,""b""]",\r\n"x,""y""\nz",,,true\r\n`,
  );
});

await t.test('XML takes any name and nesting', async (t) => {
  t.match(
    await formatted('xml', [{ 'a "b"': [1, { c: null }] }]),
    '<record><field name="a &quot;b&quot;"><item>1</item><item><c></c></item></field></record>',
  );
});

await t.test('no records are still a whole document', async (t) => {
  t.strictSame(await Promise.all(['jsonl', 'json', 'csv'].map((format) => formatted(format, []))), ['', '[]\n', '']);
  t.equal(printable('a\x1b[2J\nb'), 'a\\u001b[2J\\u000ab');
});
