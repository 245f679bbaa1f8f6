import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import t from 'tap';
import { decodeBody, decodeStream } from '../../build/src/model/body/contentCoding.js';
import { matchesType, mimeOf } from '../../build/src/model/body/mediaTypes.js';

const TEXT = Buffer.from('some text, '.repeat(500));
const COMMENT = Buffer.from('\n<!-- served from the cache -->'.repeat(50));
const byteByByte = (bytes) => Readable.from([...bytes].map((byte) => Buffer.of(byte)));

t.test('decodes each coding, whole and as a stream', async (t) => {
  const cases = [
    ['gzip', gzipSync(TEXT)],
    [' X-GZIP ', gzipSync(TEXT).subarray(0, -8)],
    ['deflate', deflateSync(TEXT)],
    ['deflate', deflateRawSync(TEXT)],
    ['br', brotliCompressSync(TEXT)],
    ['deflate, identity, br,gzip', gzipSync(brotliCompressSync(deflateSync(TEXT)))],
    ['utf-8', TEXT],
    ['gzip', Buffer.concat([gzipSync(TEXT), COMMENT])],
    ['gzip', Buffer.concat([gzipSync(TEXT.subarray(0, 9)), gzipSync(TEXT.subarray(9)), COMMENT])],
    ['gzip', Buffer.concat([gzipSync(TEXT), Buffer.from('\n')])],
    ['deflate', Buffer.concat([deflateSync(TEXT), COMMENT])],
    ['deflate', Buffer.concat([deflateRawSync(TEXT), COMMENT])],
    ['br', Buffer.concat([brotliCompressSync(TEXT), COMMENT])],
    ['gzip', deflateSync(TEXT)],
    ['deflate', gzipSync(TEXT)],
    ...['gzip', 'deflate', 'br'].map((coding) => [coding, TEXT]),
  ];
  for (const [coding, sent] of cases) {
    t.ok(decodeBody(sent, coding, TEXT.length).equals(TEXT), coding);
    t.ok((await buffer(decodeStream(byteByByte(sent), coding))).equals(TEXT), coding);
    t.ok((await buffer(decodeStream(Readable.from([sent]), coding))).equals(TEXT), coding);
    t.equal((await buffer(decodeStream(byteByByte([]), coding))).length, 0);
  }
});

t.test('refuses what is corrupt, unknown or too large', async (t) => {
  const noise = Buffer.alloc(100, '\xff\x01', 'latin1');
  const wrongChecksum = gzipSync(TEXT);
  wrongChecksum[wrongChecksum.length - 8] ^= 1;
  for (const [coding, sent] of [
    ['gzip', noise],
    ['br', noise],
    ['gzip', wrongChecksum],
  ]) {
    t.throws(() => decodeBody(sent, coding, 1e6), new RegExp(`not valid ${coding}`));
    await t.rejects(buffer(decodeStream(Readable.from([sent]), coding)), new RegExp(`not valid ${coding}`));
  }
  t.throws(() => decodeBody(TEXT, 'zstd', 1e6), /zstd, which was not asked for/);
  t.throws(() => decodeBody(TEXT, 'gzip,'.repeat(5), 1e6), /more than 4/);
  t.throws(() => decodeBody(gzipSync(TEXT), 'gzip', TEXT.length - 1), /site.parse.max/);
  const bomb = Readable.from(Array(100).fill(gzipSync(Buffer.alloc(4 << 20))));
  await t.rejects(
    Readable.from(decodeStream(bomb, 'gzip')).forEach(() => {}),
    /compression bomb/,
  );
});

t.test('reads and matches media types', (t) => {
  const headers = ['Text/HTML ;charset=x', 'text/plain, text/html', 'text/html, */*', 'html', '', undefined];
  t.strictSame(headers.map(mimeOf), ['text/html', 'text/html', 'text/html', null, null, null]);
  const patterns = ['image/png', 'image/*', '*/*', 'image/pn', 'text/*'];
  t.strictSame(
    patterns.filter((type) => matchesType('image/png', [type])),
    patterns.slice(0, 3),
  );
  t.end();
});
