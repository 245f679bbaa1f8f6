// For each kind of input: sound samples to spoil, and the pieces to spoil them with. See inputs.js for §.

/** A dot above the line stands for a space. */
const pieces = (list) => [
  ...list.split(/\s+/).map((piece) => piece.replaceAll('·', ' ')),
  ...[
    ' ',
    ' ',
    '\n',
    '\r',
    '\t',
    '\0',
    '\u00a0',
    'a',
    '1',
    '§',
    'é',
    '語',
    '😀',
    '\u0301',
    '"',
    "'",
    '\\',
    '.',
    '/',
    '-',
  ],
];

const TAGS = `a b i em code pre p div span li ul ol dl dt dd h1 h2 blockquote table tr td th thead caption select option
  form button template svg math main article section nav header footer aside figure details sup del label fieldset
  script style title textarea noscript x-§`.split(/\s+/);
const PROSE = 'A sentence, with commas, that is long enough to count as the prose of a page. ';

export const HTML = {
  samples: [
    `<!doctype html><html lang=en><meta charset=utf-8><title>T - S</title><base href="/b/"><body class="page">
<nav><a href="/x?a=1#f" rel="nofollow">x</a></nav><main id="m"><h1>T</h1><p style="color:red">${PROSE}<b>b</b>
<a href="y">y</a> <code>c</code></p><ul><li>i</li></ul><pre class="language-js">p</pre></main><footer>f</footer>`,
    `<table><thead><tr><th>h</th><th colspan="2">i</th></tr></thead><tr><td rowspan="2">1</td><td>2</td></tr></table>`,
    `<meta http-equiv=refresh content="0; url=/r"><meta name=robots content="nofollow"><style>a{b:url(c)}</style>
<img src="i.png" srcset="a 1x, b 2x" data-src="/l.png" alt="i"><svg><a href="s"><text>t</text></a></svg>`,
    `<div id="app" class="a">Loading</div><script src="a.js"></script><script>fetch("/a")</script>
<script type="application/ld+json">{"@type":"Product","name":"n","offers":[{"price":1}]}</script>`,
    `<ul>${'<li class="card"><a href="/p">A product</a> <del>$2</del> <b>$1.50</b> <time>3 May 2020</time></li>'.repeat(4)}
</ul><a rel=next href="?page=2">2</a><div id="B:0"></div><div hidden id="S:0">s</div><script>$RC("B:0","S:0")</script>`,
    `<form method=post action="/login"><input name="user"><input type=password name=p><select name=s><option>o</select>
<button>Log in</button></form><a href="javascript:__doPostBack('a','')">Log out</a>`,
  ],
  pieces: pieces(`${TAGS.map((tag) => `<${tag}> <${tag}> </${tag}> <${tag}>x</${tag}>`).join(' ')}
    < > </ <!-- --> <![CDATA[ <? = & &amp; &#1 ·a§=1 ·a§ <br> <hr> <img·src=§.png> <a·href=§> <a·href=#§> <h2·id=§>h</h2>
    <b·id=§> <body·a§> <html·a§> <input·name=§> <input·type=password·name=§> <input·type=submit> <fieldset·disabled>
    <td·colspan=1000> <td·rowspan=0> <td·colspan=999·rowspan=65534> <tr><td>x <div·hidden> <div·class=comment>
    <template·shadowrootmode=open> <slot> <div·role=tab> <li·value=§> <frameset> <plaintext> <foreignObject> <p>${PROSE.replaceAll(' ', '·')} ../ ? # % , ; : * _ \` [ ] ( ) | ! ~ + url(`),
};

export const CSS = {
  samples: ['@import "a.css" print; /* c */ a { b: url( c\\41 .png ); d: image-set("e" 1x, url("f") 2x) }'],
  pieces: pieces('url( url(§) src( image-set( @import @media /* */ ( ) { } ; # \\41 , ../'),
};

export const SITEMAP = {
  samples: [
    '<?xml version="1.0"?><urlset xml:base="/b/"><url><loc>https://a.test/?a&amp;b</loc></url></urlset>',
    '<s:sitemapindex><s:sitemap><s:loc><![CDATA[https://a.test/s.xml]]></s:loc></s:sitemap></s:sitemapindex>',
    '<feed><entry><link rel="alternate" href="/a"/></entry></feed>',
    'https://a.test/a\nhttps://a.test/b\n',
  ],
  pieces: pieces(`<url> </url> <loc> </loc> <url><loc>/§</loc></url> <a/> <![CDATA[ ]]> <!-- --> <? < > & &#1 : ·a§=1
    ·xml:base= ·xml:base=" https://a.test/§ ../ % ? # @`),
};

export const ROBOTS = {
  samples: ['User-agent: *\nCrawl-delay: 1.5\nDisallow: /a*b$ # c\nAllow: /%41?x=/\nSitemap: https://a.test/s.xml\n'],
  pieces: [...pieces('* *a $ % %2F ? = # : , nofollow'), '\nUser-agent: jspider', '\nDisallow: /§', '\nAllow: /*'],
};

