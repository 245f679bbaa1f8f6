import t from 'tap';
import { Document } from '../../../build/src/html/links/Document.js';

const SITE = 'http://site.test';
const latin1 = (text) => Buffer.from(text, 'latin1');
const open = (body, more) =>
  new Document({ url: `${SITE}/dir/page`, body: Buffer.from(body), mime: 'text/html', ...more });
const paths = (targets) => Array.from(targets, ({ url }) => url.replace(SITE, ''));

function found(body, more) {
  const { links, assets } = open(body, more).scan();
  return { links: paths(links), assets: paths(assets) };
}

t.test('tells links from assets, and leaves out what names no resource', async (t) => {
  const html = `<link rel="shortcut ICON" href=/icon><link rel=next href=/next><link rel=preconnect href=//cdn.test>
    <link rel="dns-prefetch" href=//cdn.test><link rel=preload imagesrcset="/pre 1x"><body background=/paper>
    <a href="/one#a"></a><a href="../one#b"></a><a href="#top"></a><a href=""></a><a href="mailto:a@site.test"></a>
    <a href="javascript:go()"></a><img src="data:,x"><img src="" data-src=/lazy><a href="http://me:pw@site.test/in">
    <form action=/post><input type=IMAGE src=/button><input src=/unused><button formaction=/post></form>
    <noscript><img src=/fallback></noscript><template><img src=/inert></template><iframe src=/frame></iframe>
    <template shadowrootmode=open><img src=/shadow></template><svg><use xlink:href="/sprite#a"/><use href="#b"/></svg>`;
  t.strictSame(found(html), {
    links: ['/next', '/one', 'mailto:a@site.test', '/in'],
    assets: ['/icon', '/pre', '/paper', '/lazy', '/button', '/fallback', '/frame', '/shadow', '/sprite'],
  });
});

t.test('finds what is loaded lazily, and takes no colour, switch or template for a URL', async (t) => {
  const html = `<img data-lazy-src=/a data-lazy-src=/repeated DATA-ORIGINAL="b.jpg" data-lazy-srcset="/c 1x, /d 2x">
    <iframe data-src="/e"></iframe><video data-poster="img/f"></video><section class=x data-bg="/g?a&amp;b">
    <my-hero data-background-image="url('/h')"><li data-bgset="/i.png 1x [(max-width: 9px)] | /j.png"><b data-src=k.webp>
    <p data-bg="#fff" data-background=dark data-bg-image="rgba(0,0,0,.5)" data-src="/api/items" data-original="a/b">
    <img data-lazy=true data-lazyload=1.5 data-original="{{ image }}.png" data-echo="data:image/png;a.png" data-x=/x.png>
    <template><p data-bg=/inert.png></template><p data-bg="linear-gradient(red, blue)" data-=/y.png data-lazy>`;
  t.strictSame(found(html).assets, [
    '/a',
    '/dir/b.jpg',
    '/c',
    '/d',
    '/e',
    '/dir/img/f',
    '/g?a&b',
    '/h',
    '/i.png',
    '/j.png',
    '/dir/k.webp',
  ]);
  const { tag, attribute, start, end } = open(html).details[7];
  t.strictSame([tag, attribute, html.slice(start, end)], ['my-hero', 'data-background-image', '/h']);
});

t.test('the first base counts, also for links before it', async (t) => {
  t.strictSame(found('<a href=a><base target=x><base href=/b/><base href=/c/><a href="#top">').links, ['/b/a', '/b/']);
  t.strictSame(found('<base href="javascript:x"><a href=a>').links, ['/dir/a']);
  const scan = open('<base href="http://["><a href=a><a href="http://a b/"><a href="http://a b/">').scan();
  t.strictSame([paths(scan.links), scan.malformed, scan.malformedBase], [['/dir/a'], ['http://a b/'], 'http://[']);
});

