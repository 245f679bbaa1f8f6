import t from 'tap';
import { exported, jspider } from '../../support/cli.js';
import { answer, folder, redirect, serve, typed } from '../../support/site.js';
import { filesOf, fixture, isTypePage, recordsOf } from './support.js';

t.jobs = 2;

const ROOT = '/lib/api/';
const idsOf = (records) => records.map(({ id }) => id).sort();

/** Serves a fixture under ROOT, less the files that match `without`. */
async function serveFixture(t, name, without = /^$/) {
  const routes = {};
  for (const [path, content] of Object.entries(await filesOf(name))) {
    if (!without.test(path))
      routes[ROOT + path] = path.endsWith('.html') ? content : typed('application/octet-stream', content);
  }
  routes[ROOT] = routes[`${ROOT}index.html`];
  return serve(t, routes);
}

async function index(t, base, args = []) {
  const out = folder(t);
  const run = await jspider([base, 'javadoc', '--out', out, ...args]);
  return { ...run, out, records: await exported('javadoc', out) };
}

const PACKAGES = ['api', 'impl', 'modern'].map((name) => `zoo/${name}/package-summary.html`);
const inModule = (path) => `zoo.keeper/${path}`;

// The fixture, the page to begin at, what the site lacks, and what is fetched beside that page and the types.
const WAYS = [
  ['6', 'zoo/Pen.html', undefined, ['allclasses-noframe.html']],
  ['8.jar', '', undefined, ['allclasses-noframe.html']],
  ['8-ja.jar', 'allclasses-noframe.html', undefined, []],
  ['8.jar', 'src-html/zoo/api/Diet.html', /allclasses/, /^(allclasses-.*|index-all.html|index-files\/.*)$/],
  ['11.jar', 'index.html', undefined, ['allclasses-index.html']],
  [
    '11.jar',
    'zoo.keeper/zoo/api/Diet.html',
    /allclasses-|index-all|element-list/,
    [
      'allclasses-index.html',
      'allclasses-noframe.html',
      'allclasses.html',
      'index-all.html',
      'index-files/index-1.html',
    ],
  ],
  [
    '11.jar',
    'allclasses.html',
    /allclasses-|index-all|element-list/,
    /^(allclasses-.*|index.*|\w+-list|.*-summary.html)$/,
  ],
  ['17.jar', 'zoo/impl/package-summary.html', undefined, ['element-list', PACKAGES[0], PACKAGES[2]]],
  ['17.jar', '', /element-list/, ['element-list', 'package-list', ...PACKAGES]],
  [
    '21.jar',
    'zoo/api/class-use/Diet.html',
    /allclasses/,
    ['allclasses-index.html', 'allclasses-noframe.html', 'index-all.html'],
  ],
  ['25.jar', inModule('zoo/impl/Cage.html'), undefined, ['allclasses-index.html']],
];

for (const [name, entry, without, guides] of WAYS) {
  t.test(`${name} from "${entry}"${without ? `, without ${without}` : ''}`, async (t) => {
    const site = await serveFixture(t, name, without);
    const { code, stderr, records } = await index(t, site.origin + ROOT + entry);
    t.equal(code, 0, stderr);
    t.strictSame(idsOf(records), idsOf(await recordsOf(name)));
    const others = site
      .requested()
      .map((target) => target.replace(ROOT, ''))
      .filter((path) => path !== entry && !isTypePage(path));
    if (Array.isArray(guides)) t.strictSame(others, guides.toSorted());
    else
      t.strictSame(
        others.filter((path) => !guides.test(path)),
        [],
      );
  });
}

t.test("from an author's own file, behind a redirect", async (t) => {
  const site = await serveFixture(t, '17.jar');
  site.routes['/latest'] = redirect(`${ROOT}zoo/api/doc-files/menu.html?print`);
  site.routes[`${ROOT}zoo/api/doc-files/menu.html?print`] = '<h1>Menu</h1>';
  const { code, records } = await index(t, `${site.origin}/latest`);
  t.equal(code, 0);
  t.strictSame(idsOf(records), idsOf(await recordsOf('17.jar')));
});

