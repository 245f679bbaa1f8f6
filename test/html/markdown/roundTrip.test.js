import { markdownText, select, textOf } from 'jspider';
import t from 'tap';
import { seeded } from '../../support/random.js';
import { convert, render, treeOf } from './convert.js';

const ROUNDS = Number(process.env.ROUNDS ?? 300);
const PIECES = [
  ...'\\`*_{}[]()<>#+-.!|~&;:=$^@"\'/1aé語€😀«',
  ...[' ', ' ', ' ', '\n', '\t', '\u00a0', 'word', 'word', 'a_b', '**', '__', '~~', '```', '~~~', '---', '===', ':-:'],
  ...['1. ', '2) ', '- ', '+ ', '* ', '# ', ' #', '> ', '    ', '[ ] ', '[x]', '[^1]', '[a]: b', ']:', '](b)', '\\|'],
  ...['&amp;', '&#35;', '<b>', '</b>', '<!--', '<script>', '<http://a.b>', 'http://a.b/', 'www.a.b', 'a@b.co'],
];
const URLS = ['/a', '/a_(b)', '/a)b(', '/a b', '/?a|b&copy;=`c`', '/?\\*<x>', 'mailto:a@b.co'];
const EMPHASIS = { b: 'strong', strong: 'strong', i: 'em', em: 'em', del: 'del' };

const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function generator(seed) {
  const { below, pick } = seeded(seed);
  const some = (most, make) => Array.from({ length: 1 + below(most) }, make).join('');
  const wrap = (name, content, attributes = '') => `<${name}${attributes}>${content}</${name}>`;
  const raw = () => some(4, () => pick(PIECES));
  const text = () => escapeHtml(raw());
  const inline = (depth = 0, inLink = false) =>
    some(3, () => {
      const kind = depth > 2 ? 0 : below(11);
      if (kind < 4) return text();
      if (kind < 7) return wrap(pick([...Object.keys(EMPHASIS), 'span', 'sup']), inline(depth + 1, inLink));
      if (kind === 7) return wrap('code', text());
      if (kind === 8) return pick(['<br>', `<img src="/i" alt="x${text()}">`]);
      return inLink
        ? text()
        : wrap('a', `${inline(depth + 1, true)}${pick(['', 'x'])}`, ` href="${escapeHtml(pick(URLS))}"`);
    });
  const row = (cell) => wrap('tr', wrap(cell, `x${inline()}`) + wrap(cell, `${inline()}x`));
  const list = (depth) => some(3, () => wrap('li', blocks(depth + 1)));
  const blocks = (depth = 0) =>
    some(3, () =>
      pick([
        inline,
        () => wrap('p', inline()),
        () => wrap(`h${1 + below(6)}`, inline()),
        () => wrap('pre', `x${some(3, text)}x`),
        () => wrap('table', row('th') + row('td')),
        () => '<hr>',
        ...(depth > 2
          ? []
          : [
              () => wrap('ul', list(depth)),
              () => wrap('ol', list(depth), ` start=${pick([1, 1, 9])}`),
              () => wrap('blockquote', blocks(depth + 1)),
            ]),
      ])(),
    );
  return { blocks, raw };
}

/** Each visible character, with the structure that it stands in, and apart from that its emphasis. */
function charactersOf(node, structure = [], emphasis = [], found = []) {
  const add = (text, place) => {
    for (const character of text.replace(/\s/g, '')) found.push({ is: `${character} ${place.join('>')}`, emphasis });
  };
  const { name, attribs } = node;
  if (node.type === 'text') add(node.data, structure);
  else if (name === 'img') add(attribs.alt, [...structure, 'img']);
  else if (name === 'pre')
    found.push({
      is: `${select(node, '*').at(-1).children[0].data.replace(/\n$/, '')} ${structure.join('>')}`,
      emphasis: [],
    });
  else {
    const place = name === 'a' ? `a ${decodeURIComponent(new URL(attribs.href, 'http://site.test').href)}` : name;
    const isPlain = [undefined, 'html', 'body', 'p', 'span', 'thead', 'tbody', 'code'].includes(name);
    const isRepeat = name === 'sup' && structure.includes('sup');
    const inner = isPlain || isRepeat || name in EMPHASIS ? structure : [...structure, place];
    const marks = name === 'code' ? [...emphasis, name] : name in EMPHASIS ? [...emphasis, EMPHASIS[name]] : emphasis;
    for (const child of node.children ?? []) charactersOf(child, inner, marks, found);
  }
  return found;
}

const wordsOf = (tree) => textOf(tree).split(' ');

t.test('rendering the Markdown gives back the text, in the same structure', async (t) => {
  let [emphasized, kept] = [0, 0];
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const html = generator(seed * 7919).blocks();
    const { markdown } = convert(html);
    const [source, result] = [treeOf(html), treeOf(render(markdown))];
    const [before, after] = [charactersOf(source), charactersOf(result)];
    const at = before.findIndex(
      ({ is, emphasis }, index) =>
        is !== after[index]?.is || after[index].emphasis.some((mark) => !emphasis.includes(mark)),
    );
    const keepsSpaces = html.includes('<img') || wordsOf(source).join(' ') === wordsOf(result).join(' ');
    if (at >= 0 || before.length !== after.length || !keepsSpaces) {
      return t.fail(`seed ${seed}`, { html, markdown, before: before[at], after: after[at] });
    }
    emphasized += before.filter(({ emphasis }) => emphasis.length > 0).length;
    kept += after.filter(({ emphasis }) => emphasis.length > 0).length;
  }
  t.ok(kept > emphasized / 2, `and emphasis stays where it can be written: ${kept} of ${emphasized} characters`);
});

t.test('markdownText shows just its text, as a paragraph, a heading or a link', async (t) => {
  const wrong = [];
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const text = generator(seed * 7919)
      .raw()
      .replace(/\s+/g, ' ')
      .trim();
    const line = markdownText(text);
    for (const [markdown, tags] of [
      [line, 'p'],
      [`# ${line}`, 'h1'],
      [`- ${markdownText(text, 'a.md')}`, 'ul li a'],
    ]) {
      const elements = text === '' ? [] : select(treeOf(render(markdown)), 'body *');
      const isRight = elements.map(({ name }) => name).join(' ') === tags && textOf(elements[0]) === text;
      if (text !== '' && !isRight) wrong.push(markdown);
    }
  }
  t.strictSame(wrong, []);
});
