import t from 'tap';
import { markdown } from '../../../build/plugins/javadoc/prose/markdown.js';
import { plainText } from '../../../build/plugins/javadoc/prose/text.js';

const PAGE = 'http://docs.test/a/B.html';

// HTML, plain text, Markdown.
const CASES = [
  [' \n<p> ', null, null],
  ['One\n two<P>three<br>four', 'One two\n\nthree\nfour', 'One two\n\nthree  \nfour'],
  ['a <b>bold </b>and <i>it</i>', 'a bold and it', 'a **bold** and *it*'],
  ['a < b &amp;&amp; c&nbsp;&gt; 2*d_e', 'a < b && c > 2*d_e', 'a < b && c > 2\\*d_e'],
  ['&lt;img src=x&gt; &amp;lt;', '<img src=x> &lt;', '\\<img src=x> \\&lt;'],
  ['1. no list<p>- nor this', '1. no list\n\n- nor this', '1\\. no list\n\n\\- nor this'],
  ['<code>List&lt;<b>T</b>&gt;</code> <code>a`b</code>', 'List<T> a`b', '`List<T>` `` a`b ``'],
  ['<a href="C.html#f(int)" title="a > b"><code>f</code></a>', 'f', '[`f`](http://docs.test/a/C.html#f(int))'],
  [`<span title='a > "b'>c</span> <span title=it's>d's</span>`, "c d's", "c d's"],
  ['<a href="javascript:x()">no link</a>', 'no link', 'no link'],
  ['x<pre>\n a  *\n\n  ```\n</pre>y', 'x\n\n a  *\n\n  ```\n\ny', 'x\n\n````\n a  *\n\n  ```\n````\n\ny'],
  ['<h3>Use</h3><ol><li>a<li>b<ul><li>c</ul></ol>', 'Use\n\na\nb\n\nc', '### Use\n\n1. a\n2. b\n   - c'],
  ['<table><tr><th>k<th>v<tr><td>a|b<td>1</table>', 'k\tv\na|b\t1', '| k | v |\n| --- | --- |\n| a\\|b | 1 |'],
  ['<blockquote>said</blockquote>', 'said', '> said'],
  ['A<sup><a href="#p">PREVIEW</a></sup><!-- no --><script>x<y</script><style>p{}</style>.', 'A.', 'A.'],
];

t.test('prose as text and as Markdown', async (t) => {
  for (const [html, text, marked] of CASES) t.strictSame([plainText(html), markdown(html, PAGE)], [text, marked], html);
});

t.test('deep nesting loses no text', async (t) => {
  const html = `${'<span>'.repeat(5000)}deep`;
  t.strictSame([plainText(html), markdown(html, PAGE)], ['deep', 'deep']);
});
