import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { links, redirect, serve, typed } from '../../support/site.js';
import { filesIn, hostFolder, mirror } from './mirror.js';

const png = typed('image/png', 'png');
const script = (code) => typed('text/javascript', code);
const gzipped = (type, body) => typed(type, gzipSync(body), { 'content-encoding': 'gzip' });
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16();
const shiftJis = (href) => Buffer.from(`\x93\xfa\x96\x7b<a href="${href}">\x8c\xea</a>`, 'latin1');

const other = await serve(
  t,
  {
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /closed'),
    '/font': typed('font/woff2', 'font'),
    '/lib.js': script(''),
    '/page': 'not wanted',
  },
  { address: '127.0.0.2' },
);
const closed = `${other.url.slice('http:'.length)}closed`;
const away = `../../${hostFolder(other)}`;
const site = await serve(t, {});

/** By path: the type, what the site sends, and what the file must hold. */
const DOCUMENTS = {
  '/docs/links.html': [
    'text/html',
    `\ufeff<A HREF = '/docs/about#top'>é</A>\r\n<a href=./links.html#x><a href="#y"><a href="sub/"><a href="moved">
     <a href="missing?a=1&amp;b='2'"><a href="../outside"><a href="${other.url}page"><a href="mailto:a@example.org">
     <a href="it's (1).html"><!-- <a href="/docs/about"> --><p>/docs/about<a href="http://[bad">`,
    `\ufeff<A HREF = 'about.html#top'>é</A>\r\n<a href=./links.html#x><a href="#y"><a href="sub/index.html"><a href="about.html">
     <a href="${site.url}docs/missing?a=1&amp;b=%272%27"><a href="${site.url}outside"><a href="${other.url}page"><a href="mailto:a@example.org">
     <a href="it%27s%20%281%29.html"><!-- <a href="/docs/about"> --><p>/docs/about<a href="http://[bad">`,
  ],
  '/docs/images.html': [
    'text/html',
    `<img srcset="/i/a 1x,/i/b,c 2x" data-src="/i/lazy"><p style="background:url(/i/a)"><style>a{b:url('/i/a')}</style>
     <meta http-equiv=refresh content="5; url=/docs/about">`,
    `\ufeff<img srcset="../i/a.png 1x,../i/b%2Cc.png 2x" data-src="../i/lazy.png"><p style="background:url(../i/a.png)"><style>a{b:url('../i/a.png')}</style>
     <meta http-equiv=refresh content="5; url=about.html">`,
  ],
  '/docs/base.html': [
    'text/html',
    '<base target=_top href="/docs/sub/"><a href="../about"><a href="#part">',
    '<base target=_top data-href="/docs/sub/"><a href="about.html"><a href="sub/index.html#part">',
  ],
  '/docs/lazy.html': [
    'text/html',
    `<img data-lazy-src=" /i/a " data-lazy-srcset="/i/a 1x, /i/b,c 2x"><p data-bg="url(/i/a), url('/no(1).png')" data-background=dark>`,
    `<img data-lazy-src=" ../i/a.png " data-lazy-srcset="../i/a.png 1x, ../i/b%2Cc.png 2x"><p data-bg="url(../i/a.png), url('../no%281%29.png')" data-background=dark>`,
  ],
  '/docs/checked.html': [
    'text/html',
    `<link integrity="sha256-x" rel=stylesheet href="/s/main.css" crossorigin><script src="/none.js" crossorigin></script>`,
    `\ufeff<link data-integrity="sha256-x" rel=stylesheet href="../s/main.css" data-crossorigin><script src="../none.js" crossorigin></script>`,
  ],
  '/docs/forms.html': [
    'text/html',
    `é<FORM Action = '/find/é?a&amp;b#c' method=get><button formaction=/docs/about>x</button><input formaction="send"></form>
     <form action><form action=""><form action="#"></form><form action="javascript:;"></form><p action="/x"><!-- <form action=/x> -->`,
    `\ufeffé<FORM Action = '${site.url}find/%C3%A9?a&amp;b#c' method=get><button formaction=about.html>x</button><input formaction="${site.url}docs/send"></form>
     <form action><form action=""><form action="#"></form><form action="javascript:;"></form><p action="/x"><!-- <form action=/x> -->`,
  ],
  '/docs/styled.svg': [
    'image/svg+xml',
    `<svg><style><![CDATA[a{b:url(${closed}?a&b)}]]>c{d:url(${closed}?a&amp;b)}</style></svg>`,
    `<svg><style><![CDATA[a{b:url(http:${closed}?a&b)}]]>c{d:url(http:${closed}?a&amp;b)}</style></svg>`,
  ],
  '/docs/modules.html': [
    'text/html',
    `é<script type=importmap>{"imports":{"lib":"${other.url}lib.js"}}</script><script type=module>import '/docs/app.js'</script>`,
    `\ufeffé<script type=importmap>{"imports":{"lib":"${away}/lib.js"}}</script><script type=module>import './app.js'</script>`,
  ],
  '/docs/app.js': [
    'text/javascript',
    `/* é */ import 'lib'; export * from "/m/é"; import('/m/é'); const text = "import '/m/no'";`,
    `\ufeff/* é */ import 'lib'; export * from "../m/%C3%A9.js"; import('../m/%C3%A9.js'); const text = "import '/m/no'";`,
  ],
  '/s/main.css': [
    'text/css',
    `@import "/s/more";@font-face{src:url( ${other.url}font#f )}a{b:url(${closed}\\(ne?a&b);c:url(data:,x)}d{e:url(${other.url}gone.png)}`,
    `@import "more.css";@font-face{src:url( ${away}/font.woff2#f )}a{b:url(http:${closed}\\(ne?a&b);c:url(data:,x)}d{e:url(${away}/gone.png)}`,
  ],
  '/docs/drawing.svg': ['image/svg+xml', '<svg><image href="/i/a"/></svg>', '<svg><image href="../i/a.png"/></svg>'],
  '/docs/japanese.html': [
    'text/html; charset=shift_jis',
    shiftJis('/docs/about'),
    Buffer.concat([Buffer.from('<meta charset="Shift_JIS">'), shiftJis('about.html')]),
  ],
  '/docs/wide.html': [
    'text/html',
    utf16('語<base href="/"><a href="docs/about"><form action="語">'),
    utf16(`語<base data-href="/"><a href="about.html"><form action="${site.url}%E8%AA%9E">`),
  ],
};

