import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32, gzipSync } from 'node:zlib';
import t from 'tap';
import { Watchdog } from '../../build/src/spiders/http/Watchdog.js';
import { seeded } from '../support/random.js';
import { answer, folder, redirect, serve, typed } from '../support/site.js';
import { chunked, drip, fetching, raw, sized, textOf } from './fetching.js';

const MIB = 1 << 20;
const head = (...fields) => ['HTTP/1.1 200 OK', 'Content-Type: text/html', ...fields, '', ''].join('\r\n');

t.test('keeps one connection alive across pages, errors and redirects, and looks a name up once', async (t) => {
  const ports = new Set();
  const routes = { '/': typed('text/html', 'hello'), '/gone': answer(404, {}, 'no'), '/moved': redirect('/') };
  const site = await serve(t, (target) => (request, response) => {
    ports.add(request.socket.remotePort);
    if (target === '/close') response.setHeader('connection', 'close');
    (routes[target] ?? routes['/'])(request, response);
  });
  const asked = [];
  const fetch = fetching(t, { lookup: async (name) => asked.push(name) && [{ address: '127.0.0.1', family: 4 }] });
  const origin = site.origin.replace('127.0.0.1', 'site.test');
  t.match(await fetch(`${origin}/gone`), { status: 404 });
  t.match(await fetch(`${origin}/moved`), { status: 302, headers: { location: '/' } });
  t.equal(textOf(await fetch(`${origin}/close`)), 'hello');
  t.equal(ports.size, 1);
  t.match(await fetch(`${origin}/`), { status: 200, mime: 'text/html', size: 5 });
  t.equal(ports.size, 2);
  t.strictSame(asked, ['site.test']);
});

t.test('sends configured headers in place of its own, with cookies and validators', async (t) => {
  const site = await serve(t, { '/': 'hello' });
  const fetch = fetching(t, { site: { secretHeaders: { accept: 'text/x', Cookie: 'a=1; b=2', 'X-Name': '€' } } });
  await fetch(site.url, { cookie: 'b=3', etag: '"e"', lastModified: 'then' });
  t.has(site.log[0].headers, {
    'user-agent': 'JSpider/test',
    accept: 'text/x',
    'accept-encoding': 'gzip, deflate, br',
    cookie: 'a=1; b=3',
    'x-name': '\xe2\x82\xac',
    'if-none-match': '"e"',
    'if-modified-since': 'then',
  });
});

t.test('reads odd headers', async (t) => {
  const fields = [
    'Location: /voil\xc3\xa0 ',
    'Location: /second',
    'Set-Cookie: a=1',
    'Set-Cookie: b=2',
    'Constructor: x',
  ];
  const site = await serve(t, {
    '/': raw(head(...fields, 'X-Robots-Tag: a', 'X-Robots-Tag: b', 'Content-Type: TEXT/CSS; x="a,b/c"')),
    '/hints': raw(`HTTP/1.1 103 Early Hints\r\nLocation: /x\r\n\r\n${head()}page`),
    '/large': raw(head(`X-Filler: ${'x'.repeat(64_000)}`)),
    '/huge': raw(head(`X-Filler: ${'x'.repeat(66_000)}`)),
  });
  const fetch = fetching(t, { headers: 'all' });
  t.has(await fetch(site.url), {
    mime: 'text/css',
    headers: { location: '/voil%C3%A0', 'x-robots-tag': 'a\nb', constructor: 'x' },
    setCookies: ['a=1', 'b=2'],
  });
  t.strictSame((await fetch(`${site.url}hints`)).headers, { 'content-type': 'text/html' });
  t.match(await fetch(`${site.url}large`), { status: 200 });
  t.match(await fetch(`${site.url}huge`), { cause: 'size', reason: /64 KiB of headers/, retryable: false });
});

