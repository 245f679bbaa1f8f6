import t from 'tap';
import { tableRows } from '../../../build/plugins/scraper/table.js';
import { parseHtml } from '../../../build/src/html/tree/parseHtml.js';
import { seeded } from '../../support/random.js';
import { serve } from '../../support/site.js';
import { scrape } from './scrape.js';

const read = (html, query = 'table') =>
  tableRows(parseHtml(Buffer.from(html)), query, []).map(({ columns }) =>
    Array.from(columns, ([name, { text }]) => `${name}=${text}`).join('|'),
  );

await t.test('fills in spans, and names the columns', async (t) => {
  for (const [rows, expected] of [
    [
      '<tr><th>A<th>B<th>C<tr><td rowspan=2 colspan=2>x<td>1<tr><td>2<tr><td>y',
      ['A=x|B=x|C=1', 'A=x|B=x|C=2', 'A=y|B=|C='],
    ],
    [
      '<tr><th>A<th>B<tr><td>1<td rowspan=0>x<tr><td>2<tbody><tr><td colspan=no>3<td rowspan=9>y',
      ['A=1|B=x', 'A=2|B=x', 'A=3|B=y'],
    ],
    [
      '<tfoot><tr><td>all<td>3<td>4<thead><tr><th colspan=3>Title<tr><th rowspan=2>Name<th colspan=2>Size<tr><td>w<td>h<tbody><tr><th>a<td>1<td>2',
      ['Name=a|Size w=1|Size h=2', 'Name=all|Size w=3|Size h=4'],
    ],
    ['<tr><td><th colspan=2>N<th>_url<tr><th>r<td>1<td>2<td>3', ['column 1=r|N=1|N 2=2|_url 2=3']],
    ['<tr><th>A<th>B<tr><th colspan=2>Part<tr><td> <td><tr><th>A<th>B<tr><td>1<td>2', ['A=Part|B=Part', 'A=1|B=2']],
    ['<tr><td colspan=2><hr><tr><td colspan=2>Title<tr><th>A<th>B<tr><td>1<td>2', ['A=1|B=2']],
    ['<tr><td><b>A</b><td><b>B</b><tr><td>1<td>2', ['A=1|B=2']],
    ['<tr><th>key<td>1<tr><th>other<td>2', ['column 1=key|column 2=1', 'column 1=other|column 2=2']],
  ]) {
    t.strictSame(read(`<table>${rows}</table>`), expected, rows);
  }
  t.strictSame(read('<div><table><tr><th>A<tr><td><table><tr><td>in<td>side</table></table></div>', 'div'), [
    'A=in side',
  ]);
  t.throws(
    () => read(`<table><tr>${'<td colspan=1000 rowspan=0>x'.repeat(9)}${'<tr>'.repeat(999)}`),
    /over 5000000 cells/,
  );
});

await t.test('a row takes fields and a detail page', async (t) => {
  const site = await serve(t, {
    '/': '<table><tr><th>Name<th>Price<th>Note<tr id=7><td><a href=/tea>Tea</a><td>$2.50<td></table>',
    '/tea': '<h1>Green</h1>',
  });
  const { items, log } = await scrape(t, site.url, {
    table: 'table',
    'field.Price.type': 'number',
    'field.id.attr': 'id',
    'detail.select': 'a',
    'detail.field.kind.select': 'h1',
  });
  t.strictSame(items, [{ Name: 'Tea', Price: 2.5, Note: null, id: '7', kind: 'Green' }]);
  t.match(log, /Note +0%/);
});

await t.test('any tiling of cells is read back as it was laid', async (t) => {
  const { below } = seeded(15);
  const wrong = [];
  for (let round = 0; round < 200; round++) {
    const [height, width] = [1 + below(6), 1 + below(6)];
    const slots = Array.from({ length: height }, () => Array(width).fill(''));
    let html = `<table><thead><tr>${slots[0].map((_, column) => `<th>h${column}`).join('')}<tbody>`;
    slots.forEach((row, top) => {
      html += '<tr>';
      row.forEach((_, left) => {
        if (row[left]) return;
        const free = [...row, 'end'].findIndex((slot, at) => at > left && slot) - left;
        const [rows, columns] = [1 + below(height - top), 1 + below(free)];
        for (const covered of slots.slice(top, top + rows)) covered.fill(`${top}.${left}`, left, left + columns);
        html += `<td rowspan=${rows} colspan=${columns}>${top}.${left}`;
      });
    });
    const laid = slots.map((row) => row.map((text, column) => `h${column}=${text}`).join('|'));
    if (String(read(html)) !== String(laid)) wrong.push(html);
  }
  t.strictSame(wrong, []);
});
