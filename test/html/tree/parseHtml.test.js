import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { load } from 'cheerio';
import t from 'tap';
import { Document } from '../../../build/src/html/links/Document.js';
import { select, textOf } from '../../../build/src/html/select/index.js';
import { PageTree } from '../../../build/src/html/select/PageTree.js';
import { buildFlatTree } from '../../../build/src/html/tree/buildFlatTree.js';
import { parseHtml } from '../../../build/src/html/tree/parseHtml.js';
import { seeded } from '../../support/random.js';
import { brokenMarkup } from './markup.js';
import { firstDifference, referenceTree } from './reference.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5000);
const DOCS = [
  '/usr/share/doc/openjdk-17-jre-headless/api',
  '/usr/share/doc/python3.11/html',
  '/usr/share/doc/postgresql-doc-15/html',
];
/** Of each folder. `PAGES=Infinity` takes them all. */
const PAGES = Number(process.env.PAGES ?? 25);

const differenceIn = (html) => firstDifference(parseHtml(Buffer.from(html)), referenceTree(html));
const treeOf = (body, mime = 'text/html') => new PageTree(new Document({ url: 'http://site.test/', body, mime }), mime);

t.test("builds parse5's tree from broken markup", async (t) => {
  const make = brokenMarkup(seeded(3));
  let built = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const html = make();
    const difference = differenceIn(html);
    if (difference) return void t.fail(JSON.stringify(html), difference);
    if (buildFlatTree(Buffer.from(html))) built++;
  }
  t.ok(built > 0.9 * ROUNDS, `${built} of ${ROUNDS} pages were built without parse5`);
});

t.test("builds parse5's tree where the rules are rarely met by chance", async (t) => {
  const pages = [
    '<p><b id=1 x><b x id=1><b ID=1 x id=2><b id=1 x><b id=2 x><p>only the last three alike open again',
    '<p><b id=a><b id=a><b id=a><b id=&#97;><p>x',
    `<a>${'<b><i><u><s><em><div>'.repeat(10)}x</a>y`,
    '<table><col></template> <col>',
    '<table><template><tr></table>x',
    '<table>a</> <tr> </>b</table><pre></>\nx</pre>',
    '<template><col> a b </template>',
    '<table><input type=&#104;idden></table>',
    '<svg><tr><foreignObject><select></select>x',
    '<math><annotation-xml encoding="TEXT/html"><p>a</p></annotation-xml><annotation-xml><svg><g>',
    `${'<form><div></form>'.repeat(500)}deeper than the elements that are open`,
    `<p>${Array.from({ length: 60 }, (_, index) => `<b id=${index}>`).join('')}${'<p>x'.repeat(300)}`,
    '<body a>'.repeat(500),
  ];
  for (const html of pages) t.equal(differenceIn(html), undefined, html.slice(0, 70));
});

t.test('unclosed tags are flattened where Chromium does, and all text stays', async (t) => {
  const depthOf = (node) => (node.parent ? 1 + depthOf(node.parent) : 0);
  const words = Array.from({ length: 3000 }, (_, index) => `w${index}`);
  const openers = ['<font size=2>', '<b>', '<div>', '<ul><li>', '<table><tr><td>', '<marquee></th>', '<div>\0'];
  for (const opener of [...openers, '<p><font color=#N>']) {
    const root = parseHtml(Buffer.from(words.map((word) => `${opener.replace('N', word)}${word} `).join('')));
    const deepest = select(root, '*').reduce((most, element) => Math.max(most, depthOf(element)), 0);
    // The last page reopens ever more elements, which ends before that depth.
    if (openers.includes(opener)) t.equal(deepest, 513, JSON.stringify(opener));
    t.ok(textOf(root) === words.join(' '), JSON.stringify(opener));
  }
  const closed = `<main>${'<div>'.repeat(3000)}${'</div>'.repeat(3000)}<p>in</p></main><p>out`;
  t.strictSame(
    select(parseHtml(Buffer.from(closed)), 'main > p').map((p) => textOf(p)),
    ['in'],
  );
  const cell = `<table><tr><td>${'<font>'.repeat(3000)}a</td><td>b</table>`;
  t.strictSame(
    select(parseHtml(Buffer.from(cell)), 'tr > td').map((td) => textOf(td)),
    ['a', 'b'],
  );
});