t.test('reads sloppy responses as a browser does, and soon stops asking such a server twice', async (t) => {
  const responses = [
    'HTTP/1.1 200 OK\nContent-Type: text/html\n\nhi',
    `HTTP/1.1 100 Continue\r\n\r\n${head()}hi`,
    `${head('X: 1', ' folded')}hi`,
    `${head('X: a\x01b')}hi`,
    `${head('Content-Length: 2', 'Transfer-Encoding: chunked')}2\r\nhi\r\n0\r\n\r\n`,
  ];
  const site = await serve(t, (target) => raw(responses[target.slice(1)]));
  for (const index of responses.keys()) t.equal(textOf(await fetching(t)(site.url + index)), 'hi');
  site.log.length = 0;
  const fetch = fetching(t);
  for (const index of responses.keys()) await fetch(site.url + index);
  t.strictSame(site.requested(), ['/0', '/0', '/1', '/1', '/2', '/3', '/4']);
});

t.test('reads what Chromium reads of a misshapen head or chunk, and refuses what it refuses', async (t) => {
  const chunks = (size, ...fields) =>
    `${head('Transfer-Encoding: chunked', ...fields)}1\r\nh\r\n${size}\r\ni\r\n0\r\n\r\n`;
  const readable = [
    `${head('Content-Length: 2', 'Content-Length: 2')}hi`,
    `${head('Content-Length: 2, 2')}hi`,
    `${head('Content-Length: unknown')}hi`,
    `${head('Content-Length: -1')}hi`,
    `${head('Content-Length : 2')}hi and more`,
    `${head('Bad Name: 1', 'Content-Length: 2')}hi`,
    `${head('no colon', ': no name', 'Caf\xe9: 1')}hi`,
    `${head('Transfer-Encoding: identity', 'Content-Length: 2')}hi`,
    `\r\n${head('no colon').replace('HTTP/1.1 200', 'http/1.1  200')}hi`,
    `${head().replace('HTTP/1.1', 'HTTP/2')}hi`,
    chunks('1 '),
    chunks('1', 'Transfer-Encoding: chunked', 'no colon'),
  ];
  const refused = [
    `${head('Content-Length: 2', 'Content-Length: 3')}hi!`,
    chunks('x'),
    chunks('-1'),
    chunks('1 ').slice(0, -7),
  ];
  const empty = ['', 'no colon\r\n'].map((line) => `HTTP/1.1 204 No Content\r\n${line}Content-Length: 5\r\n\r\n`);
  const cut = `${head('no colon', 'Content-Length: 100')}hi`;
  const site = await serve(t, (target) => raw(Buffer.from(target.slice(1), 'hex').toString('latin1')));
  const fetch = (response) => fetching(t)(site.url + Buffer.from(response, 'latin1').toString('hex'));
  for (const response of readable) t.equal(textOf(await fetch(response)), 'hi', JSON.stringify(response));
  for (const response of refused) t.hasStrict(await fetch(response), { cause: 'protocol' }, JSON.stringify(response));
  for (const response of empty) t.hasStrict(await fetch(response), { status: 204, size: 0 });
  t.hasStrict(await fetch(cut), { cause: 'connection', retryable: true });
});

t.test('a sloppy response reads the same however it is split, on a connection that stays open', async (t) => {
  const response = `HTTP/1.1 100 Continue\r\n\r\n${head('no colon', 'X: a', '\tb', 'Content-Length: 6')}h\r\n\r\ni`;
  const { below } = seeded(14);
  const site = await serve(t, () => async ({ socket }) => {
    for (const left = [...response]; left.length > 0; await sleep(1))
      socket.write(left.splice(0, 1 + below(30)).join(''));
  });
  const fetch = fetching(t, { headers: 'all' });
  const results = await Promise.all(Array.from({ length: 24 }, () => fetch(site.url)));
  t.strictSame(new Set(results.map((result) => `${result.headers?.x} ${textOf(result)}`)), new Set(['a b h\r\n\r\ni']));
});

