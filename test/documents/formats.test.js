import { convertDocument } from 'jspider';
import { micromark } from 'micromark';
import t from 'tap';
import { docx, epub, pptx, xlsx } from '../support/documents.js';

const convert = async (name, body, more) =>
  convertDocument({ body: Buffer.from(await body), url: `http://example.test/a/${name}`, ...more });
const run = (text, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

await t.test('Office and EPUB files', async (t) => {
  const body =
    `<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>${run('Scope')}</w:p>` +
    `<w:p>${run('Up to 10')}${run('6', '<w:vertAlign w:val="superscript"/>')}${run(' &lt;b> ')}` +
    `<w:hyperlink r:id="r0">${run('terms')}</w:hyperlink>${run(' ')}<w:hyperlink r:id="r1">${run('trick')}</w:hyperlink></w:p>`;
  const properties =
    '<dc:title>Q &amp; A</dc:title><dc:creator>Ana</dc:creator><dcterms:created>2024-03-01T12:00:00Z</dcterms:created>';
  const word = await docx(body, { links: ['../terms', 'javascript:alert(1)'], properties });
  t.strictSame(await convert('get?id=1', word, { mime: 'application/octet-stream' }), {
    type: 'docx',
    title: 'Q & A',
    author: 'Ana',
    date: '2024-03-01T12:00:00Z',
    language: null,
    markdown: '# Scope\n\nUp to 10⁶ \\<b> [terms](http://example.test/terms) trick',
    headings: [{ level: 1, text: 'Scope', fragment: null, offset: 0 }],
    links: [{ url: 'http://example.test/terms', text: 'terms' }],
  });
  t.has(await convert('cut.docx', word.subarray(0, 300)), { problem: 'damaged' });
  t.has(
    await convert(
      'b.xlsx',
      xlsx([
        ['Item', 'Price'],
        ['Tea', 2.5],
      ]),
    ),
    {
      title: 'b.xlsx',
      markdown: '| Item | Price |\n| --- | --- |\n| Tea | 2.5 |',
    },
  );
  t.has(await convert('c.pptx', pptx('Plans', 'Grow')), { title: 'Plans', markdown: '## Plans\n\nGrow' });
  const chapter = '<h1 id="x">One</h1><p id="y">See <a href="#x">above</a> and <a href="#y">here</a>.</p>';
  t.has(await convert('d.epub', epub('<dc:creator>Bo</dc:creator><dc:language>sv</dc:language>', chapter)), {
    author: 'Bo',
    language: 'sv',
    markdown: '# One\n\nSee above and here.',
  });
});

await t.test('lowered figures and symbols stay, and a chapter is converted as a page is', async (t) => {
  const tick = '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>';
  const body = `<w:p>${run('CO')}${run('2', '<w:vertAlign w:val="subscript"/>')}${tick}</w:p>`;
  t.has(await convert('a.docx', docx(body)), { markdown: 'CO₂☑' });
  const chapter =
    '<p><a id="a"/>20 m<sup>2</sup>.<a epub:type="noteref" href="n.xhtml#a">1</a></p><dl><dt>A</dt><dd>b</dd></dl>';
  t.has(await convert('a.epub', epub('', chapter)), { markdown: '20 m<sup>2</sup>.<sup>1</sup>\n\n**A**\n\nb' });
});

await t.test("a clause's parts are indented as far as a list's", async (t) => {
  const level = (at, format, text) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const levels = level(0, 'decimal', '%1.') + level(1, 'decimal', '%1.%2') + level(2, 'lowerLetter', '(%3)');
  const numbering = `<w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
  const body = ['Fees', 'Late', 'costs'].map(
    (text, at) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="1"/></w:numPr></w:pPr>${run(text)}</w:p>`,
  );
  t.has(await convert('a.docx', docx(body.join(''), { numbering })), {
    markdown: '1. Fees\n\n   - 1.1 Late\n\n     - (a) costs',
  });
});