export const SELECTOR = {
  samples: ['main > p.a#b:not([href^="x"], :has(+ b)) ~ *|a:nth-child(2n+1)', 'a:contains(x):matches(^a+$), [a~=b]'],
  pieces: pieces(`> + ~ , * | # ( ) [ ] = : :not( :has( :is( :matches( :contains( :eq(1) :matchText :empty [a] \\Q \\E
    \\41 (?i) {1} ^ $ p div`),
};

export const LIST = {
  samples: [
    '# pages\nhttps://me:pw@a.test/x?a=1 # first\n- <b.test/y>\n[c](https://c.test/a b.html)\n',
    'name,url,note\n"a ""b""",https://a.test/,"one\ntwo"\nc,https://c.test/,d\n',
    'id;link\n1;=HYPERLINK("https://a.test/")\n2;b.test\n',
  ],
  pieces: [...pieces(', ; | "" ," ", # ? : @ // < > [ ]( ) https:// a.test https://a.test/§ ,a.test % xn--'), '\n"'],
};

export const COOKIES = {
  samples: [
    '# Netscape HTTP Cookie File\n#HttpOnly_.a.test:80\tTRUE\t/\tFALSE\t0\tname\tvalue\n',
    '{"cookies":[{"name":"a","value":"b","domain":".a.test","path":"/","expires":1,"secure":true}]}',
    '[{"name":"a","value":"b","url":"https://a.test/","expiry":"2030-01-01"}]',
  ],
  pieces: [
    ...pieces('TRUE # : ; , { } [ ] null {} "expires":{"toString":1}, xn--'),
    '\na.test\tTRUE\t/\tTRUE\t0\t§\tb\n',
  ],
};

export const JSON_TEXT = {
  samples: ['{"data":{"items":[{"id":12345678901234567890,"tags":["a\\"b"]},[{"id":1}]]},"a.b":1}'],
  pieces: pieces('[ ] { } , : {"id": "§":1, [], {}, null, 1234567890123456789, \\" \\u /* */ // <!-- --> <![CDATA[ e'),
};

export const JSON_PATH = {
  samples: ['$.data.items[*].tags[-1]', `data['a.b']["c"].*`],
  pieces: pieces('$ .a .data .* [*] [0] [ ] [\' ["'),
};

export const VALUE = {
  samples: ['from -$1,200.50 a month', '1 200,5 €', '<https://a.test/?p=2>; title="a\\"b"; rel="prev next"'],
  pieces: pieces(', ,000 ·000 $ − < > ; = ;a= ;a=" ;rel= next'),
};

export const QUERY = {
  samples: ['how do I "join a path" with os.path.join(a, b)?', 'Map<K, V>#put(K, V[]) 東京都'],
  pieces: pieces('( ) < > [] :: # * ^ : , ? ` AND NEAR( the aB ing'),
};

export const MARKDOWN = {
  samples: ['# T\n\n> - a **b** `c` [d](https://a.test/(e)) \\*\n\n```js\nf\n```\n\n| g | h |\n| - | - |\n'],
  pieces: pieces('* ` ``` ~~~ [ ]( ](https: ( ) > -· 1.· #· | <br> ! \\)'),
};

export const DATE = {
  samples: ['Posted on Tue, 3rd March 2020 at 4:05 pm +01:00', '2020-03-03T16:05:00Z', '03.03.20', '2020年3月3日'],
  pieces: pieces('March Mar. th , : T Z + 12 2020 am 年 ago'),
};

export const JAVA = {
  samples: [
    '@Deprecated(since="9") public static <K extends Comparable<? super K>> Map<K, int[]> of(K... keys) throws E',
    'public sealed interface A<T> extends B<T>, C permits D',
    'at java.base/java.util.Map$Entry.of(Map.java:1)',
    'new StringBuilder("a").append(1L, (char) 2).length()',
  ],
  pieces: pieces('< > ( ) [] , ... ? & @A @A( # :: $ % extends· new· import· {@link· } a.'),
};

export const SCRIPT = {
  samples: ['import a from "./a.js"; import("./b.js"); new Worker("w.js"); window.data = {"items":[{"id":1}]};'],
  pieces: pieces('import· ( ) { } ` ../ .js .png = ; /* // <script> </script> <script·type=module> <template> srcdoc='),
};

export const PDF = {
  samples: [
    '%PDF-1.5\n3 0 obj\n<< /Title (a \\( \\101) /Author <feff0041> /CreationDate 4 0 R >>\nendobj\n4 0 obj\n(D:2020)\nendobj\n' +
      '5 0 obj\n<< /Length 1 /Filter /FlateDecode >>\nstream\nx\nendstream\ntrailer\n<< /Info 3 0 R >>',
  ],
  pieces: pieces('( ) < > << >> obj 3·0·obj 4·0·R endobj stream /ObjStm /Title /Info /Length /First·§ /Annots'),
};