Object.assign(site.routes, {
  ...Object.fromEntries(
    Object.entries(DOCUMENTS).map(([path, [type, sent]]) => [
      path,
      typed(typeof sent === 'string' ? `${type}; charset=utf-8` : type, sent),
    ]),
  ),
  '/docs/': links(...Object.keys(DOCUMENTS).filter((path) => /html|svg/.test(path)), 'zipped', 'data.txt', 'a.tar.gz'),
  '/docs/about': 'about',
  '/docs/sub/': links('index.html'),
  '/docs/sub/index.html': links('index.html'),
  '/docs/moved': redirect('/docs/about'),
  "/docs/it's%20(1).html": 'odd',
  '/docs/zipped': gzipped('text/html', links('/docs/about')),
  '/docs/data.txt': gzipped('text/plain', 'plain'),
  '/docs/a.tar.gz': gzipped('application/x-tar', 'tar'),
  '/outside': 'not wanted',
  '/s/more': typed('text/css', ''),
  '/m/%C3%A9': typed('application/ecmascript', ''),
  '/i/a': png,
  '/i/b,c': png,
  '/i/lazy': png,
});

t.test(
  'links lead into the mirror or back to the site, and an encoding is declared; no other byte changes',
  async (t) => {
    const result = await mirror(t, `${site.url}docs/`);
    t.strictSame(result.errors, []);
    for (const [path, [, , expected]] of Object.entries(DOCUMENTS)) {
      t.equal(result.read(path, 'latin1'), Buffer.from(expected).toString('latin1'), path);
    }
    t.equal(result.read('/docs/zipped'), links('about.html'));
    t.equal(result.read('/docs/data.txt'), 'plain');
    t.strictSame(result.read('/docs/a.tar.gz', null), gzipSync('tar'), 'an archive stays one');
    t.notOk(site.requested().includes('/outside'));
    t.strictSame(other.requested(), ['/font', '/gone.png', '/lib.js']);
    t.equal(result.pathOf('/docs/moved'), result.pathOf('/docs/about'));
    t.equal(result.pathOf('/docs/sub/index.html'), result.pathOf('/docs/sub/'));
    t.strictSame(filesIn(result.outDir), [...new Set(Object.values(result.manifest())), 'manifest.json'].sort());

    const plain = await mirror(t, `${site.url}docs/`, {
      outDir: result.outDir,
      overrides: { 'plugin.diskwriter.rewrite': false },
    });
    for (const [path, [, sent]] of Object.entries(DOCUMENTS))
      t.strictSame(plain.read(path, null), Buffer.from(sent), path);
  },
);

t.test('awkward URLs are all saved inside the folder, and the links find them', async (t) => {
  const paths = ['/a', '/a/', '/a/b', '/A', '/a?x=1', '/a?x=2', '/con', '/q:r*', '/100%25', '/%23', '/a//b'].concat(
    '/..%2f..%2f..%2fescaped',
    '/%5c..%5c..%5cescaped',
    `/${'long'.repeat(200)}`,
  );
  const awkward = await serve(t, (target) => (target === '/' ? links(...paths) : `page ${target}`));
  const { read, manifest, outDir, errors } = await mirror(t, awkward.url);
  t.strictSame(errors, []);
  const hrefs = [...read('/').matchAll(/href="(.*?)"/g)].map(([, href]) => decodeURIComponent(href));
  t.strictSame(
    hrefs.map((href) => posix.join(hostFolder(awkward), href)),
    paths.map((path) => manifest()[awkward.origin + path] + (/\?.*/.exec(path) ?? '')),
  );
  t.strictSame(
    paths.map((path) => read(path)),
    paths.map((path) => `page ${path}`),
  );
  t.equal(filesIn(`${outDir}/${hostFolder(awkward)}`).length, paths.length + 1);
});

