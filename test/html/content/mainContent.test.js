import { mainContent, select } from 'jspider';
import t from 'tap';
import { parseHtml } from '../../../build/src/html/tree/parseHtml.js';

const parse = (html) => parseHtml(Buffer.from(html));
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join('');
const sentence = (mark) =>
  `${mark} The river rose through the night, and by morning the lower town had moved its boats up to the church.`;
const paragraphs = (mark, count = 6) => times(count, (n) => `<p>${sentence(`${mark}${n}`)}</p>`);
const links = (mark, count, path = '/') =>
  `<ul>${times(count, (n) => `<li><a href="${path}${n}">${mark}${n} page</a>`)}</ul>`;
const ARTICLE = '<meta property="og:type" content="article">';
const MANUAL = '<meta name="generator" content="Docutils 0.19">';

/** Every word that starts with KEEP must be in the content, in order, and none that starts with DROP. */
const PAGES = {
  'an article without landmarks': `${ARTICLE}
    <div class="top"><a href="/">DROP1</a>${links('DROPa', 9)}</div>
    <div class="row"><div class="left"><h1>KEEP1</h1><div class="byline">DROP2</div>
      <div class="text">${paragraphs('KEEPa', 12)}<div class="share-bar">DROP3</div>
        <p>${sentence('KEEP2')} <span class="date">KEEP3</span></p>${links('KEEPb', 2)}
        <blockquote>KEEP4<footer>KEEP5</footer></blockquote><aside class="callout">KEEP6</aside>
        <div><h2>You may also like</h2><p><a href=/4>DROP4</a></p></div></div>
      <div id="comments"><h2>DROP5</h2>${paragraphs('DROPb', 20)}</div></div>
    <div class="right">${paragraphs('DROPc', 1)}</div></div><div id="siteFooter">DROP6</div>`,
  'a short page behind a long menu and a long notice': `
    <div class="menu">${links('DROPa', 200)}</div><h1>KEEP1</h1><p>KEEP2</p>
    <div class="cookie-notice">${paragraphs('DROPb', 30)}</div><footer>DROP1</footer>`,
  'a page that is only a heading': `<nav>${links('DROPa', 9)}</nav><main><h1>KEEP1</h1></main><footer>DROP1</footer>`,
  'a logo in a heading': `<header><h1><a href="/">DROP1</a></h1><nav>${links('DROPa', 5)}</nav></header>
    <div><h1>KEEP1</h1>${paragraphs('KEEPa', 1)}</div>`,
  'wrappers named for what they lie beside': `<div class="content-sidebar-wrap"><form>
    <div class="post tag-social"><h1>KEEP1</h1>${paragraphs('KEEPa')}</div>
    <div class="sidebar">${paragraphs('DROPa', 2)}</div></form></div>`,
  'a title and an introduction before <main>, and short headings of panels': `<header><h1>DROP1</h1>DROP2</header>
    <div><h1>KEEP1</h1><p>KEEP2</p><button>DROP3</button></div><main><h3>KEEP3</h3>
    <button aria-expanded="false">KEEP4<div>KEEP5</div></button><button aria-expanded="false">DROP4</button></main>`,
  'a table whose wrapper is named for its footer': `<h1>KEEP1</h1>${paragraphs('KEEPa')}
    <div class="grid fixed-footer"><div><table><tr><th>KEEP2<tr><td>KEEP3</table></div></div><div class="footer">DROP1</div>`,
  'a page built of widgets': `<h1>KEEP1</h1>${times(8, (n) => `<div class="page-widget">${sentence(`KEEPa${n}`)}</div>`)}`,
  'hidden parts, tabs and accordions': `<main><h1>KEEP1</h1>${paragraphs('KEEPa')}
    <p hidden>DROP1</p><p style="color: red; DISPLAY: none">DROP2</p><span class="sr-only">DROP3</span>
    <p class="hidden md:block">KEEP2</p><div role="tabpanel" hidden>KEEP3</div><button>DROP4</button>
    <h3><button aria-controls="answer">KEEP4</button></h3><div id="answer" hidden>KEEP5</div>
    <span style="display: none"><math><mi>KEEP6</mi></math></span>
    <script>DROP5</script><noscript>DROP6</noscript><select><option>DROP7</select></main>`,
  'a page that is hidden until its script runs': `<p>DROP1</p><div hidden><main>${paragraphs('KEEPa')}</main></div>`,
  'a manual whose sections and classes sound like chrome': `${MANUAL}
    <div class="related" role="navigation">${links('DROPa', 4)}</div>
    <div role="main"><h1>KEEP1</h1><nav>${links('DROPb', 4, '#')}</nav>
      ${['comments', 'cookie-objects', 'menu', 'footer'].map((id, n) => `<section id="${id}"><h2>KEEPa${n}</h2></section>`).join('')}
      <dl><dt class="sig" id="nav">KEEP2<dd>${paragraphs('KEEPb')}</dl>
      <pre><span class="comment">KEEP3</span> <span class="hidden">KEEP4</span></pre>
      <h2><a class="toc-backref" href="#id1">KEEP5</a> <a href="#x">¶</a></h2>
      <aside class="footnote"><a href="#id2">KEEP6</a></aside><aside class="sidebar"><p class="sidebar-title">KEEP7</aside>
      <h2>Related articles</h2><div>${links('KEEPc', 3)}</div></div>`,
  'a chapter that is its table of contents': `<meta name="generator" content="DocBook XSL">
    <div class="navheader"><table><tr><th>DROP1<td><a href="a.html">DROP2</a></table></div>
    <div class="chapter" id="SQL-COMMENT"><h2>KEEP1</h2><div class="toc">${links('KEEPa', 9, 'a.html#')}</div>
    <div class="sect1">${paragraphs('KEEPb', 20)}</div></div><div class="navfooter">DROP3</div>`,
  'a manual that a script drew': `<main><button class="sidebar-toggle">DROP1</button>
    <aside class="sidebar"><h1><a href="/">DROP2</a></h1><div class="sidebar-nav">${links('DROPa', 30, '#/')}</div></aside>
    <section class="content"><article class="markdown-section" id="main">
    <h1><a href="#/?id=a"><span>KEEP1</span></a></h1>${links('KEEPa', 3, '#/')}</article></section></main>`,
  'an index of bare links': `<nav>${links('DROPa', 5)}</nav><h1>KEEP1</h1><div>${links('KEEPa', 40)}</div>`,
  'an index in a nav': `<nav>${links('DROPa', 50)}</nav><main><h1>KEEP1</h1><p>KEEP2</p><nav>${links('KEEPa', 9)}</nav></main>`,
  'nothing but links': links('KEEPa', 3),
  'a thread': `<h1>KEEP1</h1><div class="comments">${times(
    5,
    (n) => `<div class="comment"><div class="userinfo"><a href="/u">KEEPa${n}</a><div>DROPa${n} posts</div></div>
      <div class="post-body"><blockquote>KEEPb${n}</blockquote>${paragraphs(`KEEPc${n}`, n === 0 ? 30 : 1)}</div>
      <div class="signature">DROPb${n}</div><div><a href="/reply/${n}">DROPreply</a></div></div>`,
  )}</div>`,
  'a product': `<main><div class="breadcrumbs">DROP1</div><h1>KEEP1</h1><div class="price">KEEP2</div>
    <div class="description">${paragraphs('KEEPa', 8)}</div>
    <table><tr><th>KEEP3<td class="author">KEEP4<tr class="filter"><th>KEEP5<td class="date">KEEP6</table>
    <div class="related-products">${links('DROPa', 4)}</div></main>`,
  'a listing': `<main><h1>KEEP1</h1><div class="filters">${links('DROPa', 6)}</div><div>${times(
    12,
    (n) => `<div class="card"><img src="${n}.png"><h3><a href="/${n}">KEEPa${n}</a></h3>
      <p class="delivery">KEEPsame is sent within two working days, and may be returned for a month.</p></div>`,
  )}</div><div class="pagination">${links('DROPb', 3)}</div></main>`,
  'paragraphs that repeat': `<h1>KEEP1</h1>${times(3, () => `<p>${sentence('KEEPsame')}</p>`)}`,
  'prose without spaces': `<div>${links('DROPa', 9)}</div><div>${times(9, (n) => `<p>KEEPa${n} ${'川の水は夜のうちに増えた。'.repeat(2)}</p>`)}</div>`,
};