t.test('reads a refresh in a meta element and in the header', async (t) => {
  const cases = {
    '0;url=/a': ['/a'],
    " 1.5 , URL = '/a' junk": ['/a'],
    '0 /a': ['/a'],
    '0;urn': ['/dir/urn'],
    "0;url='/a": ['/a'],
    300: [],
    '0;': [],
    'url=/a': [],
    '0x;url=/a': [],
  };
  for (const [refresh, links] of Object.entries(cases)) {
    t.strictSame(found(`<meta content="${refresh}" http-equiv=Refresh>`).links, links, refresh);
    t.strictSame(found('<base href=/other/>', { refresh }).links, links, refresh);
  }
  t.strictSame(found('', { mime: 'image/png', refresh: '0;url=/a' }).links, ['/a']);
});

t.test('reads style sheets, XHTML and SVG', async (t) => {
  const css = `\ufeff@import "a" supports(b: url(no)); @namespace url(no); /* url(no) */ p { content: "url(no)";
    fill: url(#no); background: image-set("b" 1x type("image/png"), url( c\\) ) 2x) }`;
  t.strictSame(found(css, { mime: 'text/css' }).assets, ['/dir/a', '/dir/b', '/dir/c)']);
  const xhtml = '<title/><script src="/a"/><script><![CDATA[ <img src="/no"/> ]]></script><img src="/b"/>';
  t.strictSame(found(xhtml, { mime: 'application/xhtml+xml' }).assets, ['/a', '/b']);
  const svg =
    '<?xml-stylesheet href="/a"?><svg><style>p{fill:url(/b)}</style><a href="/c"><image href="/d"/></a></svg>';
  t.strictSame(found(svg, { mime: 'image/svg+xml' }), { links: ['/c'], assets: ['/a', '/b', '/d'] });
  t.strictSame(found('<a href=/no>', { mime: 'text/plain' }).links, []);
});

t.test('decodes as a browser does', async (t) => {
  const utf16 = Buffer.from('\ufeff<a href="/é?é">', 'utf16le');
  const cases = [
    [
      latin1('<a href="/\x80?\x80&#x3042;#\x80">'),
      'text/html; charset="ISO-8859-1"',
      'windows-1252',
      '/%E2%82%AC?%80%26%2312354%3B',
    ],
    [latin1('<a href="/\xe9">'), 'text/html', 'windows-1252', '/%C3%A9'],
    ['<a href="/é?é">', 'text/html; charset=bogus', 'UTF-8', '/%C3%A9?%C3%A9'],
    [latin1('<meta charset=sjis><a href="/\x95\x5c?\x95\x5c">'), undefined, 'Shift_JIS', '/%E8%A1%A8?%95\\'],
    [
      latin1(`<!--${' '.repeat(2000)}<meta charset=gbk>--><meta charset=koi8-r><a href=/\xc1>`),
      undefined,
      'KOI8-R',
      '/%D0%B0',
    ],
    ['<meta charset=utf-16><a href=/é>', undefined, 'UTF-8', '/%C3%A9'],
    ['<meta charset=latin1><a href=/é>', 'text/html;charset=utf8', 'UTF-8', '/%C3%A9'],
    ['\ufeff<a href=/é>', 'text/html; charset=latin1', 'UTF-8', '/%C3%A9'],
    [utf16, 'text/html; charset=utf-8', 'UTF-16LE', '/%C3%A9?%C3%A9'],
    [Buffer.from(utf16).swap16(), undefined, 'UTF-16BE', '/%C3%A9?%C3%A9'],
  ];
  for (const [body, contentType, encoding, link] of cases) {
    const document = open(body, { contentType });
    t.strictSame([document.encoding, paths(document.scan().links), document.text[0]], [encoding, [link], '<']);
  }
  t.strictSame(found(latin1('@charset "koi8-r";p{b:url(/\xc1)}'), { mime: 'text/css' }).assets, ['/%D0%B0']);
});

