// format-1 is the output folder of two runs over storedSite.js: a whole one, and a refresh that was stopped while /a
// still waited. It must never be made anew: every later release has to open it as it is.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import Sqlite from 'better-sqlite3';
import t from 'tap';
import { exported, jspider } from '../../support/cli.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { folder, serve } from '../../support/site.js';
import { ADDRESS, PLUGIN, routes } from './storedSite.js';

const ORIGIN = `http://${ADDRESS.address}:${ADDRESS.port}`;
const path = (url) => url.replace(ORIGIN, '');

function storedCrawl(t) {
  const outDir = folder(t);
  cpSync(new URL('./format-1', import.meta.url), outDir, { recursive: true });
  return outDir;
}

await t.test('a crawl of format 1 is read whole', async (t) => {
  const out = storedCrawl(t);
  const [resources, links, titles, runs] = await Promise.all(
    ['resources', 'links', 'titles', 'runs'].map((what) => exported(what, out)),
  );
  t.strictSame(
    resources.map(({ url, state, status, depth, change }) => [path(url), state, status, depth, change]),
    [
      ['/', 'PARSED', 200, 0, 'same'],
      ['/a', 'DISCOVERED', null, 1, null],
      ['/moved', 'FETCHED', 302, 1, 'same'],
      ['/lost', 'FETCH_ERROR', 404, 1, null],
      ['/closed', 'FETCH_FORBIDDEN', null, 1, null],
      ['mailto:shop@example.org', 'FETCH_IGNORED', null, 1, null],
      ['/b', 'PARSED', 200, 1, 'same'],
    ],
  );
  t.strictSame(
    links.map(({ from, to, kind }) => `${path(from)} ${kind} ${path(to)}`),
    [
      '/ link /a',
      '/ link /moved',
      '/ link /lost',
      '/ link /closed',
      '/ link mailto:shop@example.org',
      '/a link /b',
      '/moved redirect /b',
    ],
  );
  t.strictSame([titles.map(({ title }) => title), runs], [['home', 'a', 'b'], [{ run: 1 }]]);
  t.match(await jspider(['why', '/closed', '--out', out]), { code: 0, stdout: /Disallow: \/closed/ });
  t.hasStrict(await jspider(['report', '--out', out]), { code: 0 });
});

await t.test('it is carried on, with its cookies, bodies, files and previous run', async (t) => {
  const [site, outDir] = [await serve(t, routes(), ADDRESS), storedCrawl(t)];
  const kept = { previous: 0 };
  const listen = (events, { crawl }) =>
    events.on('SpideringStopped', async () => {
      kept.body = String(await buffer((await crawl.body(`${ORIGIN}/b`)).stream('decoded')));
      for await (const { stale } of crawl.previous.resources()) if (!stale) kept.previous++;
    });
  const result = await crawl(t, site.url, { outDir, plugins: [pluginFile(t, PLUGIN)], listen });
  t.hasStrict(result, {
    outcome: 'completed',
    known: 7,
    changes: { new: 0, changed: 0, same: 4, gone: 0 },
  });
  t.strictSame(result.errors, []);
  t.strictSame(site.requested(), ['/a']);
  t.hasStrict(site.log.at(-1).headers, { cookie: 'visitor=1', 'if-none-match': undefined });
  t.strictSame(kept, { previous: 7, body: '<title>b</title>' });
  t.equal(readFileSync(join(outDir, 'run.txt'), 'utf8'), '2');
  const readInRefresh = async () => {
    site.log.length = 0;
    const { changes } = await crawl(t, site.url, { outDir, plugins: [pluginFile(t, PLUGIN)] });
    t.strictSame(changes, { new: 0, changed: 0, same: 4, gone: 0 });
    const pages = site.log.filter(({ target }) => ['/', '/a', '/b'].includes(target));
    return pages.flatMap(({ target, headers }) => (headers['if-none-match'] ? [] : target));
  };
  t.strictSame([await readInRefresh(), await readInRefresh()], [['/', '/b'], []], 'the older pages are read once more');
  await crawl(t, site.url, { outDir, fresh: true });
  t.notOk(existsSync(join(outDir, 'run.txt')));
});

await t.test('a store from a newer release is refused, and left as it is', async (t) => {
  const out = storedCrawl(t);
  const file = join(out, 'crawl.sqlite');
  new Sqlite(file).exec('PRAGMA user_version = 3').close();
  const before = readFileSync(file);
  for (const args of [['export', 'resources'], [`${ORIGIN}/`], [`${ORIGIN}/`, '--fresh']]) {
    t.match(await jspider([...args, '--out', out]), { code: 2, stderr: /format 3, from a newer jspider/ });
  }
  t.ok(before.equals(readFileSync(file)));
});
