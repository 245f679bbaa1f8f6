import { mainContent, mainText } from 'jspider';
import t from 'tap';
import { parseHtml } from '../../../build/src/html/tree/parseHtml.js';

const PROSE = 'Seeds want light, water and a little patience. '.repeat(60);
const rootOf = (html) => parseHtml(Buffer.from(html));

t.test('a long landmark is read from the bytes', async (t) => {
  const html = `<nav>Menu</nav><main><nav>Crumbs</nav><h1>So<b>w</b>ing</h1>caf&eacute; é\r\n &lt;3<p>${PROSE}</p>
    <script>code()</script><p hidden>unseen</p><!-- note --><ul><li>one<li>two</ul>end</main><footer>Legal</footer>`;
  t.equal(mainText(rootOf(html)), `Sowing café é <3 ${PROSE}one two end`);
  t.equal(mainText(rootOf(html)), mainContent(rootOf(html)).text);
});

t.test('any other page is guessed, and a selector comes first', async (t) => {
  t.equal(mainText(rootOf(`<nav><a href="/">Menu</a></nav><article><p>${PROSE}</p></article>`)), PROSE.trim());
  t.equal(mainText(rootOf(`<main><p>${PROSE}</p><p id="a">Chosen</p></main>`), { select: '#a' }), 'Chosen');
});

t.test('a short landmark is the content only if the page has no other', async (t) => {
  const main = '<main><h1>Sowing</h1><p>Wait for May.</p></main>';
  t.equal(mainText(rootOf(`<header>${PROSE}</header>${main}<footer>Legal</footer>`)), 'Sowing Wait for May.');
  t.match(mainText(rootOf(`<main></main><p>Wait for May.</p>`)), 'Wait for May.');
  t.match(mainText(rootOf(`<main>Welcome</main><article><p>${PROSE}</p></article>`)), PROSE.trim());
});
