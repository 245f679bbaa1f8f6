import { strictEqual } from 'node:assert';
import { mainContent, markdownOf, pageMarkdown, select } from 'jspider';
import t from 'tap';
import { assemble } from '../../../build/src/html/tree/assemble.js';
import { parseHtml } from '../../../build/src/html/tree/parseHtml.js';

const PROSE =
  '<p>The river rose through the night, and by morning the lower town had moved its boats up to the church.</p>';
const treeOf = (html) => assemble(parseHtml(Buffer.from(html)), Buffer.from(html));
/** The quick way and the one through the whole tree must agree. */
function markdown(html) {
  const { markdown: quick } = pageMarkdown(treeOf(html));
  strictEqual(quick, markdownOf(mainContent(treeOf(html))).markdown);
  return quick;
}
/** What a part of an article becomes. */
const inArticle = (html) =>
  markdown(`<main><h1>T</h1>${PROSE}${html}${PROSE}</main>`)
    .split(/The river.*/)[1]
    .trim();

t.test('streamed parts take their places', async (t) => {
  const boundary = (id, standIn) => `<!--$?--><template id="${id}"></template>${standIn}<!--/$-->`;
  const html = `<main>${boundary('B:0', `Loading ${boundary('B:9', 'more')}`)}<table><tbody>${boundary('B:1', '<tr><td>…')}</table>
    ${boundary('B:2', '<p>Never came</p>')}</main>
    <div hidden id="S:1"><h1>Basil</h1><template id="P:2"></template></div>
    <div hidden id="S:2"><p>Sow it.</p></div><script>$RS("S:2","P:2");$RC("B:0","S:1")</script>
    <table hidden><tbody id="S:3"><tr><th>Left<td>12</tbody></table><script>$RC("B:1","S:3")</script>`;
  t.equal(markdown(html), '# Basil\n\nSow it.\n\n|  |  |\n| --- | --- |\n| Left | 12 |\n\nNever came');
  t.equal(select(treeOf(html), 'main > h1, [hidden]').length, 1);
  t.equal(markdown(`<body>${boundary('B:a', 'Loading')}<div hidden id="S:a">Here</div>`), 'Here');
});

t.test('declared shadow roots and frames with their own source are read', async (t) => {
  const card = `<x-card><template shadowrootmode=open><h2><slot name=t>None</slot></h2><slot></slot><slot name=e>End</slot></template>
    <p>Body</p><span slot=t>Title</span><p slot=other>Unshown</p></x-card>`;
  t.equal(inArticle(card), '## Title\n\nBody\n\nEnd');
  t.equal(inArticle('<iframe srcdoc="<p>Inside</p>"></iframe>'), 'Inside');
});

t.test('a tab has its label above its panel', async (t) => {
  const panels = (attributes) => ['a', 'b'].map((id) => `<div ${attributes(id)}><pre>${id}</pre></div>`).join('');
  for (const html of [
    `<div><div class=tabs><input type=radio id=x><label for=x>A</label><input type=radio id=y><label for=y>B</label></div><div>${panels(() => '')}</div></div>`,
    `<div class=tab-set><input id=x><label for=x>A</label><div><pre>a</pre></div><input id=y><label for=y>B</label><div><pre>b</pre></div></div>`,
    `<div><ul role=tablist><li role=tab>A<li role=tab>B</ul><div>${panels(() => 'role=tabpanel hidden')}</div></div>`,
    `<ul class="nav nav-tabs"><li><a data-bs-toggle=tab href=#a>A</a><li><a data-bs-toggle=tab href=#b>B</a></ul>${panels((id) => `id=${id} hidden`)}`,
  ]) {
    t.equal(inArticle(html), '**A**\n\n```\na\n```\n\n**B**\n\n```\nb\n```', html.slice(0, 40));
  }
});

t.test('a name that sounds like clutter removes no section', async (t) => {
  for (const name of [
    'cookies',
    'social',
    'comments',
    'menu',
    'footer',
    'related-work',
    'newsletter',
    'sidebar',
    'ads',
  ]) {
    const section = `<section class=${name} id=${name}><h2>${name}</h2><p>What the town decided, in <a href=/m>its minutes</a>, last spring.</p></section>`;
    t.match(inArticle(section), 'What the town decided', name);
    t.match(
      markdown(`<h1>T</h1><section><h2>First</h2>${PROSE.repeat(9)}</section>${section}`),
      'What the town decided',
      name,
    );
  }
  t.equal(inArticle('<div class=share-price>€12.30</div><div class=fe-38ad5ea>Kept</div>'), '€12.30\n\nKept');
  t.equal(inArticle('<div class=share><h2>Share</h2><a href=/x>On X</a></div><div class=ad>Advertisement</div>'), '');
});

