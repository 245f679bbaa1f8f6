import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { CATALOG } from '../../build/src/app/catalog.js';
import { SHIPPED_FILTERS } from '../../build/src/config/builtin/filters/shipped.js';
import { SHIPPED_RULES } from '../../build/src/config/builtin/rules/shipped.js';
import { SHIPPED_THROTTLES } from '../../build/src/config/builtin/throttles/shipped.js';
import { FILE_NAMES } from '../../build/src/config/Catalog.js';
import { settingsIn } from '../../build/src/config/readConfig.js';
import { crawl } from '../support/crawl.js';
import { folder, links, serve } from '../support/site.js';

const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
const section = (name, heading) =>
  page(name)
    .split(`\n${heading}\n`)[1]
    .split(/\n##+ /)[0];
const quotedIn = (cell) => [...cell.matchAll(/`(.+?)`/g)].map(([, word]) => word);
const rowsOf = (text) => (text.match(/^\| `.*/gm) ?? []).map((row) => row.split('|').slice(1));

/** The examples of a text as a folder: each starts with a comment that names its file. */
const examplesOf = (t, text) =>
  folder(
    t,
    Object.fromEntries([...text.matchAll(/```\w+\n(?:#|\/\/) (\S+)\n(.*?)```/gs)].map((match) => match.slice(1))),
  );

const COMPUTED_DEFAULTS = {
  'jspider.userAgent': '`JSpider/` and the version',
  'jspider.threads.spiders.workers': 'by cores',
  'jspider.threads.thinkers.count': 'by cores',
};

t.test('the reference lists each key with the default and description of its schema', async (t) => {
  for (const [kind, keys] of Object.entries(CATALOG.keys)) {
    const file = FILE_NAMES[kind];
    const rows = rowsOf(section('configuration', `### ${file}`));
    const documented = rows.flatMap(([names, fallback, doc]) =>
      quotedIn(names).map((key) => [key, [fallback.trim(), doc.trim()]]),
    );
    const actual = Object.entries(keys).map(([key, { default: fallback, doc }]) => [
      key,
      [COMPUTED_DEFAULTS[key] ?? String(fallback ?? 'none'), doc],
    ]);
    t.strictSame(Object.fromEntries(documented), Object.fromEntries(actual), file);
  }
});

t.test('the reference lists each rule, throttle and filter with its settings', async (t) => {
  for (const [heading, shipped] of Object.entries({
    Rules: SHIPPED_RULES,
    Throttles: SHIPPED_THROTTLES,
    Filters: SHIPPED_FILTERS,
  })) {
    const documented = rowsOf(section('configuration', `## ${heading}`)).map((cells) =>
      quotedIn(cells.slice(0, -2).join()).join(),
    );
    const actual = shipped.map(({ name, config = {} }) => [name, ...settingsIn(config).map(([key]) => key)].join());
    t.strictSame(documented.sort(), actual.sort(), heading);
  }
});

t.test("the configuration page's folder works", async (t) => {
  process.env.SITE_TOKEN = 'abc';
  const site = await serve(t, { '/': links('/archive/12', '/archive/all') });
  const { logged } = await crawl(t, site.url, { config: examplesOf(t, section('configuration', '## A folder')) });
  t.strictSame(site.requested(), ['/', '/archive/all']);
  t.equal(site.log.at(-1).headers['x-token'], 'abc');
  t.strictSame(logged, []);
});

t.test("the configuration page's rules work", async (t) => {
  const site = await serve(t, { '/': links('/docs/a', '/guides/b', '/docs/d.PDF', '/shop/') });
  await crawl(t, site.url, { config: examplesOf(t, section('configuration', '## Rules')) });
  t.strictSame(site.requested(), ['/', '/docs/a', '/guides/b']);
});

t.test("the plugin page's own rule, throttle and filter work", async (t) => {
  const long = `/docs/${'x'.repeat(21)}`;
  const site = await serve(t, {
    '/': links('/docs/a', '/guides/b', '/guides/c', long),
    '/docs/a': '',
    '/guides/b': '',
  });
  const { resources, outDir } = await crawl(t, site.url, { config: examplesOf(t, page('plugins')) });
  t.strictSame(site.requested(), ['/', '/docs/a', '/guides/b', '/guides/c']);
  t.equal(resources[long].reason, 'ShortNames: the name is longer than 20');
  t.ok(site.log.at(-1).at - site.log[0].at >= 190, 'the throttle paused');
  const written = readFileSync(join(outDir, 'filewriter.out'), 'utf8');
  t.match(written, '/guides/c');
  t.notMatch(written, '/guides/b');
});