t.test('files that a script names are looked for beside it, unless guess is off', async (t) => {
  const code = `a = "open.png"; b = \`\${folder}icons/shut.gif\`; c = "/root.png"; d = "${other.url}far.png"; e = 'a b.png'; f = 'linked.png'`;
  const routes = {
    '/': '<script src="js/a.js"></script><script>get("data.json")</script>"text.png"<img src=js/linked.png>',
    '/js/a.js': script(code),
    '/js/open.png': png,
  };
  const [guessed, left] = [await serve(t, routes), await serve(t, routes)];
  const { read, resources, fetchErrors, events } = await mirror(t, guessed.url);
  t.strictSame(
    Object.keys(resources).sort(),
    ['/', '/js/a.js', '/js/linked.png', '/js/open.png'],
    'a wrong guess is no resource',
  );
  const failed = events.filter(({ type }) => type === 'ResourceFetchError').map(({ resource }) => resource.url);
  t.strictSame([fetchErrors, failed], [1, [`${guessed.url}js/linked.png`]], 'unless a page names it too');
  t.strictSame(guessed.requested(), [
    '/',
    '/data.json',
    '/icons/shut.gif',
    '/js/a.js',
    '/js/icons/shut.gif',
    '/js/linked.png',
    '/js/open.png',
    '/root.png',
  ]);
  t.strictSame([read('/js/a.js'), read('/js/open.png')], [code, 'png']);
  await mirror(t, left.url, { overrides: { 'plugin.diskwriter.guess': false } });
  t.strictSame(left.requested(), ['/', '/js/a.js', '/js/linked.png']);
});

t.test('a link through redirects takes the last fragment that they name', async (t) => {
  const { url } = await serve(t, {
    '/': links('one', 'one#own', 'plain#own', 'chain', 'again', 'page.html', 'odd'),
    '/one': redirect('/page#one'),
    '/plain': redirect('/page'),
    '/chain': redirect('/plain#first'),
    '/again': redirect('/one#first'),
    '/page.html': redirect('/page#same-file'),
    '/odd': redirect(`/page#"a b'&`),
    '/page': 'text',
  });
  const { read } = await mirror(t, url);
  t.strictSame(
    [...read('/').matchAll(/href="page\.html#(.*?)"/g)].map(([, fragment]) => fragment),
    ['one', 'one', 'own', 'first', 'one', 'same-file', '%22a%20b%27&amp;'],
  );
});

t.test('a download gets the extension of its own name', async (t) => {
  const download = (disposition, type = 'application/octet-stream') =>
    typed(type, '\xe9<a href="/">', { 'content-disposition': disposition });
  const cases = {
    '/get.php?id=7': [download('attachment; filename="a;b.c report.pdf"'), 'get.php_id_7~.pdf'],
    '/get.php?id=8': [
      download("attachment; filename=x.bin; filename*=UTF-8''caf%C3%A9.tar.gz"),
      'get.php_id_8~.tar.gz',
    ],
    '/bare': [download('inline;FILENAME = sheet.xlsx ; size=3'), 'bare.xlsx'],
    '/same.ZIP': [download('attachment; filename=other.zip'), 'same.ZIP'],
    '/table': [download('attachment; filename=table.csv', 'text/plain'), 'table.csv'],
    '/export': [download('attachment; filename=export.xls', 'text/html; charset=utf-8'), 'export.xls'],
    '/script': [download('attachment; filename=f.txt', 'text/javascript'), 'script.js'],
    '/photo': [download('inline; filename=photo.php', 'image/jpeg'), 'photo.jpg'],
    '/climb': [download('attachment; filename="../../a.b/c"'), 'climb'],
  };
  const routes = Object.fromEntries(Object.entries(cases).map(([path, [route]]) => [path, route]));
  const site = await serve(t, { '/': links(...Object.keys(cases)), ...routes });
  const { pathOf, read } = await mirror(t, site.url);
  for (const [path, [, name]] of Object.entries(cases)) {
    t.strictSame([posix.basename(pathOf(path)).replace(/~\w{8}/, '~'), read(path)], [name, '\xe9<a href="/">'], path);
  }
  t.match(read('/'), 'href="bare.xlsx"');
});

t.test("the links to each of a page's addresses open", async (t) => {
  const paths = ['/shop', '/shop/', '/shop/index.html', '/Shop', '/shop?utm_source=home', '/tools/shop'];
  const page = '<link rel=canonical href=/shop><h1>Shop</h1><img src=/a.png>';
  const site = await serve(t, {
    '/': links(...paths),
    '/a.png': png,
    ...Object.fromEntries(paths.map((path) => [path, page])),
  });
  const { read, pathOf, resources } = await mirror(t, site.url);
  t.equal(paths.filter((path) => resources[path].duplicateOf).length, 5);
  const files = [...read('/').matchAll(/href="(.*?)"/g)].map(([, href]) => new URL(href, pathToFileURL(pathOf('/'))));
  const images = files.map((file) => new URL(/<img src=(.*)>/.exec(readFileSync(file, 'utf8'))[1], file));
  t.strictSame(
    images.map((image) => readFileSync(image, 'utf8')),
    paths.map(() => 'png'),
  );
});