t.test('what only a screen reader gets stays where it is a value, and skip links go', async (t) => {
  t.equal(
    inArticle('<p><span>1</span><span class=sr-only>/</span><span>2</span><a href=#><i class=sr-only>opens</i></a>'),
    '1/2',
  );
  t.match(
    inArticle('<table><tr><th>a<th>b<tr><td>c<td><svg></svg><span class=sr-only>No</span></table>'),
    '| c | No |',
  );
  t.equal(markdown('<a href=#c>Zum Inhalt</a><h1 id=c>T</h1>'), '# T');
  t.equal(inArticle('<button><span>get</span><span>/orders</span></button><button>Try</button>'), 'get /orders');
});

t.test("a manual's banner goes, although it holds the only h1", async (t) => {
  const menu = [1, 2, 3, 4, 5, 6].map((at) => `<li><a href=v${at}.html>Version ${at} of it all</a>`).join('');
  const page = (title) =>
    `<title>${title}</title><div><a href=index.html>Tool</a></div><header><h1>Tool docs</h1><div><ul>${menu}</ul></div></header><h2>Rivers</h2>${PROSE}`;
  t.match(markdown(page('Rivers | Tool docs')), /^## Rivers\n\nThe river/);
  t.match(markdown(page('Tool docs')), /^# Tool docs\n\n## Rivers\n\nThe river/);
});

t.test('ticks in labels, folded notes, and the code and formulas of a notebook', async (t) => {
  const tasks =
    '<ul><li><label><input type=checkbox checked><span></span></label> done<li><label><input type=checkbox disabled> open</label></ul>';
  t.equal(inArticle(tasks), '- [x] done\n- [ ] open');
  t.equal(inArticle('<details class=warning><summary>Old</summary><p>Slow.</details>'), '> **Old**\n>\n> Slow.');
  t.equal(inArticle('<div class="highlight hl-ipython3"><pre>df</pre></div>'), '```python\ndf\n```');
  const text = '<p>Take $\\bar{x}_n$ for $5, $6-$7 or $HOME/$USER.</p>';
  t.equal(inArticle(`<script src=/mathjax.js></script>${text}`), 'Take $`\\bar{x}_n`$ for $5, $6-$7 or $HOME/$USER.');
  t.notMatch(inArticle(text), '`');
});

t.test('author and date', async (t) => {
  const data = {
    '@graph': [
      { '@type': 'BlogPosting', author: [{ '@id': '#a' }, 'Bo'], datePublished: '2024-03-05T10:00:00+0100' },
      { '@id': '#a', name: 'A&#108;' },
    ],
  };
  const comments = '<div class=comments><span class=author>Cy</span><time datetime=2020-01-01></time></div>';
  for (const [html, author, date] of [
    [`<script type=application/ld+json>${JSON.stringify(data)}</script>`, 'Al, Bo', '2024-03-05T10:00:00+01:00'],
    ['<meta name=author content=Al><meta property=article:published_time content=2024-03-05>', 'Al', '2024-03-05'],
    [
      `<article><h1>T</h1><p class=byline>By Al Bo on March 5, 2024</p>${PROSE}</article>${comments}`,
      'Al Bo',
      '2024-03-05',
    ],
    [
      `<article><h1>T</h1>${PROSE}<footer><a rel=author href=/a>Al</a> <time>5. März 2024</time></footer></article>`,
      'Al',
      '2024-03-05',
    ],
    [`<h1>T</h1>${PROSE}${comments}`, null, null],
    [`<header><time datetime=2027-01-04>Today</time></header><h1>T</h1>${PROSE}`, null, null],
    [
      `<div><time datetime=2027-01-04></time></div><article><h1>T</h1><p class=date>5 March 2024</p>${PROSE}</article>`,
      null,
      '2024-03-05',
    ],
    [`<article><h1>T</h1><p class=date>Marketing 10, 2024</p>${PROSE}</article>`, null, null],
    ['<h1>News</h1><article><h2><a href=/1>One</a></h2><time datetime=2020-01-01></time></article>', null, null],
  ]) {
    t.match(mainContent(treeOf(html)), { author, date }, html.slice(0, 60));
  }
});
