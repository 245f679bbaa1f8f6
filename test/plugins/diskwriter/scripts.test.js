import { readFileSync } from 'node:fs';
import t from 'tap';
import { serve, typed } from '../../support/site.js';
import { mirror } from './mirror.js';

const script = (code = '') => typed('text/javascript', code);
const named = {
  '/docs/search.js': script(),
  '/docs/files/index.js': script(),
  '/docs/assets/worker.js': script('importScripts("stemmer.js"); fetch(base + "data/index.json")'),
  '/docs/assets/stemmer.js': script(),
  '/docs/data/index.json': typed('application/json', '{}'),
  '/docs/assets/home.md.js': script(),
  '/docs/from-menu.html': '<p>Only a menu leads here',
  '/docs/results.html': '<p>Only a form leads here',
  '/docs/navtreeindex1.js': script(),
  '/docs/annotated.js': script('var annotated =\n[\n    [ "Pot", "classPot.html", "classPot" ]\n];'),
  '/docs/classPot.js': script(),
  '/docs/search/all_a.html': '<p>Results for k',
  '/docs/search/files_1.js': script(),
};
const site = await serve(t, {
  ...named,
  '/docs/': `<script src="files/load.js"></script><link rel="modulepreload" href="assets/home.md.lean.js">
    <script type="application/json">{ "search": "assets/worker.js", "logo": "unused.png" }</script>
    <form action="results.html"></form><form method=post action="sent.html"></form>
    <script src="menu.js"></script><script src="navtreedata.js"></script><script src="search/searchdata.js"></script>`,
  '/docs/menu.js': script('menu = [{ url: "from-menu.html#top" }]'),
  '/docs/navtreedata.js': script(`var NAVTREE =\n[\n  [ "Classes", "a.html", "annotated" ]\n];
var NAVTREEINDEX =\n[\n"a.html",\n"b.html"\n];`),
  '/docs/search/searchdata.js': script(`var indexSectionsWithContent =\n{\n  0: "abcdefghijk",\n  1: "xy"\n};
var indexSectionNames =\n{\n  0: "all",\n  1: "files"\n};`),
  '/docs/files/load.js': script("load(root + 'search.js'); load(root + 'files/index.js'); load('absent.js')"),
  '/docs/assets/home.md.lean.js': script(),
});

const { manifest, errors, fetchErrors } = await mirror(t, `${site.url}docs/`);
t.strictSame([errors, fetchErrors], [[], 0]);
t.strictSame(
  Object.keys(named).filter((path) => !manifest()[site.origin + path]),
  [],
  'what scripts name is saved',
);
t.notOk(site.requested().some((path) => /unused|sent\.html/.test(path)));

await t.test("a bundle's assets, and the modules behind an import map's folders, are saved", async (t) => {
  const wanted = {
    '/assets/logo-1a.gif': typed('image/gif', 'GIF89a'),
    '/lib/kit/parts/menu.js': script('import "kit/parts/item.js"; import "unmapped"'),
    '/lib/kit/parts/item.js': script(),
    '/lib/themes/dark.js': script(),
  };
  const imports = {
    kit: '/lib/kit/index.js',
    'kit/': '/lib/kit/',
    'kit/themes/': '/lib/themes/',
    'cdn/': 'http://cdn.invalid/',
  };
  const app = await serve(t, {
    ...wanted,
    '/app/': `<script type=importmap>${JSON.stringify({ imports })}</script><script type=module src=main.js></script>
      <script type=module>import "kit/themes/dark.js"</script><p>An application`,
    '/app/main.js': script('import "kit/parts/menu.js"; logo.src = "/assets/logo-1a.gif"; post("/api/save.json")'),
    '/lib/kit/index.js': script(),
  });
  const { manifest, errors, outDir } = await mirror(t, `${app.url}app/`);
  t.strictSame([errors, Object.keys(wanted).filter((path) => !manifest()[app.origin + path])], [[], []]);
  t.notOk(app.requested().some((path) => /unmapped|save|\/(kit|themes)\/$/.test(path)));
  const [map] = /\{"imports".*?\}\}/.exec(readFileSync(`${outDir}/${manifest()[`${app.url}app/`]}`, 'utf8'));
  t.strictSame(JSON.parse(map).imports, {
    kit: '../lib/kit/index.js',
    'kit/': '../lib/kit/',
    'kit/themes/': '../lib/themes/',
    'cdn/': 'http://cdn.invalid/',
  });
});
