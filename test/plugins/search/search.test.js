import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import t from 'tap';
import { SearchIndex, search } from '../../../build/plugins/search/lookup.js';
import { plainText } from '../../../build/plugins/search/read/plainText.js';
import { parseQuery } from '../../../build/plugins/search/read/query.js';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { seeded } from '../../support/random.js';
import { folder, links, serve } from '../../support/site.js';

const page = (title, main) => `<title>${title}</title><main>${main}</main>`;
const routes = {
  '/paths': page(
    'Paths',
    `<h1>Paths</h1><p>Functions on names of files.</p>
    <dl><dt id="os.path.join">os.path.join(a, b)</dt><dd>Puts segments together.</dd></dl>
    <h2 id="links">Symbolic links</h2><p>They are followed, unless <code>--no-follow</code> is given.</p>`,
  ),
  '/recipes': page('Recipes', `<p>${'Call os.path.join here. '.repeat(5)} Symbolic links and compost come up too.</p>`),
  '/compost': page('Compost', '<p>Turn the heap weekly, beside the café. \u202eBackwards\u009b2J</p>'),
  '/ja': page('案内', '<h1 id="t">案内</h1><p>東京都の天気は明日から晴れるでしょう。</p>'),
  '/long': page('Long', `<p>${'filler '.repeat(5000)} needle ${'filler '.repeat(5000)}</p>`),
};
routes['/'] = page('Home', `<p>Welcome.</p><nav>${links(...Object.keys(routes))}</nav>`);
const site = await serve(t, routes);
const outDir = folder(t);
const index = join(outDir, 'search.sqlite');
const run = () => crawl(t, site.url, { config: 'markdown', outDir });
const found = (query) => search([outDir], query, 10).map(({ url }) => url.slice(site.origin.length));
await run();