await t.test('cells are as shown, with their links', async (t) => {
  const row = [
    '<c s="1"><v>45356</v></c>',
    '<c s="2" t="n"><v>1.5625</v></c>',
    '<c r="C1" t="inlineStr"><is><t>a] &amp; b</t></is></c>',
    '<c t="str"><f>HYPERLINK(&quot;form.html&quot;,"Form")</f><v>Form</v></c>',
    '<c r="E1"><v>7</v></c>',
  ].map((xml) => ({ xml }));
  const links = { C1: 'http://example.test/?a&amp;b', E1: 'javascript:alert(1)' };
  const read = await convert('a.xlsx', xlsx([row], { formats: ['d mmm yyyy', '[h]:mm'], links }));
  t.match(
    read.markdown,
    '| 5 Mar 2024 | 37:30 | [a\\] & b](http://example.test/?a&b) | [Form](http://example.test/a/form.html) | 7 |',
  );
  t.equal(read.links.length, 2);
});

await t.test('a slide has a section, and may hold a workbook', async (t) => {
  const parts = { 'ppt/embeddings/chart.xlsx': await xlsx([[1]]) };
  for (const name of ['a.pptx', 'download'])
    t.has(await convert(name, pptx('Plans', 'Grow', { role: '', parts })), {
      type: 'pptx',
      markdown: '## Plans\n\nGrow',
    });
  t.match((await convert('b.pptx', pptx('Long '.repeat(30), 'Grow', { role: '' }))).markdown, /^## Slide 1\n\nLong/);
});

await t.test('plain text stays text', async (t) => {
  const text = 'Notes\r\n=====\r\n\r\n# caf\xe9 <b>\x1b\r\n- an item\r\n\r\na    1\r\nbb   2\r\n';
  t.has(await convert('notes.txt', Buffer.from(text, 'latin1')), {
    title: 'Notes',
    markdown: '# Notes\n\n\\# café \\<b>\n- an item\n\n```\na    1\nbb   2\n```',
  });
  const mime = 'text/plain';
  t.has(await convert('a.c', 'int a;\n\nint b', { mime }), { markdown: '```\nint a;\n\nint b\n```' });
  t.has(await convert('wide', Buffer.from('\ufeffwide', 'utf16le'), { mime }), { markdown: 'wide' });
  t.has(await convert('a.bin', 'a\0b', { mime }), { problem: 'unsupported' });
});

await t.test('Markdown keeps its text, and its links become absolute', async (t) => {
  const text = (folder) =>
    `Top\n===\n\n[![logo](${folder}i.png)](${folder}b.md) \`[a](b)\` [up](#top)\n\n\`\`\`\n# no [a](b)\n\`\`\`\n\n## The \`end\`\n\n[c]: ${folder}c.md`;
  const read = await convert('a.md', `---\ntitle: "A: b"\ndate: 2024-03-01\n---\n${text('')}\n`, {
    mime: 'text/plain',
  });
  t.has(read, { type: 'markdown', title: 'A: b', date: '2024-03-01', markdown: text('http://example.test/a/') });
  t.strictSame(
    read.headings.map(({ level, text, offset }) => [level, text, read.markdown.slice(offset, offset + 3)]),
    [
      [1, 'Top', 'Top'],
      [2, 'The end', '## '],
    ],
  );
  t.strictSame(
    read.links.map(({ url }) => url.slice(-4)),
    ['b.md', 'c.md'],
  );
});

await t.test("a Markdown file's script links lead nowhere", async (t) => {
  for (const text of [
    '[a](javascript:go(1))',
    '[a [b] c]( <JavaScript:go()> "title")',
    '[a](java&#115;cript&colon;go)',
    '[a](javascript\\:go)',
    '[a](\njavascript:go)',
    '[a]\n\n> [a]: javascript:go',
    '[a]\n\n[a]:\n  vbscript:go',
    '<javascript:go>',
    '<a href="javascript:go">a</a>',
    '[a](data:text/html,b)',
  ]) {
    const { markdown, links } = await convert('a.md', text);
    const render = (source) => micromark(source, { allowDangerousHtml: true, allowDangerousProtocol: true });
    t.match(render(text), /href="[^#]/, text);
    t.notMatch(render(markdown), /href="[^#]/, markdown);
    t.strictSame(links, []);
  }
  const kept = '`[a](javascript:go)` <https://a.test/> ![b](data:image/png;base64,AA)\n\n[Note]: Warning: it is hot';
  t.has(await convert('a.md', kept), { markdown: kept });
});
