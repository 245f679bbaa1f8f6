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

await t.test(
  'columns are read in turn, also on a page that lies on its side, and plain columns are a table',
  async (t) => {
    const column = (x, texts) => texts.map((text, at) => ({ text, x, y: 120 + 12 * at }));
    const left = ['The left column is read first, and all', 'of it, down to its very last line, and'];
    const right = [
      'then the sentence goes on at the top',
      'of the right one.',
      'That is all that there is to be said.',
    ];
    const wide = 'This line is as wide as both of the columns together, and stands right under the two of them.';
    const page = [
      ...column(72, left),
      ...column(260, right),
      { text: wide, y: 170 },
      ...[
        ['Tea', '1.50'],
        ['Black coffee', '2'],
        ['Milk', '0.75'],
      ].flatMap((row, down) => row.map((text, across) => ({ text, x: 72 + 90 * across, y: 220 + 14 * down }))),
    ];
    const expected = [
      [...left, ...right].join(' ').replace('one. ', 'one.\n\n'),
      wide,
      '| Tea | 1.50 |\n| --- | --- |\n| Black coffee | 2 |\n| Milk | 0.75 |',
    ].join('\n\n');
    t.equal((await convert([page])).markdown, expected);
    t.equal((await convert([[{ draw: '0 1 -1 0 800 0 cm' }, ...page]])).markdown, expected);
  },
);

await t.test('a raised figure stays raised', async (t) => {
  const draw =
    'BT /text 10 Tf 72 700 Td (Up to 10) Tj /text 7 Tf 4 Ts (6) Tj /text 10 Tf 0 Ts ( of the 106 kinds) Tj ET';
  t.equal((await convert([[{ draw }]])).markdown, 'Up to 10⁶ of the 106 kinds');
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
  const holed = pdf([['Lost.'], ['Kept.']]);
  const at = holed.indexOf('stream\n') + 9;
  t.has(await convertDocument({ body: holed.fill(0xff, at, at + 9), url }), { problem: 'damaged' });
  t.has(await pdfLinks({ body: body.subarray(0, 90), url }), { problem: 'damaged' });
  t.match(await convertDocument({ body: Buffer.from('<html>Log in'), url }), { problem: 'damaged', reason: /HTML/ });
  const long = pdf(Array(2000).fill(['Text.']));
  t.match(await convertDocument({ body: long, url }, { timeout: 1 }), { problem: 'oversized', reason: /over 1 ms/ });
  t.has(await convertDocument({ body, url }), { markdown: 'Text.' });
});

await t.test("TeX's drawn underscores are read, and an underline is none", async (t) => {
  const stroke = (from, to) => ({ draw: `0.4 w ${from} 692 m ${to} 692 l S` });
  const words = [
    { text: 'Set der', y: 100 },
    { text: 'len to a limit', x: 105, y: 100 },
  ];
  const { markdown } = await convert([[...words, stroke(101, 104.6), stroke(130, 134.5)]], {
    info: '/Producer (pdfTeX-1.40)',
  });
  t.equal(markdown, 'Set der_len to a limit');
});

await t.test(
  "a narrow indent nests a list, an address keeps no line's hyphen, and numbers give the levels",
  async (t) => {
    const { markdown, headings } = await convert([
      [
        heading('5.5 Folders', 90),
        { text: 'The rules for all of this are set out at length in the text at http://example.test/-', y: 110 },
        'doc/rules and nowhere else.',
        heading('5.6 Files', 160, 12),
        { text: '\x95 Any', y: 180 },
        { text: '\x95 Compiled', x: 81 },
      ],
    ]);
    t.match(markdown, 'example.test/doc/rules');
    t.match(markdown, '- Any\n  - Compiled');
    t.equal(headings[1].level, headings[0].level);
  },
);

await t.test("a browser's narrow table is read by its rules, and a chapter stands above its sections", async (t) => {
  const rules = [
    ...[70, 96, 122].map((x) => `${x} 660 m ${x} 612 l S`),
    '75 634 m 90 634 l S',
    ...[660, 644, 628, 612].map((y) => `70 ${y} m 122 ${y} l S`),
  ];
  const cells = [
    ['Item', 'Price'],
    ['Hoe', '9.50'],
    ['Rake', '14.00'],
  ].flatMap((row, down) => row.map((text, across) => ({ text, x: 73 + 26 * across, y: 144 + 16 * down })));
  const prose = (y) => ({ text: 'All of these prices hold for the whole of the year.', y });
  const { markdown, headings } = await convert(
    [
      [heading('1.6 Prices', 90), prose(110), ...cells, { draw: `0.5 w ${rules.join(' ')}` }],
      [heading('Delivery', 90), prose(110), heading('2.1 By post', 150), prose(170)],
    ],
    { info: '/Producer (Skia/PDF m156)' },
  );
  const table = '| Item | Price |\n| --- | --- |\n| Hoe | 9.50 |\n| Rake | 14.00 |';
  t.match(markdown, table);
  const typeset = [[prose(110), ...cells, { draw: `0.5 w ${rules.join(' ')}` }]];
  t.match((await convert(typeset, { info: '/Creator (Typst 0.15.1)' })).markdown, table);
  t.strictSame(
    headings.map(({ level }) => level),
    [1, 1, 2],
  );
});

await t.test("a table's last row stays in it after a cell of two lines", async (t) => {
  const row = (y, name, meaning) => [
    { text: name, x: 72, y },
    { text: meaning, x: 300, y },
  ];
  const { markdown } = await convert([
    [
      { text: 'The following folders must be there if the matching part of the system is installed:', y: 100 },
      ...row(124, 'Directory', 'Description').map((cell) => ({ ...cell, font: 'bold' })),
      ...row(140, 'home', 'User home directories (optional)'),
      ...row(156, 'lib', 'Alternate format essential shared libraries'),
      { text: '(optional)', x: 300, y: 168 },
      ...row(184, 'root', 'Home directory for the root user (optional)'),
      { text: 'Each of the folders that are listed above is described in detail in a section of its own.', y: 210 },
    ],
  ]);
  t.match(markdown, /libraries \(optional\) \|\n\| root \| Home directory for the root user \(optional\) \|\n\nEach/);
});

await t.test("formulas and a chart's labels are no headings, and a number keeps its level", async (t) => {
  const prose = (y) => ({ text: 'The spread of the estimates is found from the scores of all of the clusters.', y });
  const { headings } = await convert([
    [
      heading('3 Methods', 90),
      prose(110),
      heading('3.1 Plain', 140, 12),
      prose(160),
      heading('M\x88(id)-1', 200, 18),
      prose(230),
      heading('An aside', 270, 18),
      prose(300),
      heading('3.2 Clustered', 330, 12),
      prose(350),
      { draw: 'BT /text 16 Tf 0 1 -1 0 60 300 Tm (Empirical coverage) Tj ET' },
      { text: '0.95', y: 440 },
      { text: 'Figure 2: The coverage.', y: 480 },
      heading('4 Software', 520),
      prose(540),
    ],
  ]);
  t.strictSame(
    headings.map(({ level, text }) => `${level} ${text}`),
    ['1 3 Methods', '2 3.1 Plain', '1 An aside', '2 3.2 Clustered', '1 4 Software'],
  );
});
