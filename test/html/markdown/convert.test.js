import t from 'tap';
import { convert } from './convert.js';

const PAGE = 'http://site.test/dir/page';
const check = (t, cases) => {
  for (const [html, markdown] of cases) t.equal(convert(html).markdown, markdown, html.slice(0, 80));
};

t.test('text and its marks', async (t) =>
  check(t, [
    ['<p>a <b>bold <i>and </i></b>\n plain<br>next<br><br>apart', 'a **bold _and_** plain  \nnext\n\napart'],
    ['un<i>believ</i>able <s>old</s> 10<sup>3</sup> <q>so</q>', 'un*believ*able ~~old~~ 10<sup>3</sup> “so”'],
    ['a<b>"b"</b>c', 'a"b"c'],
    ['snake_case, 2 * 3 < 7 > 1 & C# | $5', 'snake_case, 2 * 3 < 7 > 1 & C# | $5'],
    ['<p>1. __init__ &lt;b&gt; [x] www.a.b', '1\\. \\_\\_init\\_\\_ \\<b> \\[x\\] www\\.a.b'],
    [
      '<code>a  b</code> <kbd>`</kbd> <code>List&lt;<a href=T>T</a>></code>',
      '`a b` `` ` `` `List<`[`T`](http://site.test/dir/T)`>`',
    ],
    ['a\u001b[0mb&shy;c', 'a\\[0mbc'],
    ['<p hidden>x</p><script>x</script><nav>x</nav><svg><text>x</text></svg><p hidden=until-found>kept', 'kept'],
    [
      '<p>So <math alttext="a^2"><mi>a</mi></math>.<math display=block alttext="b_1"></math>',
      'So $`a^2`$.\n\n```math\nb_1\n```',
    ],
  ]),
);

t.test('links and images', async (t) =>
  check(t, [
    ['<a href="../a b#c">x</a> <a href="javascript:f()">y</a> <a href=#>z</a>', '[x](http://site.test/a%20b#c) y z'],
    ['<a href=/c><h2>Card</h2><p>text</p></a>', '## [Card](http://site.test/c)\n\n[text](http://site.test/c)'],
    ['<img src="data:," data-src=/i alt="A [b]"><noscript><img src=/i></noscript>', '![A \\[b\\]](http://site.test/i)'],
    ['<img src="data:," alt=Chart><img src=/pixel width=1>', '![Chart]()'],
    [
      '<p><a href="#/other">route</a><h2><a href="#/other">Post</a></h2>',
      `[route](${PAGE}#/other)\n\n## [Post](${PAGE}#/other)`,
    ],
  ]),
);

t.test('lists and quotes', async (t) =>
  check(t, [
    ['<ol start=9><li>a<ul><li>b<li></ul><li><p>c<p>d</ol>', '9. a\n   - b\n10. c\n\n    d'],
    ['<ul><li>a</li><ul><li>b</ul></ul><ul><li>c</ul>', '- a\n  - b\n\n* c'],
    ['<ul><li><input type=checkbox checked> a<li><input type=checkbox>b</ul>', '- [x] a\n- [ ] b'],
    ['<blockquote>a<pre>b\n\n\tc</pre><blockquote>d', '> a\n>\n> ```\n> b\n>\n> \tc\n> ```\n>\n> > d'],
    ['<div class="admonition note"><p class=admonition-title>Note<p>a</div>', '> **Note**\n>\n> a'],
    ['<dl><dt>term<dd>meaning</dl><dl><dt>a<dd><dl><dt>b</dl></dl>', '**term**\n\nmeaning\n\n- a\n  - b'],
    ['<hr>a<hr><hr>b<hr>', 'a\n\n---\n\nb'],
  ]),
);

t.test('tables', async (t) =>
  check(t, [
    [
      '<table><caption>Cap<tr><th>a<th>b<tr><td>1|2<td><p>x<ul><li>y',
      'Cap\n\n| a | b |\n| --- | --- |\n| 1\\|2 | x<br>• y |',
    ],
    [
      '<table><tr><td rowspan=2>a<td>b<tr><td>c<tr><td colspan=2>d',
      '|  |  |\n| --- | --- |\n| a | b |\n| a | c |\n| d |  |',
    ],
    ['<table><tr><th>a<th>b<tr><td>x<td><pre>if y:\n  z</pre>', '| a | b |\n| --- | --- |\n| x | `if y:`<br>`  z` |'],
    ['<table><tr><td>menu<td><h1>Title</h1>text<tr><td>a<td>b', 'menu\n\n# Title\n\ntext\n\na\n\nb'],
  ]),
);