t.test('a jar, with Markdown and a public address', async (t) => {
  const args = ['-D', 'plugin.javadoc.markdown=true', '--as', 'https://docs.test/zoo/'];
  const { code, records } = await index(t, fixture('21.jar'), args);
  const cage = records.find(({ id }) => id === 'zoo.impl.Cage');
  t.equal(code, 0);
  t.equal(cage.url, 'https://docs.test/zoo/zoo/impl/Cage.html');
  t.match(cage.description, 'Holds one animal, fed by a Feeder.');
  t.match(cage.markdown, 'Holds **one** animal, fed by a [`Feeder`](https://docs.test/zoo/zoo/api/Feeder.html).');
});

t.test('pages that cannot be read are named, the rest is indexed, and a refresh mends it', async (t) => {
  const site = await serveFixture(t, '8.jar');
  const [missing, garbled, foreign] = ['api/Diet', 'impl/Cage', 'impl/Date'].map((name) => `${ROOT}zoo/${name}.html`);
  const sound = { ...site.routes };
  site.routes[missing] = answer(404);
  site.routes[garbled] = sound[garbled].replace('&nbsp;name)</pre>', ')</pre>');
  site.routes[foreign] = '<html><body>A page of notes.</body></html>';
  const { code, stderr, records, out } = await index(t, site.origin + ROOT);
  const all = await recordsOf('8.jar');
  t.equal(code, 1);
  t.match(stderr, new RegExp(`Could not read ${site.origin}${missing}: .*404`));
  t.match(stderr, `Could not read ${site.origin}${garbled}: expected a name`);
  t.match(stderr, `Could not read ${site.origin}${foreign}: it declares no type`);
  t.strictSame(idsOf(records), idsOf(all.filter(({ url }) => !/(Diet|Cage|Date)\.html/.test(url))));

  Object.assign(site.routes, sound);
  t.equal((await jspider([site.origin + ROOT, 'javadoc', '--out', out])).code, 0);
  t.strictSame(idsOf(await exported('javadoc', out)), idsOf(all));
});

t.test('a type at two addresses is stored once', async (t) => {
  const site = await serveFixture(t, '6');
  const own = `${ROOT}zoo/Pen.html`;
  const html = site.routes[own];
  const ids = idsOf(await recordsOf('6'));
  const urlAfterCrawl = async (path, out = folder(t)) => {
    const { code } = await jspider([site.origin + path, 'javadoc', '--out', out]);
    const records = await exported('javadoc', out);
    t.strictSame([code, idsOf(records)], [0, ids], path);
    return records[0].url.slice(site.origin.length);
  };
  // The duplicates differ, as they do where a server stamps its pages.
  const [clean, printed] = [`${ROOT}zoo/pen`, `${own}?print`];
  for (const duplicate of [clean, printed]) site.routes[duplicate] = html.replace('A footer.', duplicate);
  const out = folder(t);
  site.routes[own] = answer(301, { location: clean });
  t.equal(await urlAfterCrawl(clean, out), clean, 'the only address');
  t.equal(await urlAfterCrawl(clean, out), clean, 'and after a refresh');
  t.equal(await urlAfterCrawl(printed), clean, 'the one that the list leads to');
  site.routes[own] = html;
  t.equal(await urlAfterCrawl(clean, out), own, 'its own, once that answers');
});

t.test('a page that the Javadoc no longer names is no failure of a refresh', async (t) => {
  const site = await serveFixture(t, '21.jar');
  const list = `${ROOT}allclasses-index.html`;
  const sound = site.routes[list];
  site.routes[list] = answer(404);
  const { out } = await index(t, site.origin + ROOT);
  site.routes[list] = sound;
  t.has(await jspider([site.origin + ROOT, 'javadoc', '--out', out]), { code: 0 });
  t.strictSame(idsOf(await exported('javadoc', out)), idsOf(await recordsOf('21.jar')));
});

t.test('a local page whose root lies above its folder', async (t) => {
  const { code, stderr } = await jspider([fixture('7/zoo/Pen.html'), 'javadoc', '--out', folder(t)]);
  t.equal(code, 3);
  t.match(stderr, 'its Javadoc begins at ../, outside what is served');
});

t.test('a site that is no Javadoc', async (t) => {
  const site = await serve(t, { '/': '<link rel="stylesheet" href="a.css"><a href="A.html" title="class in a">A</a>' });
  const { code, stderr } = await jspider([site.url, 'javadoc', '--out', folder(t)]);
  t.equal(code, 3);
  t.match(stderr, `found no Javadoc at ${site.url}`);
  t.strictSame(site.requested(), ['/']);
});