await t.test('ranking', async (t) => {
  t.strictSame(search([outDir], 'os.path.join', 1), [
    {
      url: `${site.url}paths#os.path.join`,
      title: 'Paths',
      heading: 'os.path.join(a, b)',
      snippet: 'Puts segments together.',
    },
  ]);
  t.equal(found('join()')[0], '/paths#os.path.join');
  t.strictSame(found('what is a symbolic link?'), ['/paths#links', '/recipes'], 'a heading outweighs the text');
  t.strictSame(found('compost'), ['/compost', '/recipes'], 'and so does a title');
  t.strictSame(found('CAFE'), ['/compost']);
  t.match(search([outDir], '明日の天気', 10), [{ url: /ja#t$/, snippet: '東京都の天気は明日から晴れるでしょう。' }]);
  t.match(search([outDir], 'needle', 10)[0].snippet, /^…?[a-z ]*needle[a-z ]*…?$/);
  t.strictSame(found('filler'), ['/long'], 'a section comes once');
});

await t.test('any text is a query', async (t) => {
  for (const query of [
    '"heap',
    'heap AND',
    'NOT heap',
    'body:heap*',
    'NEAR(heap',
    "heap'; --",
    '^heap\0',
    '"turn the heap"',
  ]) {
    t.ok(found(query).includes('/compost'), JSON.stringify(query));
  }
  for (const query of ['', ' ', '"', '*', '\ud800', '\u0301', 'x'.repeat(1e6)]) t.strictSame(found(query), []);
  const { below, pick } = seeded(3);
  const pieces = [...'"\'*()^:-+{}\\._ \0東😀\u0301\udc00', 'OR', 'NEAR', 'heap', 'os'];
  for (let round = 0; round < 300; round++) found(Array.from({ length: below(12) }, () => pick(pieces)).join(''));
});

await t.test('Markdown is indexed as it reads', async (t) => {
  const markdown =
    '> - A **bold** [link](http://a.test/f(x)) to \\_\\_init\\_\\_, 2 * 3, `[a](b)`\n\n```js\n# x * [y]\n```\n| a |\n| - |';
  t.strictSame(plainText(markdown), 'A bold link to __init__, 2 * 3, [a](b) # x * [y] a');
  t.equal(plainText(markdown, markdown.indexOf('# x')), '# x * [y] a', 'from within code');
});

await t.test('the command', async (t) => {
  const ask = (...args) => jspider(['search', '--out', outDir, ...args]);
  const [json, plain, none, slip] = await Promise.all([
    ask('--no-follow', '--json', '--limit', '1'),
    ask('weekly', 'heap'),
    ask('', '--json'),
    ask('heap', '--limt', '3'),
  ]);
  t.strictSame(JSON.parse(json.stdout), search([outDir], 'no-follow', 1));
  t.match(plain, { code: 0, stdout: `Compost\n    ${site.url}compost\n    Turn the heap`, stderr: /^$/ });
  t.notMatch(plain.stdout, /[\u202e\u009b]/);
  t.has(none, { code: 0, stdout: '[]\n' });
  t.match(slip, { code: 2, stderr: /no option --limt/ });
});

await t.test('an index of another version is built anew by the first search', async (t) => {
  rmSync(index);
  new Sqlite(index).exec('CREATE TABLE stamp (digest TEXT); PRAGMA user_version = 1').close();
  const ask = () => jspider(['search', 'heap', '--out', outDir]);
  t.match(await ask(), { code: 0, stdout: /^Compost/, stderr: /^[^\n]*is built anew\.\n$/ });
  t.match(await ask(), { code: 0, stdout: /^Compost/, stderr: /^$/ });
  t.notMatch(readdirSync(outDir).join(), /jspider-search/);
});

await t.test('the index that is written during a crawl is the one that its end would write', async (t) => {
  const text = `<p>Prune the pear in March, and then tie its young shoots to the wall.</p>${links('/plum')}`;
  const orchard = await serve(t, {
    '/': page('Orchard', `<p>Fruit to prune.</p>${links('/pear/index.html', '/plum')}`),
    '/pear/index.html': page('Pear', text),
    '/plum': page('Plum', `<p>Prune the plum in summer.</p>${links('/pear/')}`),
    '/pear/': page('Pear', text),
  });
  const out = folder(t);
  const scores = async () => {
    const { logged } = await crawl(t, orchard.url, { config: 'markdown', outDir: out });
    t.match(logged.join(), 'Search index: 3 pages.');
    return SearchIndex.read(out, (opened) => opened.search(parseQuery('prune pear plum'), 10));
  };
  const early = await scores();
  const database = new Sqlite(join(out, 'search.sqlite'));
  t.equal(database.prepare('SELECT length(weights) / 4 FROM measures').pluck().get(), 4, 'a page was taken out');
  database.close();
  rmSync(join(out, 'search.sqlite'));
  t.strictSame(await scores(), early);
});

await t.test('a refresh writes the index only if a page has changed', async (t) => {
  const { ino, mtimeMs } = statSync(index);
  await run();
  t.has(statSync(index), { ino, mtimeMs });
  routes['/compost'] = page('Compost', '<p>Water the pile monthly, and keep it under a lid in the winter.</p>');
  delete routes['/ja'];
  t.ok((await run()).logged.includes('Search index: 5 pages.'));
  t.strictSame([found('heap'), found('pile'), found('天気')], [[], ['/compost'], []]);
});

await t.test('a kill during an update leaves the old index, and the next run makes the new', async (t) => {
  routes['/compost'] = page('Compost', '<p>Add worms in the spring, and keep it under a lid in the winter.</p>');
  const killer = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    const { renameSync } = fs;
    fs.renameSync = (from, to) => to.endsWith('search.sqlite') ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to);
    syncBuiltinESMExports();`;
  const env = { NODE_OPTIONS: `--import ${join(folder(t, { 'kill.mjs': killer }), 'kill.mjs')}` };
  t.has(await jspider([site.url, 'markdown', '--out', outDir], { env }), { signal: 'SIGKILL' });
  t.match(await jspider(['search', 'pile', '--out', outDir]), {
    code: 0,
    stdout: /compost/,
    stderr: /has not finished/,
  });
  await run();
  t.strictSame([found('pile'), found('worms'), existsSync(`${index}.draft`)], [[], ['/compost'], false]);
});

await t.test('a damaged index is named, and built anew', async (t) => {
  writeFileSync(index, readFileSync(index).fill(7, 4096));
  t.throws(() => found('worms'), /search.sqlite cannot be read.*Run the crawl again/);
  await run();
  t.strictSame(found('worms'), ['/compost']);
});