t.test('code keeps its language and white space, and loses numbers and buttons', async (t) => {
  const lines = ['if x:  ', '', '\ty = ```', '4'];
  const code = lines.join('\n');
  const each = (write, joint = '') => lines.map((line, at) => write(line, at + 1)).join(joint);
  const numbers = each((_, n) => n, '\n');
  const markups = {
    Sphinx: `<div class="highlight-python notranslate"><div class=highlight><pre><span></span>${code}\n</pre><button class=copybtn>Copy</button></div></div>`,
    'Pygments, inline': `<div class=language-python><pre>${each((line, n) => `<span class=linenos>${n}</span>${line}\n`)}</pre></div>`,
    'Pygments, without classes': `<pre lang=python>${each((line, n) => `<span style="padding-left: 5px; padding-right: 5px;">${n}</span>${line}\n`)}</pre>`,
    MkDocs: `<div class="language-python highlight"><table class=highlighttable><tr><td class=linenos><div><pre>${numbers}</pre></div><td class=code><div><pre><span></span><code>${code}\n</code></pre></div></table></div>`,
    Prism: `<div class=code-toolbar><pre class="line-numbers language-python"><code>${code}<span class=line-numbers-rows><span></span></span></code></pre><div class=toolbar><span>Python</span><button>Copy</button></div></div>`,
    'highlight.js': `<pre><code class="hljs python">${code.replace('4', '<span class=hljs-number>4</span>')}</code></pre>`,
    'highlight.js, numbered': `<pre><code class="language-python"><table class=hljs-ln>${each((line, n) => `<tr><td class="hljs-ln-line hljs-ln-numbers"><div class=hljs-ln-n data-line-number=${n}></div><td class="hljs-ln-line hljs-ln-code">${line}`)}</table></code></pre>`,
    'Shiki in VitePress': `<div class="language-python line-numbers-mode"><button class=copy></button><span class=lang>python</span><pre class=shiki><code>${each((line) => `<span class=line>${line}</span>`, '\n')}</code></pre><div class=line-numbers-wrapper>${each((_, n) => `<span>${n}</span><br>`)}</div></div>`,
    'Shiki, lines as blocks': `<pre data-language=python><code>${each((line) => `<span class=line>${line}</span>`)}</code></pre>`,
    Rouge: `<div class="language-python highlighter-rouge"><div class=highlight><pre class=highlight><code><table class=rouge-table><tr><td class="rouge-gutter gl"><pre class=lineno>${numbers}\n</pre><td class=rouge-code><pre>${code}\n</pre></table></code></pre></div></div>`,
    'Rouge, a row for each line': `<div class=language-python><table>${each((line, n) => `<tr class=lineno><td class="rouge-gutter gl"><pre>${n}</pre><td class=rouge-code><pre>\n${line}\n</pre>`)}</table></div>`,
    Docusaurus: `<pre class="prism-code language-python"><code>${each((line) => `<span class=token-line><span class=codeLineNumber_x></span><span>${line}</span><br></span>`)}</code></pre><div><button aria-label="Copy code"><svg></svg></button></div>`,
    'lines as divs': `<pre data-lang=python><code>${each((line) => `<div class=ec-line><div class=code>${line || '\n'}</div></div>`)}</code></pre>`,
    DokuWiki: `<pre class="code python">${code.replace('  ', '<span>&nbsp; </span>')}</pre>`,
    'no pre': `<code class=lang-python>${each((line) => line, '<br>')}</code>`,
  };
  for (const [name, html] of Object.entries(markups)) {
    t.equal(convert(html).markdown, `\`\`\`\`python\n${code}\n\`\`\`\``, name);
  }
  check(t, [
    ['<table><tr><th colspan=2>a.py<tr><td><pre>1</pre><td><pre>x</pre></table>', 'a.py\n\n```\nx\n```'],
    ['<pre data-lang="a`b">x</pre><div class=highlight-none><pre>y</pre></div>', '```\nx\n```\n\n```\ny\n```'],
    ['<body class=lang-de><pre>x</pre>', '```\nx\n```'],
  ]);
});

t.test('headings lose their permalinks, and are listed with their ids', async (t) => {
  const { markdown, headings } = convert(`
    <section id=outer><span id=other></span><h1>One <code>a_</code><a class=headerlink href=#outer>¶</a></h1>
    <h2 id="é b"><a href="#/route?id=x">Two</a></h2><a name=three></a><h3>Three #</h3><p id=p>text<h3>Four<br>more</h3>
    <dl><dt class=sig id=m.f>f(<em>*x</em>)<a href=#m.f>¶</a><dd>does</dl>
    <div class=note><h3 class=title>Note</h3></div>`);
  t.strictSame(
    headings.map(({ level, text, fragment, offset }) => [level, text, fragment, markdown.slice(offset).split('\n')[0]]),
    [
      [1, 'One a_', 'outer', '# One `a_`'],
      [2, 'Two', '%C3%A9%20b', '## Two'],
      [3, 'Three #', 'three', '### Three \\#'],
      [3, 'Four more', null, '### Four more'],
      [7, 'f(*x)', 'm.f', '`f(*x)`'],
    ],
  );
});

