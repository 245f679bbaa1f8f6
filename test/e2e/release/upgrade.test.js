import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Sqlite from 'better-sqlite3';
import t from 'tap';
import { codeHashes } from '../../../build/src/config/components/codeHashes.js';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, serve, typed } from '../../support/site.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

await t.test('the hashes follow every module that makes a result, wherever the code lies', async (t) => {
  const copy = folder(t, { 'build/bundle/hashes.json': '' });

  for (const name of ['src', 'plugins', 'package.json', 'package-lock.json', 'bin/build', 'build/wasm'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  let before = codeHashes();
  const changedBy = (...files) => {
    for (const file of files) appendFileSync(join(copy, file), '\n');
    execFileSync(
      process.execPath,
      ['-e', "import('./bin/build/hashCode.js').then((build) => build.writeCodeHashes())"],
      {
        cwd: copy,
      },
    );
    const now = JSON.parse(readFileSync(join(copy, 'build/bundle/hashes.json'), 'utf8'));
    const plugins = Object.keys(now.plugins).filter((name) => now.plugins[name] !== before.plugins[name]);
    const changed = now.engine === before.engine ? plugins : ['engine', ...plugins];
    before = now;
    return changed;
  };
  t.strictSame(changedBy('src/app/cli/help.ts'), []);
  t.strictSame(changedBy('plugins/scraper/FieldReader.ts', 'plugins/checking/LinkJudge.ts'), [
    'audit',
    'linkcheck',
    'scraper',
  ]);
  t.strictSame(changedBy('src/html/markdown/escape.ts'), ['engine']);
  t.strictSame(changedBy('build/wasm/links.wasm'), ['engine']);
});

/** Makes a store look as if other code had written it. */
function age(outDir) {
  const store = new Sqlite(join(outDir, 'crawl.sqlite'));
  store.exec(`
    UPDATE resources SET notes = json_replace(notes, '$.copy.reading', 1);
    UPDATE named_values SET value = json_replace(value, '$.fingerprints.release', 'x', '$.fingerprints.reading', 'x')
      WHERE value LIKE '%"fingerprints"%';
    UPDATE results SET lines = replace(lines, '"fingerprint":"', '"fingerprint":"x')`);
  store.close();
}

await t.test("another release's run is carried on, and then its pages and its index are made again", async (t) => {
  const stop = new AbortController();
  const page = (html) => (request, response) =>
    (request.headers['if-none-match'] ? answer(304) : typed('text/html', html, { etag: '"1"' }))(request, response);
  const site = await serve(t, { '/': page(`<p>Home</p>${links('a')}`), '/a': () => stop.abort() });
  const options = { config: 'markdown', outDir: folder(t), overrides: { 'site.refresh.after': 3_600_000 } };
  await crawl(t, site.url, { ...options, signal: stop.signal });
  site.routes['/a'] = page('<p>Apples</p>');
  const run = async () => {
    site.log.length = 0;
    const { logged, changes } = await crawl(t, site.url, options);
    const read = site.log.filter(({ target, headers }) => /^\/a?$/.test(target) && !headers['if-none-match']);
    return [read.map(({ target }) => target), changes?.same ?? 0, !/index: \d pages, unchanged/.test(logged.join())];
  };
  age(options.outDir);
  t.strictSame(await run(), [['/a'], 0, true], 'carried on');
  t.strictSame(await run(), [['/'], 2, false], 'the older page');
  t.strictSame(await run(), [[], 2, false]);
  age(options.outDir);
  t.strictSame(await run(), [['/', '/a'], 2, true], 'a finished run');
});
