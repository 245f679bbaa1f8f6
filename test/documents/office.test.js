import { convertDocument } from 'jspider';
import t from 'tap';
import { docx, pptx } from '../support/documents.js';

const markdownOf = async (file) => (await convertDocument({ body: await file, url: 'http://example.test/a' })).markdown;
const run = (text, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (runs, format = '') => `<w:p><w:pPr>${format}</w:pPr>${runs}</w:p>`;
const style = (id, xml, type = 'paragraph') =>
  `<w:style w:type="${type}" w:styleId="${id}"><w:name w:val="${id.replace(/\B[A-Z]/, ' $&')}"/>${xml}</w:style>`;
const inList = (id, level = 0) => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${id}"/></w:numPr>`;

/** Each list is its format, its label and its indent. Their ids start at 1. */
function numberingOf(...lists) {
  const kinds = lists.map(
    ([format, label, indent], at) =>
      `<w:abstractNum w:abstractNumId="${at}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="${format}"/>` +
      `<w:lvlText w:val="${label}"/><w:pPr><w:ind w:left="${indent}"/></w:pPr></w:lvl></w:abstractNum>`,
  );
  const uses = lists.map((_, at) => `<w:num w:numId="${at + 1}"><w:abstractNumId w:val="${at}"/></w:num>`);
  return [...kinds, ...uses].join('');
}

await t.test('hidden text is left out, whether a run or a style hides it', async (t) => {
  const hidden = '<w:rPr><w:vanish/></w:rPr>';
  const styles =
    style('Secret', hidden, 'character') + style('Hint', hidden) + style('Tip', '<w:basedOn w:val="Hint"/>');
  const body =
    paragraph(run('One') + run(' no', '<w:vanish/>') + run(' no', '<w:rStyle w:val="Secret"/>'), hidden) +
    paragraph(run('no ') + run('Two', '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Tip"/>') +
    paragraph(run('Three'));
  t.equal(await markdownOf(docx(body, { styles })), 'One\n\nTwo\n\nThree');
});

await t.test('a list that is indented further lies within the item above it', async (t) => {
  const numbering = numberingOf(['decimal', '%1.', 360], ['bullet', '•', 720], ['bullet', '•', 360]);
  const styles = style('Inner', `<w:pPr>${inList(2)}</w:pPr>`);
  const body = [
    paragraph(run('Ask'), inList(1)),
    paragraph(run('by post', '<w:b/>'), '<w:pStyle w:val="Inner"/>'),
    paragraph(run('signed'), `${inList(3)}<w:ind w:left="1080"/>`),
    paragraph(run('Wait'), inList(1)),
    paragraph(run('Beside'), inList(3)),
    paragraph(run('Text')),
    paragraph(run('Alone'), inList(2)),
  ];
  t.equal(
    await markdownOf(docx(body.join(''), { numbering, styles })),
    '1. Ask\n\n   - **by post**\n\n     - signed\n\n2. Wait\n\n- Beside\n\nText\n\n- Alone',
  );
});

await t.test("pandoc's code and further paragraphs in a list's item are no items", async (t) => {
  const numbering = numberingOf(['decimal', '%1.', 720], ['bullet', ' ', 720]);
  const code = `${run('def f(x):')}<w:r><w:br/></w:r>${run('    return x')}`;
  const body = paragraph(run('Run:'), inList(1)) + paragraph(code, `${inList(2)}<w:pStyle w:val="SourceCode"/>`);
  t.equal(
    await markdownOf(
      docx(body + paragraph(run('Then wait.'), inList(2)), { numbering, styles: style('SourceCode', '') }),
    ),
    '1. Run:\n\n```\ndef f(x):\n    return x\n```\n\nThen wait.',
  );
});

await t.test('a cell that is merged over rows is said in each', async (t) => {
  const tableOf = (space, cell, first, next) =>
    [cell('Region') + cell('Item'), cell('R&amp;D', first) + cell('Hotel'), cell('', next) + cell('Meals')]
      .map((cells) => `<${space}:tr>${cells}</${space}:tr>`)
      .join('');
  const inWord = (text, merge = '') => `<w:tc><w:tcPr>${merge}</w:tcPr>${paragraph(run(text))}</w:tc>`;
  const onSlide = (text, merge = '') =>
    `<a:tc${merge}><a:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></a:txBody></a:tc>`;
  const rows = '| R&D | Hotel |\n| R&D | Meals |';
  const word = tableOf('w', inWord, '<w:vMerge w:val="restart"/>', '<w:vMerge/>');
  t.match(await markdownOf(docx(`<w:tbl>${word}</w:tbl>`)), rows);
  t.match(await markdownOf(pptx('A', 'b', { table: tableOf('a', onSlide, ' rowSpan="2"', ' vMerge="1"') })), rows);
});

await t.test("a chart's numbers are as shown, and each point of a scatter chart has its own x", async (t) => {
  const points = (values) =>
    values.map((value, at) => (value ? `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>` : '')).join('');
  const numbers = (name, values, format = 'General') =>
    `<c:${name}><c:numRef><c:numCache><c:formatCode>${format}</c:formatCode><c:ptCount val="${values.length}"/>` +
    `${points(values)}</c:numCache></c:numRef></c:${name}>`;
  const series = (name, xml) =>
    `<c:ser><c:tx><c:strRef><c:strCache>${points([name])}</c:strCache></c:strRef></c:tx>${xml}</c:ser>`;
  const read = (kind, xml) => markdownOf(pptx('A', 'b', { chart: `<c:${kind}>${xml}</c:${kind}>` }));
  const shares = numbers('cat', ['46296.0', 46327], 'm/d/yyyy') + numbers('val', [0.35, 0.5], '0%');
  t.match(await read('lineChart', series('Share', shares)), '| 2026-10-01 | 35% |\n| 2026-11-01 | 50% |');
  const dots = (name, xs, ys) => series(name, numbers('xVal', xs) + numbers('yVal', ys));
  const first = dots('Old', [1, 2], ['4.4000000000000004', 25]);
  t.match(await read('scatterChart', first + dots('New', [1, 2], [null, 8])), '| 1 | 4.4 |  |\n| 2 | 25 | 8 |');
  t.match(await read('scatterChart', first + dots('New', [5], [7])), '| 1 | 4.4 |  |\n| 2 | 25 |  |\n| 5 |  | 7 |');
});

await t.test("a style that is based on the title's and set small is no heading", async (t) => {
  const sized = (size) => `<w:rPr><w:sz w:val="${size}"/></w:rPr>`;
  const based = '<w:basedOn w:val="Title"/>';
  const styles = style('Title', sized(56)) + style('Author', based + sized(24)) + style('Cover', based + sized(48));
  const body = ['Title', 'Author', 'Cover'].map((id) => paragraph(run(id), `<w:pStyle w:val="${id}"/>`));
  t.equal(await markdownOf(docx(body.join(''), { styles })), '# Title\n\nAuthor\n\n# Cover');
});
