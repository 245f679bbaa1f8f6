import t from 'tap';
import { Document } from '../../../build/src/html/links/Document.js';
import { Noise, sampleNoise } from '../../../build/src/html/signature/Noise.js';
import { signatureOf } from '../../../build/src/html/signature/pageSignature.js';
import { StoredPieces } from '../../../build/src/html/signature/StoredPieces.js';
import { seeded } from '../../support/random.js';

const url = 'http://site.test/a';
const documentOf = (html, readsText = true) =>
  new Document({ url, body: Buffer.from(html), mime: 'text/html', readsText });
const sign = (html, readsText) =>
  signatureOf(documentOf(html, readsText), { url, headers: {}, links: 1, isKept: false });
const piecesOf = (html) => StoredPieces.parse(StoredPieces.of(documentOf(html).pageText).record);
const APP = '<script src="/app.js"></script>';

await t.test('markup is read as a browser reads it, in any case', async (t) => {
  const html =
    '<title>Shop</title><link href="/b" rel="canonical"><meta content="noindex" name="robots"><h1>Spades</h1><input type="password">';
  const expected = { canonical: 'http://site.test/b', noindex: true, shows: 'login', outline: sign(html).outline };
  t.has(
    sign(
      html.replace(/<[^>]*>/g, (tag) => tag.toUpperCase().replace('/B"', '/b"')),
      false,
    ),
    expected,
  );
  t.equal(sign(`${html}<p>More`).outline, expected.outline);
  const hidden = sign(`<!-- ${html} --><template>${html}</template><textarea>${html}</textarea>`);
  t.strictSame([hidden.canonical, hidden.noindex, hidden.shows, hidden.outline], Array(4).fill(undefined));
});

await t.test('what counts as content', async (t) => {
  const same = [
    '<nav>$</nav>',
    '<footer>$</footer>',
    '<!-- $ -->',
    '<input type="hidden" value="$">',
    '<img width="1" src="$">',
    '<a href="/x?$">x</a>',
  ];
  const other = [
    '<td>$',
    '<noscript><p>$</noscript>',
    '<img src="$">',
    '<input value="$">',
    '<textarea>$</textarea>',
    '<select><option selected>$</select>',
    '<a href="$">x</a>',
    '<main><footer>$</footer></main>',
  ];
  for (const part of [...same, ...other]) {
    const [one, two] = ['1.5', '15'].map((value) => sign(`<p>Spades</p>${part.replace('$', value)}`).content);
    t.equal(one === two, same.includes(part), part);
  }
});

await t.test('app shells', async (t) => {
  const shells = [
    `<noscript>You need to enable JavaScript.</noscript><div id="root"></div>${APP}`,
    `<app-root><div class="spinner"><img src="logo.svg" alt="">Loading...</div></app-root>${APP}`,
    `<nav><a href="/a">a</a></nav><main></main><footer>© A shop</footer>${APP}`,
    `<title>API</title><redoc spec-url="/openapi.json"></redoc>${APP}`,
    '<DIV ID=app></DIV><SCRIPT SRC=app.js></SCRIPT>',
  ];
  const whole = [
    '<div id="app"></div>',
    `<div id="app"><p>${'Some words. '.repeat(20)}</p></div>${APP}`,
    `<h1>Thank you</h1>${APP}`,
    `<img src="photo.jpg">${APP}`,
    '<main></main><script src="https://www.googletagmanager.com/gtag/js"></script>',
    '<main></main><script type="application/ld+json">{}</script>',
  ];
  for (const html of [...shells, ...whole])
    t.equal(sign(html, false).shell === true, shells.includes(html), html.slice(0, 60));
});

await t.test('noise of one page explains that of others, and hides no edit', async (t) => {
  const page = (paragraphs, tick) =>
    piecesOf(`${paragraphs.map((text) => `<p>${text}</p>`).join('')}<p>Made at 10:0${tick}</p>`);
  const noise = new Noise();
  t.ok(noise.learn(sampleNoise(page(['Ash'], 1), page(['Ash'], 2))));
  t.ok(noise.explains(page(['Oak', '25 days'], 3), page(['Oak', '25 days'], 4)));
  t.notOk(noise.explains(page(['Oak', '25 days'], 3), page(['Oak', '30 days'], 4)));
});

await t.test('reading the text changes neither links nor facts, for any markup', async (t) => {
  const parts = [
    '<a href="/x">',
    '</a>',
    '<svg>',
    '</svg>',
    '<h1>',
    '</h1>',
    '<title>',
    '</title>',
    '<div id=a>',
    '</div>',
    '<nav>',
    'text &amp; 12 ',
    '<select>',
    '<script>',
    '</script>',
    '<template>',
    '</template>',
    '<input value=v>',
    '<my-tag>',
    '</my-tag>',
    '<!--',
    '-->',
    '<img src=i>',
    '<textarea>',
    '<',
    '"',
  ];
  const random = seeded(25);
  const read = (html, readsText) => {
    const document = documentOf(html, readsText);
    return JSON.stringify([
      [...document.scan().links].map((link) => link.url),
      document.facts.title,
      document.facts.headings,
      document.pageText.checksum,
    ]);
  };
  const pages = Array.from({ length: 2000 }, () => Array.from({ length: 30 }, () => random.pick(parts)).join(''));
  t.strictSame(
    pages.filter((html) => read(html, true) !== read(html, false)),
    [],
  );
});
