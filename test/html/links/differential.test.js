import t from 'tap';
import { cssUrls } from '../../../build/src/html/links/cssUrls.js';
import { Document } from '../../../build/src/html/links/Document.js';
import { LinkResolver } from '../../../build/src/html/links/LinkResolver.js';
import { resolveTarget } from '../../../build/src/model/url/target.js';
import { seeded } from '../../support/random.js';
import { referenceCssUrls, referenceScan } from './reference.js';

const PAGE = 'http://site.test/a/b/page?q';
const ROUNDS = Number(process.env.ROUNDS ?? 1500);

const NOISE = [
  ...['text', ' ', '\n', '\r\n', '<', '>', '<<', '< a', '&', '&amp;', '"', "'", '=', '/', 'é', '😀', '-', '--', ']]>'],
  ...[
    '<!--',
    '-->',
    '--!>',
    '<!-->',
    '<!--->',
    '<!--!>',
    '<!>',
    '<!doctype html>',
    '<?php ',
    '</>',
    '</ x',
    '<![CDATA[',
  ],
  ...[
    '<p>',
    '</p>',
    '<br/>',
    '<div class="a>b">',
    '</div>',
    "<b title='>'>",
    '</b x=">">',
    '</a>',
    '<p =">" ',
    '<p a="',
  ],
  ...['<script>', '</script>', '</SCRIPT >', '</scriptx>', '<script/>', '<script><!--', '<ScRiPt ', '</script'],
  ...['style', 'title', 'textarea', 'xmp', 'iframe', 'noembed', 'noframes', 'noscript', 'template'].flatMap((name) => [
    `<${name}>`,
    `</${name}>`,
  ]),
];

function markupMaker({ pick, below }) {
  let count = 0;
  const url = () =>
    pick(['', '', '/', '../', '//other.test/', ' ', '?', '&#47;']) +
    `u${count++}` +
    pick([
      '',
      '',
      '#f',
      '/',
      '?a&amp;b',
      '?a&copy=1',
      '&copy',
      '&eacute;',
      '&#x1F600;',
      'é',
      '\n',
      '&#0;',
      '\0',
      '&#128;',
    ]);
  const value = (text) => pick([`"${text}"`, `"${text}"`, `'${text}'`, text.replace(/\s/g, '')]);
  const attribute = (name, text) =>
    pick([' ', ' ', '\n', '/', ' x ', ' x="y"', ' x=y ']) +
    pick([name, name.toUpperCase()]) +
    pick(['=', '=', ' = ']) +
    value(text);
  const tag = (name, ...attributes) =>
    `<${pick([name, name.toUpperCase()])}${attributes.join('')}${pick(['>', ' >', ' />'])}`;
  const link = () =>
    pick([
      () => tag('a', attribute('href', url())),
      () => tag('a', attribute('href', url()), attribute('href', url()), attribute('name', url())),
      () => tag(pick(['img', 'image', 'embed', 'video', 'script', 'span']), attribute('src', url())),
      () => tag('img', ` srcset="u${count++} 1x,u,${count++} 2x, u${count++}, u${count++} 9w"`),
      () => tag('link', attribute('rel', 'stylesheet'), attribute('href', url())),
      () => tag('div', attribute('id', url()), attribute('style', `b:url(${pick(['', '&quot;'])}u${count++}&quot;)`)),
      () => ` b{c:url(u${count++})}`,
      () => tag('base', attribute('href', pick(['/base/', '../other', 'http://[']))),
    ])();
  const several = (make) => Array.from({ length: below(5) }, make).join('');
  const foreign = (depth) =>
    pick([
      () => `<g>${several(() => (depth < 3 ? foreign(depth + 1) : ''))}</g>`,
      () => `<a href="${url()}"></a><use href="${url()}"/><image href="${url()}"/>`,
      () => `<title/><style/><script href="${url()}"/><textarea><use href="${url()}"/></textarea>`,
      () => `<![CDATA[ > <a href="${url()}"> ]]>`,
      () => `<style>a{b:url(u${count++}&amp;)}<![CDATA[ a>b{c:url(u${count++}&amp;)} ]]></style>`,
      () => `<foreignObject><img src="${url()}"><xmp><a href="${url()}"></xmp><a href="${url()}"></a></foreignObject>`,
      () => `<mi><a href="${url()}"></a></mi>`,
    ])();
  const island = () => {
    const root = pick(['svg', 'svg', 'math']);
    const inside =
      root === 'svg' ? several(() => foreign(0)) : `<a href="${url()}"/><mi><a href="${url()}"></a></mi><style/>`;
    return pick([
      `<${root}>${inside}</${root}>`,
      `<${root}/>`,
      `<${root}>${inside}<p>`,
      `<div><${root}>${inside}</div>`,
    ]);
  };
  return {
    soup: () => Array.from({ length: 4 + below(24) }, () => (below(3) ? pick(NOISE) : link())).join(''),
    islands: () => several(() => `${island()}<title>${link()}</title><img src="${url()}">`),
  };
}

function scanned(html, resolver) {
  const source = { url: PAGE, body: Buffer.from(html), mime: 'text/html' };
  const { links, assets } = new Document(source, resolver).scan();
  const { details, anchors } = new Document(source, resolver);
  const sorted = (urls) => [...new Set(urls)].filter((url) => url !== PAGE).sort();
  return {
    urls: sorted([...links, ...assets].map(({ url }) => url)),
    detailed: sorted(details.filter(({ malformed }) => !malformed).map(({ url }) => url.split('#')[0])),
    anchors: [...new Set(anchors)].sort(),
  };
}