t.test('broken markup under a deep nesting gives a tree', async (t) => {
  const make = brokenMarkup(seeded(4));
  for (let round = 0; round < ROUNDS / 25; round++) {
    const pieces = Array.from({ length: 20 }, (_, index) => make() + ['<div>', '<b>', '<g>'][index % 3].repeat(70));
    const root = parseHtml(Buffer.from(`<p>first</p>${'<span>'.repeat(520)}${pieces.join('')}`));
    if (!textOf(root).includes('first')) return void t.fail(JSON.stringify(pieces));
  }
  t.pass('all were read');
});

for (const folder of DOCS) {
  t.test(`builds parse5's tree from ${folder}`, { skip: !existsSync(folder) && 'not installed' }, async (t) => {
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.html'));
    const sample = files.sort().filter((_, index) => index % Math.max(1, Math.floor(files.length / PAGES)) === 0);
    t.ok(sample.length > 0);
    const differing = sample.filter((file) => differenceIn(readFileSync(`${folder}/${file}`, 'utf8')));
    t.strictSame(differing, []);
  });
}

t.test('a search that passes over parts of a page finds what a full one finds', async (t) => {
  const random = seeded(5);
  const make = brokenMarkup(random);
  const simple = [
    ...['a', 'td', 'x-y', 'clippath', 'foreignObject', 'template', 'unused', '#a', '#A', '.c', '.d', '.e', 'p.c', '*'],
    ...[
      '[href]',
      '[abs:href]',
      '[viewbox]',
      '[é]',
      '[lang]',
      '[x!=1]',
      '[type=hidden]',
      'b#a.c',
      ':is(p, b)',
      'p:has(b)',
    ],
  ];
  const placesOf = (root, found) => {
    const all = select(root, '*');
    return found.map((element) => all.indexOf(element)).join();
  };
  let total = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const html = make();
    const query = () => Array.from({ length: 1 + random.below(2) }, () => random.pick(simple));
    const queries = [query(), query()].map((parts) => parts.join(random.pick([' ', ' > ', ', ', ' ~ '])));
    const [found, wanted] = [parseHtml(Buffer.from(html)), referenceTree(html)].map((root) =>
      queries.map((each) => select(root, each)).map((elements) => placesOf(root, elements)),
    );
    if (found.join('|') !== wanted.join('|')) return void t.strictSame(found, wanted, JSON.stringify([queries, html]));
    total += found.filter(Boolean).length;
  }
  t.ok(total > ROUNDS / 5, `${total} searches found something`);
});

t.test('cheerio reads and changes the tree as one of its own', async (t) => {
  const html = `<!doctype html><title>T</title><ul id=list>${'<li class=a>one <b>two</b><!--c-->'.repeat(9)}</ul>
    <svg viewbox="0 0 1 1"><use xlink:href="#u"/></svg><template><i>inert</i></template><noscript><p>no</noscript>`;
  const change = ($) => {
    $('li').first().addClass('b').attr('title', 'x').find('b').replaceWith('<noscript><em>new</em></noscript>');
    $('li').last().clone().insertBefore('svg').wrap('<ol>');
    $('li').eq(1).text('plain').next().remove();
    $('b').first().contents()[0].data = 'set';
    $('b').last()[0].tagName = 'strong';
    return [$.html(), $('body').text(), $('li').prop('outerHTML'), select($, 'em, strong, ol > li, .b').length];
  };
  const tree = treeOf(Buffer.from(html));
  t.equal(select(tree.root, 'title').length, 1);
  t.strictSame(change(tree.$), change(load(html, { scriptingEnabled: false })));
  t.equal(tree.$.root()[0], tree.root);
});

t.test('reads a page in its own encoding', async (t) => {
  const textIn = (body) => treeOf(body).$('body').text();
  t.equal(textIn(Buffer.from('\ufeff<p>é')), 'é');
  t.equal(textIn(Buffer.from('\ufeff\ufeff<p>é', 'utf16le')), '\ufeffé');
  t.equal(textIn(Buffer.from('<p>\x80\xe9', 'latin1')), '€é');
  t.equal(textIn(Buffer.from('<meta charset=utf-8><p>\xe2\x82<b>\xac', 'latin1')), '\ufffd\ufffd');
});

t.test('XML keeps its own rules', async (t) => {
  const { root, $ } = treeOf(Buffer.from('<Feed><link>a</link><p/>b</Feed>'), 'application/atom+xml');
  t.equal($.xml(root), '<Feed><link>a</link><p/>b</Feed>');
});
