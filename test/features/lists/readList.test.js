import { Readable } from 'node:stream';
import t from 'tap';
import { readList } from '../../../build/src/features/lists/readList.js';
import { seeded } from '../../support/random.js';

async function read(content, column = null) {
  const seen = { urls: [], told: [] };
  const add = ({ url }) => seen.urls.push(url);
  await readList(Readable.from([Buffer.from(content)]), { name: 'list', column, add, warn: (m) => seen.told.push(m) });
  return seen;
}

const [A, B] = ['https://a.test/x', 'https://b.test/y?q=1,2'];

t.test('reads a list as people save it', async (t) => {
  for (const [name, content] of Object.entries({
    plain: `# pages\n\n  ${A}  # first\n${B}#part`,
    'a title, a BOM and CR': `\ufeffPages, to check\r${A}\r${B}\r`,
    'UTF-16 with tabs': Buffer.from(`\ufeffname\tURL\r\nA\t${A}\r\nB\t${B}\r\n`, 'utf16le'),
    'no schemes': 'a.test/x\nb.test/y?q=1,2\n',
    'bullets and brackets': `- <${A}>\n2. [b](${B})\n`,
    'one quoted column': `"url"\n"${A}"\n"${B}"\n`,
    'a title over a table': `Export,,\n,,\nid,page,mail\n1.5,${A},me@a.test\n,,\n2.5,"${B}",you@b.test\n`,
    semicolons: `sep=;\nprice;where\n1,50;${A}\n2,50;${B}\n`,
    'semicolons, no header': `${A};1,50\n${B};2,50 EUR\n${A};3 EUR`,
    'a cell of several lines': `note,page\n"one ""and""\n# two\nhttps://c.test/",${A}\nthree,${B}\n`,
    'a stray quote': `note,page\n"one,${A}\n"two","${B}"\n`,
    'a stray quote beside a quoted comma': `note,title,page\n"one,"a, b",${A}\ntwo,"Best" seeds,${B}\n`,
    'a heading that decides': `image,URL\n"${B}",${A}\n${A},"${B}"\n`,
    'a column of names': `site,page\nnode.org,${A}\nb.test,"${B}"\n`,
  })) {
    const { urls, told } = await read(content);
    t.strictSame([[...new Set(urls)], told], [[A, B], []], name);
  }
});

t.test('tells each line that cannot be used, by its number and without its password', async (t) => {
  const lines = ['htp:/a.test', A, 'ftp://me:pw@a.test/', '', '3.14', `${A} ${B}`, 'http://a b/', '/path', 'a.pdf'];
  const { urls, told } = await read(lines.join('\n'));
  t.strictSame(urls, [A]);
  t.strictSame(
    told.map((message) => Number(/line (\d+)/.exec(message)[1])),
    [1, 3, 5, 6, 7, 8, 9],
  );
  t.notMatch(told.join(), 'pw');
  t.match((await read(`id,url\n1,${A}\n2,\n`)).told, ['line 3 is skipped: "2," has no URL']);
  await t.rejects(read('PK\x03\x04\0\0'), /no text file/);
});

t.test('does not guess in silence', async (t) => {
  const moves = `old,new\n${A},"${B}"\n`;
  await t.rejects(read(moves), /columns 1 \(old\), 2 \(new\).*jspider\.input\.column/);
  for (const column of ['New', '2']) t.strictSame((await read(moves, column)).urls, [B]);
  await t.rejects(read(moves, 'newer'), /no column "newer".*1 \(old\), 2 \(new\)/);
  t.match((await read(`url,id\n${A},1\n${B},2\n${A},3`)).told, ['line 3 has more cells than the header']);
  const commas = `${A},1\n${A},2\n`;
  t.match(await read(commas), { urls: [/x$/, /x$/], told: [/column=0/] });
  t.strictSame(await read(commas, '0'), { urls: [`${A},1`, `${A},2`], told: [] });
});

t.test('gives back the column of any table that is written by the rules of CSV', async (t) => {
  const { next, pick } = seeded(15);
  const wrong = [];
  for (let round = 0; round < 300; round++) {
    const [delimiter, column] = [pick([',', ';', '\t']), pick([0, 1, 2])];
    const urls = Array.from({ length: pick([1, 2, 9]) }, (_, n) => `${A}${n}${pick(['', '?a=1,2', ';v=1', '?a|b'])}`);
    const filler = () => pick(['', '12', '1,5', 'a; b', 'say "hi"', 'two\nlines', 'me@a.test', '2024-01-02']);
    const quoted = (cell) =>
      cell.includes(delimiter) || /["\n]/.test(cell) || next() < 0.2 ? `"${cell.replaceAll('"', '""')}"` : cell;
    const rows = [['one', 'two', 'three'], ...urls.map((url) => [filler(), filler()].toSpliced(column, 0, url))];
    const text = rows.map((cells) => cells.map(quoted).join(delimiter)).join(pick(['\n', '\r\n']));
    const seen = await read(text).catch(String);
    if (JSON.stringify(seen) !== JSON.stringify({ urls, told: [] })) wrong.push([text, seen]);
  }
  t.strictSame(wrong.slice(0, 3), []);
});

t.test('refuses a file without line ends before it has read all of it', async (t) => {
  const endless = Readable.from(
    (function* () {
      for (;;) yield Buffer.from(`${A} `.repeat(1000));
    })(),
  );
  await t.rejects(readList(endless, { name: 'list', column: null }), /list has a line of over a million characters/);
});