for (const kind of ['soup', 'islands']) {
  t.test(`finds what a full parser finds in ${kind}`, async (t) => {
    const make = markupMaker(seeded(7))[kind];
    const resolver = new LinkResolver();
    let total = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const html = `<body>${make()}`;
      const { urls, anchors } = referenceScan(html, PAGE);
      const others = urls.filter((url) => url !== PAGE);
      const [found, wanted] = [scanned(html, resolver), { urls: others, detailed: others, anchors }];
      if (JSON.stringify(found) !== JSON.stringify(wanted))
        return void t.strictSame(found, wanted, JSON.stringify(html));
      total += urls.length;
    }
    t.ok(total > ROUNDS, `${total} URLs compared`);
  });
}

t.test('finds the URLs that a full CSS tokenizer finds', async (t) => {
  const { pick, below } = seeded(11);
  const pieces = [
    ...[
      'url(',
      'url(',
      'URL( ',
      'u\\72 l(',
      'myurl(',
      '#url(',
      '1url(',
      'image-set(',
      'type(',
      '@import ',
      '@namespace ',
    ],
    ...[
      'a.png',
      'b',
      'é',
      ')',
      ')',
      ')',
      '(',
      '"',
      '"',
      "'",
      '"c.png"',
      ' ',
      '\n',
      ';',
      '{',
      '}',
      '/*',
      '*/',
      '/',
      ',',
    ],
    ...['\\)', '\\"', '\\41 ', '\\\n', '\\\\', '\\0 ', 'url(d.png)', '\x01'],
  ];
  let total = 0;
  for (let round = 0; round < 10 * ROUNDS; round++) {
    const css = Array.from({ length: 1 + below(14) }, () => pick(pieces)).join('');
    const [found, wanted] = [cssUrls(css).map(({ href }) => href), referenceCssUrls(css)];
    if (JSON.stringify(found) !== JSON.stringify(wanted)) return void t.strictSame(found, wanted, JSON.stringify(css));
    total += wanted.length;
  }
  t.ok(total > ROUNDS, `${total} URLs compared`);
});

t.test('links resolve as the URL parser resolves them', async (t) => {
  const { pick, below } = seeded(13);
  const pieces = [
    ...[
      'a',
      'b.html',
      '.',
      '..',
      '../',
      '../',
      './',
      '/',
      '/',
      '?',
      '#',
      ' ',
      '\t',
      '\\',
      '%2e',
      'é',
      ':',
      '@',
      "'",
      '^',
    ],
    ...['http:', 'https:', 'HTTP:', 'http://', 'https://', '//', 'site.test', 'mailto:', '&amp;', '|', '~', '(', '='],
    ...[
      'https://site.test/',
      '//a.b',
      '//xn--a',
      '//1.2',
      '//A',
      '//a..b',
      '%2E',
      '%',
      '&x=',
      '0x',
      '_',
      '-',
      '`',
      '{',
      '[',
    ],
    'longer-than-one-vector',
  ];
  const pages = ['http://site.test', 'https://site.test', 'http://other.test:81'].flatMap((origin) =>
    ['/', '/a', '/a?x/y', '/a/', '/a/b', '/a/c?q', '/a//d/e'].map((path) => origin + path),
  );
  const resolver = new LinkResolver();
  let total = 0;
  for (let round = 0; round < 20 * ROUNDS; round++) {
    const written = Array.from({ length: 1 + below(5) }, () => pick(pieces)).join('');
    const url = pick(pages);
    const body = Buffer.from(`<a href="${written}">`);
    const links = [...new Document({ url, body, mime: 'text/html' }, resolver).scan().links];
    const target = written.startsWith('#') ? undefined : resolveTarget(written.replaceAll('&amp;', '&'), url);
    const wanted = target ? [target] : [];
    if (JSON.stringify(links) !== JSON.stringify(wanted))
      return void t.strictSame(links, wanted, `${written} on ${url}`);
    total += links.length;
  }
  t.ok(total > 10 * ROUNDS, `${total} links compared`);
});

t.test('passing over plain markup misses nothing that reading each token finds', async (t) => {
  const { pick, below } = seeded(11);
  const bits = [...'<<>>""\'= \n/', '="', '<p ', '<b>', '</b>', '<!--', '-->', '<h1>', 'words without markup'];
  const wanted = (url) => [
    `<a href="${url}">`,
    `<A\thref=${url}>`,
    `<td BACKGROUND="${url}">`,
    `<p/style="b:url(${url})">`,
    `<p x="y"Data-Bg="${url}.png">`,
    `<track src=${url}>`,
  ];
  let total = 0;
  for (let round = 0; round < 2 * ROUNDS; round++) {
    const html = Array.from({ length: below(60) }, (_, at) => pick(below(8) ? bits : wanted(`/u${at}`))).join('');
    const [passed, read] = [false, true].map((readsText) => {
      const document = new Document({ url: PAGE, body: Buffer.from(html), mime: 'text/html', readsText });
      const { links, assets } = document.scan();
      return [...Array.from([...links, ...assets], ({ url }) => url), ...document.facts.headings];
    });
    if (passed.join() !== read.join()) return void t.strictSame(passed, read, JSON.stringify(html));
    total += read.length;
  }
  t.ok(total > ROUNDS, `${total} links and headings`);
});
