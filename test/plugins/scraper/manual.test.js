import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { folder } from '../../support/site.js';

const DOCS = fileURLToPath(new URL('../../../docs', import.meta.url));
const cwd = folder(t);
symlinkSync(DOCS, join(cwd, 'docs'));

const read = (name) => readFileSync(join(cwd, name), 'utf8').replaceAll('\r\n', '\n');
const blocks = (page, language) =>
  [...read(`docs/${page}`).matchAll(/^```(\w*)\n(.*?)^```/gms)]
    .filter(([, name]) => name === language)
    .map(([, , text]) => text);
const run = (command) =>
  jspider([...command.matchAll(/'(.*?)'|\S+/g)].map(([word, quoted]) => quoted ?? word).slice(1), { cwd });
const [found, titles, catalogue, dryRun] = blocks('scraping.md', 'sh');
const stored = blocks('scraping.md', 'sh').at(-1);

t.jobs = 2;

t.test('ten lines turn the catalogue into a CSV file', async (t) => {
  const [properties] = blocks('scraping.md', 'properties');
  t.equal(properties, read('docs/example-scraper/plugins/scraper.properties'));
  t.equal(properties.trim().split('\n').length, 10);
  const { code, stderr } = await run(catalogue);
  t.equal(code, 0, stderr);
  t.match(stderr, blocks('scraping.md', '')[1]);
  const csv = read('shop/items.csv');
  t.ok(csv.startsWith(blocks('scraping.md', 'csv')[0]));
  t.equal(csv.trim().split('\n').length, 13);
  t.match(csv, '\nMâche seeds,3.1,PS-108,0.01 kg,Sold out,https://shop.example/catalogue/page-2.html\n');
  t.match(csv, '\nGreenhouse,1200.5,PS-112,96 kg,In stock,https://shop.example/catalogue/page-3.html\n');
});

t.test('the bare job finds the catalogue', async (t) => {
  t.match((await run(found)).stderr, blocks('scraping.md', '')[0]);
  t.equal(read('found/items.csv').trim().split('\n').length, 13);
});

t.test('-D stands in for a folder', async (t) => {
  t.equal((await run(titles)).code, 0);
  t.equal(read('titles/items.csv').trim().split('\n').length, 13);
});

t.test('a dry run prints the records', async (t) => {
  const { code, stdout } = await run(dryRun);
  t.equal(code, 0);
  t.equal(JSON.parse(stdout).sku, 'PS-103');
  t.notOk(readdirSync(cwd).includes('jspider-out'));
});

t.test('the storage plugins write their files', async (t) => {
  t.equal((await run(stored)).code, 0);
  t.match(
    read('stored/resources.csv'),
    /^url,state,status,mime,size,timeMs,depth,redirectTo,reason,change,duplicateOf,method,rendered,leftOut\n/,
  );
  t.strictSame(Object.keys(JSON.parse(read('stored/links.jsonl').split('\n')[0])), ['from', 'to', 'kind']);
  t.match(readdirSync(join(cwd, 'stored')).join(), /jspider-\d+-1\.warc\.gz/);
});

t.test('jspider select prints a match', async (t) => {
  t.equal((await run(blocks('selectors.md', 'sh')[0])).stdout, blocks('selectors.md', '')[0]);
});

t.test('select works in code', async (t) => {
  const [code] = blocks('selectors.md', 'js');
  const options = { cwd: DOCS, env: {} };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], options);
  t.equal(stdout, code.split('// ')[1]);
});