t.test('a 206 that was not asked for counts only if it is whole', async (t) => {
  const part = (range, more) => answer(206, { 'content-type': 'text/html', 'content-range': range, ...more }, 'hello');
  const site = await serve(t, {
    '/whole': part('bytes 0-4/5'),
    '/start': part('bytes 0-4/9'),
    '/end': part('bytes 4-8/9'),
    '/open': part('bytes 0-4/*'),
    '/short': part('bytes 0-8/9'),
    '/sized': part('bytes 0-8/9', { 'content-length': 5 }),
    '/bare': answer(206, {}, 'hello'),
  });
  const fetch = fetching(t, { bodiesDir: folder(t) });
  for (const path of ['start', 'end', 'open', 'short', 'sized', 'bare']) {
    t.match(await fetch(site.url + path), { cause: 'protocol', reason: /HTTP 206/ }, path);
  }
  t.strictSame([...readdirSync(fetch.bodiesDir), ...readdirSync(fetch.tempDir)], []);
  t.equal(textOf(await fetch(`${site.url}whole`)), 'hello');
  t.equal(textOf(await fetch(`${site.url}start`, { headers: { Range: 'bytes=0-4' } })), 'hello');
  t.hasStrict(await fetch(`${site.url}start`, { read: 'none' }), { status: 206 }, 'the link works');
});

t.test('counts a body of unannounced length that nothing reads, up to the download limit', async (t) => {
  const site = await serve(t, {
    '/video': chunked('video/mp4', Buffer.alloc(5 * MIB)),
    '/page': chunked('text/html', Buffer.alloc(100_000)),
  });
  t.hasStrict(await fetching(t)(`${site.url}video`), { status: 200, size: 5 * MIB });
  t.hasStrict(await fetching(t)(`${site.url}page`, { read: 'none' }), { status: 200, size: 100_000 });
  const limited = fetching(t, { site: { maxDownloadBytes: 2 * MIB } });
  t.hasStrict(await limited(`${site.url}video`), { status: 200, size: null });
});

t.test('sends the Referer that a browser would, unless one is configured', async (t) => {
  const site = await serve(t, { '/': 'hello' });
  const sent = async (referrer, profile) => {
    await fetching(t, { site: profile })(site.url, { referrer });
    return site.log.at(-1).headers.referer;
  };
  t.equal(await sent(`${site.url}a?b`), `${site.url}a?b`);
  t.equal(await sent(`${site.url}${'a'.repeat(5000)}`), site.url);
  t.equal(await sent('http://other.test/a?b'), 'http://other.test/');
  for (const none of [null, 'https://other.test/', 'http://local.invalid/a']) t.equal(await sent(none), undefined);
  t.equal(await sent(site.url, { secretHeaders: { referer: 'http://mine.test/' } }), 'http://mine.test/');
});

t.test('sends a request again when its kept connection turns out to be closed', async (t) => {
  const used = new Set();
  const site = await serve(t, () => (request, response) => {
    if (used.has(request.socket)) request.socket.destroy();
    else response.end();
    used.add(request.socket);
  });
  const fetch = fetching(t);
  for (let count = 0; count < 3; count++) t.match(await fetch(site.url), { status: 200 });
  t.equal(site.log.length, 4, 'the second is sent twice, and the third has a new connection');
});

t.test('sends a POST with its body and its own headers, and never twice', async (t) => {
  const site = await serve(t, {
    '/echo': async (request, response) => {
      const { accept, 'content-type': type } = request.headers;
      sized('text/html', `${request.method} ${accept} ${type} ${await text(request)}`)(request, response);
    },
    '/sloppy': raw('HTTP/1.1 200 OK\nContent-Type: text/html\n\nhello'),
    '/closed': (request) => request.socket.destroy(),
  });
  const fetch = fetching(t);
  const headers = { accept: 'application/json', 'Content-Type': 'text/plain' };
  const post = (path) => fetch(site.url + path, { method: 'POST', body: 'café', headers });
  t.equal(textOf(await post('echo')), 'POST application/json text/plain café');
  t.hasStrict(await post('closed'), { cause: 'connection' });
  t.hasStrict(await post('sloppy'), { cause: 'protocol' });
  t.strictSame(site.requested(), ['/closed', '/echo', '/sloppy']);
});

