import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import t from 'tap';
import { localFileOf } from '../../build/src/spiders/local/locate.js';
import { folder } from '../support/site.js';
import { fetching, textOf } from './fetching.js';

const URL = 'http://local.invalid/docs/';
const FILES = {
  'index.html': 'home',
  'guide/index.htm': 'guide',
  'about.html': 'about',
  'about/photo.png': 'png',
  'café #1 100%.html': 'odd name',
  bare: '<html>bare',
  'large.html': 'x'.repeat(3 << 20),
  'empty.html': '',
};

/** Little-endian fields, each given as its width in bytes and its value. */
const fields = (...pairs) =>
  Buffer.concat(pairs.map(([width, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, width)));

function zip(files) {
  const [bodies, directory] = [[], []];
  for (const [path, text] of Object.entries(files)) {
    const [name, content, packed] = [Buffer.from(path), Buffer.from(text), deflateRawSync(text)];
    const sizes = [
      [4, crc32(content)],
      [4, packed.length],
      [4, content.length],
      [2, name.length],
      [2, 0],
    ];
    const common = fields([2, 20], [2, 0x800], [2, 8], [4, 0x210000], ...sizes);
    const offset = Buffer.concat(bodies).length;
    directory.push(fields([4, 0x02014b50], [2, 20]), common, Buffer.alloc(10), fields([4, offset]), name);
    bodies.push(fields([4, 0x04034b50]), common, name, packed);
  }
  const [start, middle, count] = [Buffer.concat(bodies), Buffer.concat(directory), Object.keys(files).length];
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, middle.length], [4, start.length], [2, 0]);
  return Buffer.concat([start, middle, end]);
}

const KINDS = { folder, jar: (t, files) => join(folder(t, { 'docs.jar': zip(files) }), 'docs.jar') };

for (const [kind, make] of Object.entries(KINDS)) {
  t.test(`serves a ${kind} as a static server would`, async (t) => {
    const fetch = fetching(t, { mount: { path: make(t, FILES), url: URL } });
    const pages = {
      '': 'home',
      'guide/?x=1': 'guide',
      about: 'about',
      'caf%C3%A9%20%231%20100%25.html': 'odd name',
      bare: '<html>bare',
      'empty.html': '',
    };
    for (const [path, text] of Object.entries(pages)) t.equal(textOf(await fetch(URL + path)), text, path);
    t.ok(textOf(await fetch(`${URL}large.html`)) === FILES['large.html']);
    t.has(await fetch(`${URL}guide?x=1`), { status: 301, headers: { location: `${URL}guide/?x=1` } });
    t.has(await fetch(`${URL}about/photo.png`), { status: 200, mime: 'image/png', size: 3 });
    for (const path of ['missing', 'about/', 'about.html/', 'about.html/x', '%00', '%zz', 'x'.repeat(5000)]) {
      t.equal((await fetch(URL + path)).status, 404, path.slice(0, 20));
    }
    const { etag } = (await fetch(URL)).headers;
    t.equal((await fetch(URL, { etag })).status, 304);
    const changed = fetching(t, { mount: { path: make(t, { 'index.html': 'HOME' }), url: URL } });
    t.equal((await changed(URL, { etag })).status, 200);
  });

  t.test(`follows the _redirects of a ${kind}`, async (t) => {
    const rules = [
      ...['/ /guide/ 302!', '/old /about', '/about /guide/', '/bare /about 307!', '/guide /about'],
      ...['/same /guide 200', '/v1/* /:splat 200', '/app/* /about 200', '/api/* https://api.test/:splat 200'],
      ...['/fn /.netlify/functions/fn 200', '/gone/* /about 410'],
    ];
    const files = { ...FILES, _redirects: `\ufeff${rules.join('\r\n')}` };
    const root = 'http://local.invalid/';
    const fetch = fetching(t, { mount: { path: make(t, files), url: root } });
    const responses = {
      '': 'home',
      old: '301 /about',
      about: 'about',
      bare: '307 /about',
      guide: '301 /guide/',
      'about/': '301 /guide/',
      same: 'guide',
      'v1/about?x': 'about',
      'v1/missing': '404',
      'app/a/b?c': '302 /about',
      'api/a?b': '302 https://api.test/a?b',
      fn: '302 /.netlify/functions/fn',
      'gone/a': '410',
      missing: '404',
    };
    for (const [path, expected] of Object.entries(responses)) {
      const response = await fetch(root + path);
      const { status, headers } = response;
      t.equal(
        status === 200 ? textOf(response) : `${status} ${headers.location ?? ''}`.replace(root, '/').trim(),
        expected,
        path,
      );
    }
  });

  t.test(`lists the pages of a ${kind} that has no index file`, async (t) => {
    const files = { 'a&b.html': '', 'deep/c:d.htm': '', '.hidden/e.html': '', 'f.txt': '' };
    const listing = textOf(await fetching(t, { mount: { path: make(t, files), url: URL } })(URL));
    t.strictSame(listing.match(/(?<=href=")[^"]*/g), ['a%26b.html', 'deep/c%3Ad.htm']);
  });
}

t.test('reads nothing outside the folder', async (t) => {
  const root = folder(t, { 'site/page.html': 'page', 'site-next-door/outside.html': 'outside' });
  const path = join(root, 'site');
  symlinkSync('page.html', join(path, 'alias.html'));
  symlinkSync('../site-next-door', join(path, 'out'));
  const fetch = fetching(t, { mount: { path, url: URL } });
  t.equal(textOf(await fetch(`${URL}alias.html`)), 'page');
  t.match(await fetch(`${URL}out/outside.html`), { cause: 'private', reason: /symbolic link that leads out/ });
  for (const way of ['..%2Fsite-next-door%2Foutside.html', '%2e%2e/site-next-door/outside.html']) {
    t.equal((await fetch(URL + way)).status, 404);
  }
});

t.test('a _redirects that cannot be read leaves the files as they are, and is named for the rest', async (t) => {
  const path = join(folder(t, { 'site/page.html': 'page', rules: '/old /page' }), 'site');
  symlinkSync('../rules', join(path, '_redirects'));
  const fetch = fetching(t, { mount: { path, url: URL } });
  t.equal(textOf(await fetch(`${URL}page`)), 'page');
  t.match(await fetch(`${URL}old`), { cause: 'private', reason: /^_redirects is a symbolic link/ });
});

t.test('says when a jar is none', async (t) => {
  const path = join(folder(t), 'docs.jar');
  writeFileSync(path, 'not a zip file');
  t.match(await fetching(t, { mount: { path, url: URL } })(URL), {
    reason: /docs.jar cannot be read/,
    retryable: false,
  });
});

t.test('tells the file behind a URL', async (t) => {
  const mount = { path: folder(t, FILES), url: URL };
  t.equal(localFileOf(mount, `${URL}guide/?a#b`), join(mount.path, 'guide/index.htm'));
  t.equal(localFileOf(mount, `${URL}missing`), undefined);
  t.equal(localFileOf(mount, 'http://site.test/about.html'), undefined);
});