t.test('details give the line, the text and the anchors', async (t) => {
  const document = open(
    '<h1 id=top>\r\n<a href="a#é x">One &amp;\n <b>two</b><br>three<!-- no --><script>no</script></a>\r' +
      '<a href="#top" name=old><img alt=" Up " src=up></a>\n<a href="http://[">bad<a href="b"><code>plain</code></a>',
  );
  t.strictSame(
    document.details.map(({ url, line, text, tag, attribute, malformed }) => [
      url,
      line,
      text,
      tag,
      attribute,
      malformed,
    ]),
    [
      [`${SITE}/dir/a#%C3%A9%20x`, 2, 'One & two three', 'a', 'href', false],
      [`${SITE}/dir/page#top`, 4, 'Up', 'a', 'href', false],
      [`${SITE}/dir/up`, 4, 'Up', 'img', 'src', false],
      ['http://[', 5, 'bad', 'a', 'href', true],
      [`${SITE}/dir/b`, 5, 'plain', 'a', 'href', false],
    ],
  );
  t.strictSame(document.anchors, ['top', 'old']);
  t.equal(document.resolve('x#y'), `${SITE}/dir/x#y`);
  t.equal(document.target('x#y').url, `${SITE}/dir/x`);
});

t.test('byte ranges spell the URLs in every encoding', async (t) => {
  const page = (word) => {
    const spelled = [`a${word}`, `b&amp;${word}`, 'c', `d\\)${word}`, `&#101;${word}`, 'f', `g${word}`];
    const [a, b, c, d, e, f, g] = spelled;
    const html = `${word}<a href="${a}">${word}</a><img srcset="${b} 1x,${c}" style='${word}:url(${d}) url(&quot;${e}&quot;)'
      src=${f}><style>/*${word}*/@import "${g}"</style>`;
    return { html, spelled };
  };
  const cases = [
    ['utf-8', 'é😀', 'utf8'],
    ['utf-8', '\xff\xe2\x82x\xf0\x9f\x98', 'latin1'],
    ['windows-1252', '\x80\xe9', 'latin1'],
    ['shift_jis', '\x95\x5c\x93\xfa', 'latin1'],
    ['utf-16le', 'é😀', 'utf16le'],
    ['utf-16le', 'ascii', 'utf16le'],
    ['windows-1252', 'ascii', 'latin1'],
  ];
  for (const [charset, word, form] of cases) {
    const { html, spelled } = page(word);
    const body = Buffer.from(html, form);
    const { details } = open(body, { contentType: `text/html; charset=${charset}` });
    t.strictSame(
      details.map(({ start, end }) => body.toString(form, start, end)),
      spelled,
      charset,
    );
  }
});

t.test('a link is found wherever it lies in a long page', async (t) => {
  const hrefs = Array.from({ length: 20_000 }, (_, index) => `/${index}`);
  const body = hrefs
    .map((href, index) => `<p class="${'x'.repeat(index % 37)}"><a href="${href}">${href}</a>`)
    .join('');
  t.strictSame(found(body).links, hrefs);
  t.ok(
    open(body).details.every(({ start, end, text }, index) => body.slice(start, end) === text && text === hrefs[index]),
  );
});

// Work that grew with the square of these sizes would outlast the test runner's patience.
t.test('hostile pages are read to their end', async (t) => {
  const many = (text) => text.repeat(Math.ceil(500_000 / text.length));
  const pages = [
    ...['<', '<!--x-->', '<a href="#">', '<svg>', '<template></template>', '&', '<p a=b/ c=d/ "x">'].map(many),
    `<svg>${many('<g>')}${many('</x>')}</svg>`,
    `<p${many(' a="b"')} href>`,
    `<p${many(' ')}"x">`,
    `<p a=${many('/')}"x" =>`,
    `<!--${many('>')}-->`,
    `<script>${many('<!--<script>')}--></script>`,
    `<style>${many('image-set(')}${many('\\')}</style>`,
    `<img srcset="${many(',')} ${many('a, ')}">`,
    `<p style="${many('url(&#97;)')}">`,
    `<meta http-equiv=refresh content="${many('1')}x"><meta http-equiv=content-type content="charset${many(' ')}">`,
    `<a href="?\xe9${many(' ')}x">${many(' <b>')}`,
  ];
  for (const page of pages) {
    const { details } = open(latin1(`${page}<p><a href=/end>`));
    t.equal(details.at(-1).url, `${SITE}/end`, page.slice(0, 30));
  }
  t.throws(() => open(`<base href="/${many('x')}/">${many('<a href=a>')}`).scan(), /spell over 256 MiB of URLs/);
});
