import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import t from 'tap';
import { WARCParser } from 'warcio';
import { clearer } from '../../../build/plugins/warc/exchanges.js';
import { jspider, launch } from '../../support/cli.js';
import { crawl, tree } from '../../support/crawl.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';

const archivesIn = (outDir) =>
  readdirSync(outDir)
    .filter((name) => name.endsWith('.warc.gz'))
    .map((name) => join(outDir, name));

async function recordsIn(file) {
  const records = [];
  for await (const record of new WARCParser([new Uint8Array(readFileSync(file))])) {
    const payload = Buffer.from(await record.readFully(false));
    records.push({ record, payload, type: record.warcType, url: record.warcTargetURI });
  }
  return records;
}

function sha1Of(label) {
  const digits = [...label.replace('sha1:', '')].map((letter) =>
    BigInt('ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter)),
  );
  return digits
    .reduce((sum, digit) => sum * 32n + digit)
    .toString(16)
    .padStart(40, '0');
}

t.test('another reader gets back what was sent, without credentials', async (t) => {
  const large = randomBytes(3_000_000);
  const packed = gzipSync('<p>packed');
  const site = await serve(t, {
    '/': typed('text/html', links('/packed?a=1', '/large', '/moved', '/missing'), { 'set-cookie': 'id=SECRET' }),
    '/packed?a=1': typed('text/html', packed, { 'content-encoding': 'gzip' }),
    '/large': typed('application/octet-stream', large),
    '/moved': redirect('/'),
  });
  const outDir = folder(t);
  const overrides = { 'site.auth.user': 'me', 'site.auth.password': 'SECRET', 'site.header.X-Key': 'SECRET' };
  const options = { outDir, overrides, plugins: ['warc'] };
  t.strictSame((await crawl(t, site.url, options)).errors, []);
  t.match(site.log.at(-1).headers, { cookie: /SECRET/, 'x-key': 'SECRET', authorization: /Basic/ });

  const [file] = archivesIn(outDir);
  const plain = gunzipSync(readFileSync(file)).toString('latin1');
  t.match(plain, /^WARC\/1\.1\r\nWARC-Type: warcinfo\r\n/);
  t.notMatch(plain, /SECRET|authorization|transfer-encoding/i);
  const heads = [...plain.matchAll(/WARC-Block-Digest: (\S+)\r\n(?:.+\r\n)*?Content-Length: (\d+)\r\n\r\n/g)];
  t.equal(heads.length, 11);
  for (const { 0: head, 1: label, 2: length, index } of heads) {
    const block = plain.slice(index + head.length).slice(0, Number(length));
    t.equal(sha1Of(label), createHash('sha1').update(block, 'latin1').digest('hex'));
  }
  const records = await recordsIn(file);
  const responses = records.filter(({ type }) => type === 'response');
  const byPath = Object.fromEntries(responses.map((one) => [one.url.replace(site.origin, ''), one]));
  const statuses = Object.fromEntries(
    Object.entries(byPath).map(([path, { record }]) => [path, record.httpHeaders.statusCode]),
  );
  t.strictSame(statuses, { '/': 200, '/packed?a=1': 200, '/large': 200, '/moved': 302, '/missing': 404 });
  t.ok(byPath['/large'].payload.equals(large));
  t.ok(byPath['/packed?a=1'].payload.equals(packed));
  for (const { record, payload, url } of responses) {
    t.equal(sha1Of(record.warcPayloadDigest), createHash('sha1').update(payload).digest('hex'));
    const request = records.find((one) => one.type === 'request' && one.url === url).record;
    t.equal(request.warcHeader('WARC-Concurrent-To'), record.warcHeader('WARC-Record-ID'));
    t.equal(request.httpHeaders.headers.get('host'), new URL(url).host);
    t.equal(request.httpHeaders.statusline, `GET ${url.replace(site.origin, '')} HTTP/1.1`);
  }

  await crawl(t, site.url, options);
  await crawl(t, site.url, { ...options, fresh: true });
  const counts = await Promise.all(archivesIn(outDir).map(async (one) => (await recordsIn(one)).length));
  t.strictSame(counts, [11, 11, 11], 'a refresh and a fresh start each add a file');
});

t.test('every storage plugin is whole and free of duplicates after a kill', async (t) => {
  const PAGES = 150;
  const pages = tree(PAGES);
  let victim;
  const site = await serve(t, (target) => {
    if (target !== '/p140' || victim.killed) return pages(target);
    return () => victim.kill('SIGKILL');
  });
  const outDir = folder(t);
  const args = [site.url, 'scrape', '--out', outDir, '-D', 'plugin.scraper.field.title.select=title'];
  args.push('--plugin', 'jsonl', '--plugin', 'warc');
  const first = launch(args);
  victim = first.child;
  t.equal((await first.ended).signal, 'SIGKILL');
  t.equal((await jspider(args)).code, 0);

  const lines = (name) => readFileSync(join(outDir, name), 'utf8').trim().split(/\r?\n/);
  const urls = Array.from({ length: PAGES }, (_, page) => site.url + (page === 0 ? '' : `p${page}`)).sort();
  t.strictSame(
    lines('items.jsonl')
      .map((line) => JSON.parse(line)._url)
      .sort(),
    urls,
  );
  t.strictSame(
    lines('items.csv')
      .slice(1)
      .map((line) => line.split(',')[1])
      .sort(),
    urls,
  );
  const [file, ...others] = archivesIn(outDir);
  t.strictSame(others, []);
  t.strictSame(
    (await recordsIn(file))
      .filter(({ type }) => type === 'response')
      .map(({ url }) => url)
      .sort(),
    urls,
  );
});

t.test('a record has the length of its body, and the target that was asked for', async (t) => {
  const site = await serve(t, {
    '/': links('/chunks?'),
    '/chunks?': ({ socket }) =>
      socket.end(
        'HTTP/1.1 200 OK\r\nContent-Length: 99\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n',
      ),
  });
  const { outDir } = await crawl(t, site.url, { plugins: ['warc'] });
  const plain = gunzipSync(readFileSync(archivesIn(outDir)[0])).toString('latin1');
  t.match(plain, 'HTTP/1.1 200 OK\r\n\r\nabc\r\n\r\n');
  t.match(plain, 'GET /chunks? HTTP/1.1\r\n');

  const responseHeaders = [
    ['Content-Length', '99'],
    ['Transfer-Encoding', 'chunked'],
  ];
  const file = join(folder(t, { body: 'abc' }), 'body');
  const body = { status: 200, statusText: 'OK', fetchedAt: 0, requestHeaders: [], responseHeaders, file };
  const clear = await clearer({ redactor: async () => undefined });
  t.strictSame((await clear({ url: site.url, method: 'GET', body })).responseHeaders, [['Content-Length', '3']]);
});