const marksIn = (text) => text.match(/(?:KEEP|DROP)[a-z0-9]+/g) ?? [];

for (const [name, html] of Object.entries(PAGES)) {
  t.test(name, async (t) => {
    const kept = marksIn(html).filter((mark) => mark.startsWith('KEEP'));
    t.strictSame(marksIn(mainContent(parse(html)).text), kept);
  });
}

t.test('a copy for another screen size is read once', async (t) => {
  const html = `<h1>A</h1><div class="wide">${paragraphs('KEEP', 2)}</div><div class="small">${paragraphs('KEEP', 2)}</div>`;
  t.strictSame(marksIn(mainContent(parse(html)).text), ['KEEP0', 'KEEP1']);
});

t.test('select takes the place of the guess', async (t) => {
  const root = parse(
    '<nav class="a">one <b class="a">two</b><script>x</script></nav><main>main</main><p class="a">three<i hidden>x',
  );
  const { elements, text, guessed } = mainContent(root, { select: '.a' });
  t.strictSame([elements.map(({ name }) => name), text, guessed], [['nav', 'p'], 'one two three', false]);
  t.match(mainContent(root, { select: '.none' }), { text: /^main$/, guessed: true });
  t.throws(() => mainContent(root, { select: 'p[' }), /p\[/);
});

t.test('a cell is emptied and not left out, and the tree stays as it was', async (t) => {
  const root = parse(`<table><tr><td class="menu">${links('DROP', 5)}<td>text</table>`);
  const { omitted, text } = mainContent(root);
  t.equal(text, 'text');
  t.strictSame(
    select(root, 'td').filter((cell) => omitted.has(cell)),
    [],
  );
  t.equal(select(root, 'td a').length, 5);
});

t.test('empty pages have no text', async (t) => {
  for (const html of ['', '<script>x</script>', '<frameset><frame src="a"></frameset>'])
    t.equal(mainContent(parse(html)).text, '');
});

t.test('deep and wide pages take linear time', async (t) => {
  const { Document, Element, Text } = await import('domhandler');
  const nest = (name, attribs, depth) => {
    let node = new Text(sentence('KEEP').repeat(5));
    for (let level = 0; level <= depth; level++) {
      node.parent = level < depth ? new Element(name, attribs, [node]) : new Document([node]);
      node = node.parent;
    }
    return node;
  };
  const roots = [
    ...['', 'sidebar', 'comments', 'profile', 'post-body'].map((names) => nest('div', { class: names }, 30_000)),
    nest('h2', {}, 30_000),
    parse(
      `${'<i></i>'.repeat(20_000)}${times(20_000, (n) => `<h2>Related</h2><div class="ad">${n}</div>`)}${paragraphs('KEEP')}`,
    ),
    parse(`<p class="${'a-'.repeat(500_000)}" style="${' '.repeat(500_000)}">KEEP`),
  ];
  for (const root of roots) {
    const before = process.cpuUsage();
    t.match(mainContent(root).text, /KEEP/);
    t.ok(process.cpuUsage(before).user < 3e6);
  }
});