t.test('time and output stay in proportion to the page', async (t) => {
  const count = 20_000;
  const pages = [
    `${'<blockquote><ul><li>x'.repeat(count / 20)}`,
    `${'<span class=copy>'.repeat(count / 5)}x`,
    `<a href="/${'u'.repeat(count)}">${'<p>x</p>'.repeat(count)}</a>`,
    `<table><tr>${'<td>x'.repeat(count / 10)}${'<tr><td>x'.repeat(count / 10)}`,
    `<p>${'<b>x</b><code>`</code>'.repeat(count)}`,
    `<p>${'- '.repeat(count)}x ${'&a@'.repeat(count)}${' '.repeat(count)}<a href="/${'('.repeat(count)}">x</a>`,
    `${'<math><mi>'.repeat(count / 10)}x`,
    `<h1>${'x<pre>y</pre>'.repeat(count)}`,
  ];
  for (const html of pages) {
    const before = process.cpuUsage().user;
    const { length } = convert(html).markdown;
    const seconds = (process.cpuUsage().user - before) / 1e6;
    t.ok(length > 0 && length < 20 * html.length && seconds < 3, `${html.slice(0, 30)}: ${length} in ${seconds} s`);
  }
});

t.test('nothing changes a value', async (t) =>
  check(t, [
    ['<math><mfrac><msup><mi>x</mi><mn>2</mn></msup><mn>4</mn></mfrac></math>', '$`\\frac{x^{2}}{4}`$'],
    ['<math><mroot><mn>8</mn><mn>3</mn></mroot><mo>%</mo><mn>1</mn><mn>2</mn></math>', '$`\\sqrt[3]{8}\\%1\\,2`$'],
    [
      '<math><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr></mtable></math>',
      '$`\\begin{matrix}1 & 2\\end{matrix}`$',
    ],
    ['<span class=MathJax_Preview>x2</span><script type="math/tex">x^2</script>', '$`x^2`$'],
    [
      '<code>2<sup>31</sup></code><pre>2<sup>31</sup> a<sub>n+1</sub></pre>',
      '`2`<sup>`31`</sup>\n\n```\n2^31 a_(n+1)\n```',
    ],
    ['was<del>$20</del>$15 <span style="text-decoration: line-through">9</span>', 'was<del>$20</del>$15 ~~9~~'],
    ['10<span style="vertical-align: super">3</span>', '10<sup>3</sup>'],
    ['<span class=whole>19</span><span class=cents>99</span> <span>1</span><span>2</span>', '19 99 12'],
    ['<ol><li value=4>a<li>b<li value=9>c</ol>', '4. a\n5. b\n\n9) c'],
    ['<ol reversed><li>a<li>b</ol>', '2. a\n\n1) b'],
    ['<ol type=a start=2><li>x<li>y</ol><p>or<ol type=I><li value=4>z</ol>', '- b. x\n- c. y\n\nor\n\n- IV. z'],
    ['<ul><li><i class="fa fa-check"></i>a<li><svg class="lucide lucide-x"></svg>b</ul>', '- ✓ a\n- ✗ b'],
    [
      `<table><tr><th>a<th colspan=5>b<tr><td><svg><title>Yes</title></svg><td><i class="bi bi-x-lg"></i>
        <td><input type=checkbox checked><td><input value=7><td><svg><path d=M1></svg><td><svg><path d=M2></svg></table>`,
      '| a | b | b | b | b | b |\n| --- | --- | --- | --- | --- | --- |\n| Yes | ✗ | ☑ | 7 | (icon 1) | (icon 2) |',
    ],
    ['<span role=img aria-label="4.5 out of 5"><i></i></span>', '4.5 out of 5'],
    [
      '<pre><span class=line>a</span>\n<span class="line diff remove">b</span>\n<span class="line diff add">c</span></pre>',
      '```diff\n a\n-b\n+c\n```',
    ],
    ['<pre>x = <del>1</del><ins>2</ins></pre><pre><ins>+y</ins></pre>', '```\nx = [-1-]{+2+}\n```\n\n```\n+y\n```'],
    ['<h1>API <pre>1.0</pre></h1>', '# API `1.0`'],
    ['<iframe src=/board title=Jobs></iframe><iframe src=//other.test/></iframe>', '[Jobs](http://site.test/board)'],
  ]),
);

t.test('TeX in the text is a formula where a class or a script says so', async (t) =>
  check(t, [
    ['<span class="math">\\(n \\ge 0\\)</span>', '$`n \\ge 0`$'],
    [
      '<script src=/mathjax.js></script><p>If \\(a\\): $$b$$ <code>\\(c\\)</code>',
      'If $`a`$:\n\n```math\nb\n```\n\n`\\(c\\)`',
    ],
    ['<math><mi mathvariant=double-struck>R</mi></math>', '$`\\mathbb{R}`$'],
    [
      '<table><tr><th>a<th>b<tr><td class=math>\\(\\|x\\)<td>c</table>',
      '| a | b |\n| --- | --- |\n| $`\\Vert x`$ | c |',
    ],
    ['<p>Type \\(a\\)', 'Type \\\\(a\\\\)'],
  ]),
);