t.test('knows an untyped page by its first bytes', async (t) => {
  const page = `\n <!DOCTYPE html>${'<p>text'.repeat(1000)}`;
  const site = await serve(t, {
    '/long': chunked(null, page),
    '/packed': answer(200, { 'content-encoding': 'gzip' }, gzipSync(page)),
    '/binary': chunked(null, Buffer.alloc(5000)),
    '/empty': answer(204),
  });
  const fetch = fetching(t);
  t.equal(textOf(await fetch(`${site.url}long`)), page);
  t.equal((await fetch(`${site.url}packed`)).mime, 'text/html');
  t.has(await fetch(`${site.url}binary`), { mime: null, size: 5000, checksum: crc32(Buffer.alloc(5000)) });
  t.has(await fetch(`${site.url}empty`), { status: 204, size: 0 });
});

t.test('names each fault, and says whether trying again may help', async (t) => {
  const site = await serve(t, {
    '/garbage': raw('\x00\x01 this is not HTTP\r\n\r\n'),
    '/short': raw(`${head('Content-Length: 100')}abc`),
    '/unfinished': raw(`${head('Transfer-Encoding: chunked')}5\r\nab`),
    '/reset': (request) => request.socket.resetAndDestroy(),
    '/short-404': raw('HTTP/1.1 404 Not Found\r\nContent-Length: 100\r\n\r\nabc'),
  });
  const fetch = fetching(t);
  t.match(await fetch(`${site.url}garbage`), { cause: 'protocol', retryable: false });
  for (const path of ['short', 'unfinished', 'reset']) {
    t.match(await fetch(site.url + path), { cause: 'connection', retryable: true }, path);
  }
  t.match(await fetch(`${site.url}short-404`), { status: 404 });
  site.close();
  t.match(await fetch(site.url), { cause: 'refused', retryable: true });
  const failing = (code) => () => Promise.reject(Object.assign(new Error(), { code, syscall: 'getaddrinfo' }));
  t.match(await fetching(t, { lookup: failing('ENOTFOUND') })('http://a.test/'), { cause: 'dns', retryable: false });
  t.match(await fetching(t, { lookup: failing('EAI_AGAIN') })('http://a.test/'), { cause: 'dns', retryable: true });
});

t.test('gives up on silence and at the deadline, but not on steady progress', async (t) => {
  const site = await serve(t, {
    '/silent': () => {},
    '/stalls': drip('x', 60_000),
    '/drips': drip('x', 20),
    '/steady': drip('x', 20, 40),
    '/slow-404': drip('x', 20, 1000, 404),
  });
  const fetch = fetching(t, { site: { timeout: 500 } });
  const idle = { cause: 'timeout', reason: /500 ms \(site.timeout\)/, retryable: true };
  t.match(
    await Promise.all([
      ...['silent', 'stalls', 'steady', 'slow-404'].map((path) => fetch(site.url + path)),
      fetching(t, { site: { timeout: 500 }, lookup: () => new Promise(() => {}) })('http://a.test/'),
      fetching(t, { site: { deadline: 300 } })(`${site.url}drips`),
    ]),
    [idle, idle, { size: 40 }, { status: 404 }, idle, { cause: 'timeout', reason: /300 ms \(site.deadline\)/ }],
  );
});

t.test('the default deadline cuts a trickle, even after a fast start, and never a steady download', (t) => {
  const secondsSurvived = (bytesAt) => {
    let [now, timer, expired] = [0, undefined, false];
    const fakes = [
      t.capture(performance, 'now', () => now),
      t.capture(globalThis, 'setImmediate', (check) => check()),
      t.capture(globalThis, 'setTimeout', (check, ms) => (timer = { check, at: now + ms })),
    ];
    const watchdog = new Watchdog({ timeout: 30_000, deadline: null }, () => (expired = true));
    while (!expired && now < 1_000_000) {
      now += 1000;
      watchdog.received(bytesAt(now));
      if (timer.at <= now) timer.check();
    }
    for (const fake of fakes) fake.restore();
    return now / 1000;
  };
  t.strictSame([() => 4000, () => 10, (now) => (now <= 10_000 ? 1e8 : 10)].map(secondsSurvived), [1000, 61, 71]);
  t.end();
});

