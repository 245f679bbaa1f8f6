import { execFile } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import t from 'tap';
import { crawl, tree } from '../support/crawl.js';
import { folder, serve } from '../support/site.js';

const BIN = fileURLToPath(new URL('../../bin/jspider.js', import.meta.url));
/** Root may write anywhere, unless it gives up that right. */
const AS_A_USER = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : [];

/** Resolves to what the command printed, and to what it left in the temporary folder. */
async function inReadOnly(t, out, args) {
  const TMPDIR = folder(t);
  const names = readdirSync(out);
  for (const name of names.filter((name) => name.startsWith('crawl.sqlite'))) chmodSync(join(out, name), 0o400);
  chmodSync(out, 0o500);
  const command = ['NODE_OPTIONS=', `TMPDIR=${TMPDIR}`, ...AS_A_USER, process.execPath, BIN, ...args, '--out', out];
  const { stdout } = await promisify(execFile)('env', command).finally(() => chmodSync(out, 0o700));
  t.strictSame(readdirSync(out), names);
  return { lines: stdout.trimEnd().split('\n'), left: readdirSync(TMPDIR) };
}

await t.test('a read-only folder is read whole, with what its log holds', async (t) => {
  const site = await serve(t, tree(30));
  const [finished, killed, unindexed] = [folder(t), folder(t), folder(t)];
  // While the store is open, its folder is as a kill would leave it.
  const listen = (events) =>
    events.on('SpideringStopped', () => {
      for (const copy of [killed, unindexed]) cpSync(finished, copy, { recursive: true });
    });
  await crawl(t, site.url, { outDir: finished, listen });
  rmSync(join(unindexed, 'crawl.sqlite-shm'));
  t.notMatch(readFileSync(join(killed, 'crawl.sqlite'), 'latin1'), '/p29', 'the rows are only in the log');
  for (const out of [finished, killed, unindexed]) {
    const { lines, left } = await inReadOnly(t, out, ['export', 'resources']);
    t.strictSame([lines.filter((line) => JSON.parse(line).state === 'PARSED').length, left], [30, []]);
  }
  t.equal((await inReadOnly(t, finished, ['why', '/p29'])).lines[0], `${site.url}p29`);
  const [report] = (await inReadOnly(t, finished, ['report'])).lines;
  t.match(readFileSync(report, 'utf8'), site.url);
});

await t.test('so is one that an earlier release wrote', async (t) => {
  const store = readFileSync(new URL('../e2e/release/stored/1.1.0/finished.sqlite.gz', import.meta.url));
  const { lines, left } = await inReadOnly(t, folder(t, { 'crawl.sqlite': gunzipSync(store) }), ['export', 'titles']);
  t.strictSame([lines.length, left], [11, []]);
});
