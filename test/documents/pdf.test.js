import { convertDocument, pdfLinks } from 'jspider';
import t from 'tap';
import { pdf, SCAN } from '../support/documents.js';

const url = 'http://example.test/docs/guide.pdf';
const convert = (pages, options) => convertDocument({ body: pdf(pages, options), url });
const heading = (text, y, size = 14) => ({ text, y, size, font: 'bold' });
const code = (text, y, indent = 0) => ({ text, y, x: 90 + 6 * indent, font: 'code' });
const framed = (number, lines) => [
  { text: 'Widgets Ltd, in confidence', y: 40 },
  ...lines,
  { text: `Page ${number} of 3`, x: 280, y: 760 },
];

await t.test('headings, code, broken words and running lines', async (t) => {
  const { markdown, headings, pageOffsets, links, title } = await convert([
    framed(1, [
      heading('Widget guide', 90, 20),
      heading('1 Setting up', 130),
      { text: 'A widget needs no set-up beyond the steps below, which follow the relevant inter-', y: 150 },
      'national rules. Anyone who has done it once will find that the whole of the set-',
      'up takes a minute, and that the file which it leaves behind is always given the name',
      { text: 'widget.conf', font: 'code' },
      code('if (a * b) {', 220),
      code('run("`x`");   // twice', 232, 4),
      code('}', 256),
      { text: '\x95 Pack the *box*', y: 290 },
      { text: '\x95 Tape it', x: 90 },
      { text: 'Read the terms', y: 330, link: '../terms.html#a' },
      { text: 'This sentence is the last one on its page, and it is so long that it has to be carried', y: 700 },
    ]),
    framed(2, [{ text: 'over to the next.', y: 90 }, heading('1.1 Details', 130, 10), { text: 'None.', y: 150 }]),
    framed(3, [heading('2 Prices', 90), { text: 'Ask us.', y: 110 }]),
  ]);
  t.strictSame(markdown.split('\n\n'), [
    '# Widget guide',
    '## 1 Setting up',
    'A widget needs no set-up beyond the steps below, which follow the relevant international rules. Anyone who has done it ' +
      'once will find that the whole of the set-up takes a minute, and that the file which it leaves behind is always given the name widget.conf',
    '```\nif (a * b) {\n    run("`x`");   // twice',
    '}\n```',
    '- Pack the \\*box\\*\n  - Tape it',
    '[Read the terms](http://example.test/terms.html#a)',
    'This sentence is the last one on its page, and it is so long that it has to be carried over to the next.',
    '### 1.1 Details',
    'None.',
    '## 2 Prices',
    'Ask us.',
  ]);
  t.equal(title, 'Widget guide');
  t.strictSame(
    headings.map(({ fragment, offset }) => `${fragment} ${markdown.slice(offset, offset + 6)}`),
    ['page=1 # Widg', 'page=1 ## 1 S', 'page=2 ### 1.', 'page=3 ## 2 P'],
  );
  t.strictSame(
    pageOffsets.map((offset) => markdown.slice(offset, offset + 7)),
    ['# Widge', 'over to', '## 2 Pr'],
  );
  t.strictSame(links, [{ url: 'http://example.test/terms.html#a', text: 'Read the terms', page: 1 }]);
});

await t.test('typewritten prose is not fenced', async (t) => {
  const lines = ['The court has read the papers, and finds that', 'the claim was brought in good time by the owner.'];
  const { markdown } = await convert([lines.map((text) => code(text))]);
  t.equal(markdown, lines.join(' '));
});

await t.test('a ruled table is a table, and figures at the foot of each page stay', async (t) => {
  const rows = [
    ['Plan', 'Price', 'Days'],
    ['Basic', '4|5', '30'],
    ['Pro', '9', '60'],
  ];
  const cells = rows.flatMap((row, down) =>
    row.map((text, across) => ({ text, x: 76 + 100 * across, y: 114 + 20 * down })),
  );
  const rules = [0, 1, 2, 3].map((n) => ({
    draw: `72 ${692 - 20 * n} m 372 ${692 - 20 * n} l ${72 + 100 * n} 692 m ${72 + 100 * n} 632 l S`,
  }));
  const { markdown } = await convert([
    [...cells, ...rules, { text: 'Total 120', y: 740 }],
    [{ text: 'More plans.' }, { text: 'Total 345', y: 740 }],
  ]);
  t.equal(
    markdown,
    '| Plan | Price | Days |\n| --- | --- | --- |\n| Basic | 4\\|5 | 30 |\n| Pro | 9 | 60 |\n\nTotal 120\n\nMore plans.\n\nTotal 345',
  );
});

await t.test('title, author and date', async (t) => {
  const info =
    "/Title <FEFF004700720061006200DF> /Author (Ana \\(N\\372\\361ez\\)) /CreationDate (D:20240301120000+01'00')";
  const stated = { title: 'Grabß', author: 'Ana (Núñez)' };
  t.has(await convert([['Text.']], { info }), { ...stated, date: '2024-03-01T12:00:00+01:00' });
  t.has(await convert([['Text.']], { info, packed: true }), stated);
  t.has(await convert([['Text.']], { info: '/Title (Microsoft Word - a.doc)' }), { title: 'guide.pdf', author: null });
});

await t.test('what cannot be read has its cause, and the next file is read', async (t) => {
  const body = pdf([['Text.']]);
  t.has(await convert([SCAN]), { problem: 'scanned' });
  t.has(await convert([['Text.'], SCAN, []]), { markdown: 'Text.', scannedPages: [2] });
  t.has(await convert([['Text.']], { locked: true }), { problem: 'encrypted' });
  t.match(await convert(Array(5001).fill([])), { problem: 'oversized', reason: /5001 pages/ });
  t.has(await convertDocument({ body: body.subarray(0, 90), url }), { problem: 'damaged' });
  t.has(await pdfLinks({ body: body.subarray(0, 90), url }), { problem: 'damaged' });
  t.match(await convertDocument({ body: Buffer.from('<html>Log in'), url }), { problem: 'damaged', reason: /HTML/ });
  t.match(await convertDocument({ body, url }, { timeout: 1 }), { problem: 'oversized', reason: /over 1 ms/ });
  t.has(await convertDocument({ body, url }), { markdown: 'Text.' });
});
