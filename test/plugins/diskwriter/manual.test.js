import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { assignNames } from '../../../build/plugins/diskwriter/assignNames.js';
import { jspider } from '../../support/cli.js';
import { folder } from '../../support/site.js';

const DOCS = fileURLToPath(new URL('../../../docs', import.meta.url));
const [mirroring, fromJspider] = ['mirroring.md', 'migrating.md'].map((page) => readFileSync(join(DOCS, page), 'utf8'));
const examples = (page) => page.split(/^```.*\n/m).filter((_, index) => index % 2 === 1);
const [, tool, template, properties, report, expected] = examples(fromJspider);

const cwd = folder(t, {
  'report/jspider.properties': '',
  'report/plugins/velocity.properties': properties,
  'report/plugins/broken/dump.vm': template,
});
symlinkSync(DOCS, join(cwd, 'docs'));
const read = (name) => readFileSync(join(cwd, name), 'utf8');

async function run(t, line) {
  const [command, ...args] = line.trim().split(' ');
  const result = await jspider(args, { command, cwd });
  t.equal(result.code, 0, line, { stderr: result.stderr });
  return result;
}

t.jobs = 2;

t.test('the commands of mirroring.md', async (t) => {
  const [shop, plain] = examples(mirroring);
  t.match((await run(t, shop)).stderr, `shop/shop.example/index.html (files: `);
  t.match(read('shop/shop.example/guides/index.html'), 'href="https://shop.example/guides/pruning.html"');
  await run(t, plain);
  t.equal(read('plain/site/local.invalid/guides/index.html'), read('docs/example-site/guides/index.html'));
});

t.test('its table of names', async (t) => {
  const rows = [...mirroring.matchAll(/^\| `(http:\S+)` \| `(\S+)` \| `(\S+)`/gm)];
  const names = assignNames(
    rows.map(([, url, mime]) => ({ url, mime })),
    new Map(),
    [],
  );
  t.equal(rows.length, 8);
  for (const [, url, , file] of rows) t.equal(names.get(url), file);
});

t.test('the commands of migrating.md', async (t) => {
  t.equal((await run(t, tool)).stdout, 'shop@example.org\n');
  await run(t, report);
  t.equal(read('out/velocity-dump.out'), expected);
});
