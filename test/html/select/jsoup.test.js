import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { load } from 'cheerio';
import t from 'tap';
import { select } from '../../../build/src/html/select/index.js';
import { seeded } from '../../support/random.js';

const JSOUP = '/usr/share/java/jsoup.jar';
const ORACLE = fileURLToPath(new URL('./Oracle.java', import.meta.url));
const missing = !(existsSync(JSOUP) && existsSync('/usr/bin/javac')) && !process.env.JSPIDER_TEST_ALL;

const { pick, below } = seeded(4);
const some = (most, make) => Array.from({ length: below(most + 1) }, make);

const TAGS = ['div', 'div', 'section', 'span', 'em', 'ul', 'pre', 'x:y', 'del', 'label'];
const TEXTS = ['Red', 'green ', ' RED  fox', '\n ', '12', 'a&nbsp;b', 'Éa', 'x (y)', 'so&shy;ft', '<!--note-->'];
const ATTRIBUTES = [
  'class="a"',
  'class="A b"',
  'class="ab"',
  'title="Red Fox"',
  'title=" red "',
  'title',
  'data-n="12"',
];
const CONDITIONS = `.a .B [title] [TITLE=red] [title!=red] [title^=RED] [title$='fox'] [title*=d] [title~=^R] [^data-]
  [title=''] [title~=(?i)^r] :lt(2) :gt(0) :eq(1) :first-child :last-child :only-child :first-of-type :last-of-type
  :only-of-type :empty :nth-child(2n+1) :nth-child(even) :nth-last-child(2) :nth-of-type(2) :nth-last-of-type(-1n+2)
  :nth-child(n+3) :contains(red_fox) :contains(a_b) :contains(éA) :contains(soft) :contains(\\(y\\)) :contains(d1)
  :contains(2_r) :containsOwn(green) :containsOwn(red_12) :containsData(NOTE) :containsData(var) :matches(^\\d+$)
  :matches((?i)^red) :matchesOwn(x$) :containsWholeText(RED__fox) :containsWholeOwnText(green_) :matchesWholeText(d\\n)
  :matchesWholeOwnText(^\\s+$) :matches(\\A\\p{Upper}[\\p{Alpha}_]+\\z) :matchesOwn(\\Q(y)\\E) :matchesWholeText(\\n\\s\\Z)
  :matchesWholeText(a\\hb) :matchesWholeOwnText(\\R\\h\\H) :matchesOwn(\\d++2) :matches(^\\w{1,3}+\\h) :matchesOwn(re?+e)`
  .split(/\s+/)
  .map((condition) => condition.replaceAll('_', ' '));

function randomPage() {
  let ids = 0;
  const node = (depth) => {
    if (depth === 0 || below(3) === 0) return pick(TEXTS);
    const id = `id="e${ids++}"`;
    if (below(8) === 0) return pick([`<br ${id}>`, `<script ${id}>var red</script>`]);
    const tag = pick(TAGS);
    const content = some(4, () => node(depth - 1)).join('');
    return `<${tag} ${id} ${pick([...ATTRIBUTES, ''])}>${content}</${tag}>`;
  };
  const body = Array.from({ length: 30 }, () => node(below(5))).join('');
  return { html: `<!doctype html><html id="html"><head id="head"></head><body id="body">${body}</body></html>`, ids };
}

function compound(depth) {
  const conditions = some(2, () => {
    if (depth === 0 || below(4) > 0) return pick(CONDITIONS);
    return below(2) ? `:not(${compound(0)})` : `:has(${pick(['', '> '])}${chain(0)})`;
  });
  return pick(['div', 'DIV', 'span', 'section', 'em', 'x|y', 'pre', '[id]', '[id]', '[id]']) + conditions.join('');
}

function chain(depth) {
  return compound(depth) + some(2, () => pick([' ', ' ', ' > ', ' + ', ' ~ ']) + compound(depth)).join('');
}

t.test('answers as jsoup does on random pages', { skip: missing && 'needs a JDK and libjsoup-java' }, (t) => {
  const input = [];
  const cases = [];
  for (let round = 0; round < 20; round++) {
    const { html, ids } = randomPage();
    const $ = load(html);
    input.push(`page ${html}`);
    for (let count = 0; count < 300; count++) {
      const root = below(4) === 0 ? `e${below(ids)}` : '';
      const query = below(8) === 0 ? `${chain(1)}, ${chain(0)}` : (root && pick(['', '> '])) + chain(1);
      input.push(`${root} ${query}`);
      const ours = select(root ? $(`#${root}`) : $, query).map(({ attribs }) => attribs.id);
      cases.push({ round, root, query, ours: ours.join() });
    }
  }
  const answers = execFileSync('java', ['-cp', JSOUP, ORACLE], {
    input: input.map((line) => Buffer.from(line).toString('base64')).join('\n'),
    encoding: 'utf8',
  }).split('\n');
  const differing = cases
    .map((one, index) => ({ ...one, jsoup: answers[index] }))
    .filter(({ ours, jsoup }) => ours !== jsoup);
  t.strictSame(
    differing.toSorted((a, b) => a.query.length - b.query.length).slice(0, 8),
    [],
    `${differing.length} differ`,
  );
  t.ok(cases.filter(({ ours }) => ours !== '').length > 1000, 'many queries find something');
  t.end();
});