t.test('hands over a small page in shared memory, and a large one as a file', async (t) => {
  const large = '0123456789'.repeat(300_000);
  const site = await serve(t, {
    '/': sized('text/html', 'hi'),
    '/a': sized('text/html', large),
    '/b': chunked('text/html', large),
  });
  const fetch = fetching(t);
  t.equal((await fetch(site.url)).payload.length, 2);
  for (const path of ['a', 'b']) {
    const result = await fetch(site.url + path);
    t.equal(result.payload.temporary, true);
    t.ok(textOf(result) === large);
  }
  t.strictSame(readdirSync(fetch.tempDir), []);
});

t.test('stops reading at each size limit, and leaves no file behind', async (t) => {
  const body = Buffer.alloc(4 * MIB, 'x');
  const site = await serve(t, {
    '/sized': sized('text/html', body),
    '/chunked': chunked('text/html', body),
    '/video': sized('video/mp4', body),
  });
  const fetch = fetching(t, { site: { maxParseBytes: 3 * MIB } });
  t.has(await fetch(`${site.url}sized`), { tooLargeToParse: true, size: 4 * MIB, payload: undefined });
  t.has(await fetch(`${site.url}chunked`), { tooLargeToParse: true, size: 4 * MIB, payload: undefined });
  t.has(await fetch(`${site.url}video`), { status: 200, size: 4 * MIB, checksum: undefined });
  t.equal((await fetch(`${site.url}video`, { read: 'robots' })).payload.length, (512 << 10) + 1);
  const keeping = fetching(t, { bodiesDir: folder(t), tempDir: fetch.tempDir, site: { maxDownloadBytes: 3 * MIB } });
  for (const path of ['sized', 'chunked', 'video']) {
    t.match(await keeping(site.url + path), { cause: 'size', reason: /site.download.max/ });
  }
  t.strictSame([...readdirSync(fetch.tempDir), ...readdirSync(keeping.bodiesDir)], []);
});

t.test('keeps bodies as sent, without secrets, and a changed one beside the last', async (t) => {
  const packed = gzipSync('hello');
  const site = await serve(t, {
    '/': typed('text/html', packed, { 'Content-Encoding': 'gzip' }),
    '/gone': answer(404, {}, 'not here'),
    '/large': chunked('text/html', Buffer.alloc(3 * MIB)),
  });
  const profile = { secretHeaders: { Authorization: 'secret' }, maxParseBytes: MIB };
  const fetch = fetching(t, { bodiesDir: folder(t), site: profile });
  const fileOf = ({ kept }) => readFileSync(join(fetch.bodiesDir, kept.file));
  const first = await fetch(site.url, { cookie: 'a=secret' });
  t.strictSame(first.kept.responseHeaders[1], ['Content-Encoding', 'gzip']);
  t.notMatch(JSON.stringify(first.kept), 'secret');
  site.routes['/'] = 'changed';
  t.equal(String(fileOf(await fetch(site.url))), 'changed');
  t.strictSame(fileOf(first), packed);
  t.equal(String(fileOf(await fetch(`${site.url}gone`))), 'not here');
  const large = await fetch(`${site.url}large`);
  t.strictSame([large.tooLargeToParse, large.payload, fileOf(large).length], [true, undefined, 3 * MIB]);
  const unwritable = fetching(t, { bodiesDir: folder(t), tempDir: join(folder(t), 'missing') });
  t.match(await unwritable(site.url), { cause: 'disk' });
});

t.test('a head that comes in pieces is not spoilt by what other connections read meanwhile', async (t) => {
  const pieces = [
    'HTTP/1.1 200 OK\r\nETag: "first"\r\nContent-Ty',
    'pe: text/html\r\nContent-Length: 4\r\n\r\nab',
    'cd',
  ];
  const other = 'x'.repeat(5000);
  const site = await serve(t, {
    '/other': sized('text/html', other),
    '/pieces': async ({ socket }) => {
      for (const piece of pieces) {
        t.ok(textOf(await fetch(`${site.url}other`)) === other);
        await new Promise((resolve) => socket.write(piece, resolve));
      }
    },
  });
  const fetch = fetching(t);
  const result = await fetch(`${site.url}pieces`);
  t.strictSame([result.headers.etag, result.mime, textOf(result)], ['"first"', 'text/html', 'abcd']);
});
