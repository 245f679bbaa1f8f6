// Installs the package outside the checkout, with its real dependencies, and uses it as its users do.
// It needs the npm registry, so `.ci/run` runs it, after the build, and `npm test` does not.
//   node test/e2e/package/check.js [--from pack|git]
// With --from, npm runs every install script, which takes minutes. Use that for a Node other than the checkout's.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import t from 'tap';
import { fixture } from '../../plugins/javadoc/support.js';
import { needsBrowser } from '../../support/browser.js';
import { docx, pdf } from '../../support/documents.js';
import { folder } from '../../support/site.js';

const { from } = parseArgs({ options: { from: { type: 'string' } } }).values;
const checkout = fileURLToPath(new URL('../../../', import.meta.url));
const project = folder(t, {
  'package.json': '{ "private": true, "type": "module" }',
  'scripted/index.html': `<div id="app"></div><script>app.innerHTML = '<h1>Sown by a ' + 'script</h1>'</script>`,
  'tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext", "target": "es2023" } }',
  'titles.ts': `import { type Plugin, printable } from 'jspider';
    const titles: Plugin = { name: 'titles', think: (page) => page.emit('titles', { title: printable(page.$('title').text()) }) };
    export default titles;`,
  'main.ts': `import { type InlinePlugin, JSpider, type Summary } from 'jspider';
    const listener: InlinePlugin = {
      name: 'listener',
      listen(events) {
        // @ts-expect-error: this event has no resource
        events.on('SpideringStarted', (event) => event.resource);
        events.on('ResourceFetchError', ({ resource }) => console.log(resource.status));
      },
    };
    const summary: Summary = await new JSpider('site', undefined, { plugins: [listener], outDir: 'library' }).start();
    console.log(summary.outcome);`,
});
const run = (program, args, cwd = project) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const bin = (name, ...args) => run(join(project, 'node_modules/.bin', name), args);

function packed() {
  run('npm', ['pack', '--ignore-scripts', '--pack-destination', project], checkout);
  return `./${readdirSync(project).find((name) => name.endsWith('.tgz'))}`;
}

t.setTimeout(1_800_000);
const source = from === 'git' ? `git+${pathToFileURL(checkout)}` : packed();
run('npm', ['install', '--no-audit', '--prefer-offline', source, ...(from ? [] : ['--ignore-scripts'])]);
// The checkout has compiled SQLite already.
const addon = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
if (!from) cpSync(join(checkout, addon), join(project, addon));
const installed = join(project, 'node_modules/jspider');
cpSync(join(installed, 'docs/example-site'), join(project, 'site'), { recursive: true });

await t.test('both commands run, with the shipped configurations and plugins', async (t) => {
  const crawl = (config, ...args) => bin('jspider', 'site', config, '-q', '--out', 'out', '--fresh', ...args);
  crawl('default', '--plugin', './titles.ts', '--plugin', 'velocity', '--plugin', 'warc');
  t.match(bin('jspider', 'export', 'titles', '--out', 'out'), '{"title":"');
  t.match(bin('jspider', 'report', '--out', 'out'), 'report.html');
  t.throws(() => crawl('checkErrors', '-D', 'plugin.linkcheck.external=false'), { status: 1, stdout: /pruning\.html/ });
  crawl('download');
  t.ok(existsSync(join(project, 'out/local.invalid/index.html')));
  crawl(join(installed, 'docs/example-scraper'));
  t.match(bin('jspider', 'export', 'items', '--out', 'out'), '"_url"');
  t.throws(() => crawl('javadoc'), { status: 3, stderr: /Javadoc/ });
  bin('jspider', fixture('17.jar'), 'javadoc', '-q', '--out', 'indexed');
  t.match(bin('jspider', 'export', 'javadoc', '--out', 'indexed'), '"kind":"method"');
  t.match(bin('jspider-tool', 'email', 'site/about.html'), '@');
  t.match(bin('jspider', 'init', 'mine') + readdirSync(join(project, 'mine')), 'jspider.properties');
});

await t.test('the audit runs', async (t) => {
  t.throws(() => bin('jspider', 'site', 'audit', '--out', 'audited'), { status: 1, stdout: /link-broken/ });
});

await t.test('a site becomes Markdown that is searched, served and compared', async (t) => {
  const about = join(project, 'site/about.html');
  bin('jspider', 'site', 'markdown', '-q', '--out', 'read');
  writeFileSync(about, readFileSync(about, 'utf8').replace('scraped', 'composted'));
  bin('jspider', 'site', 'markdown', '-q', '--out', 'read');
  t.match(bin('jspider', 'diff', '--out', 'read'), /^~.*\{\+composted/m);
  t.match(bin('jspider', 'search', 'composted', '--out', 'read'), 'about.html');
  const client = new Client({ name: 'check', version: '1' });
  const args = [join(installed, 'bin/jspider.js'), 'mcp', '--out', join(project, 'read')];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  t.teardown(() => client.close());
  const { content } = await client.callTool({ name: 'search', arguments: { query: 'composted' } });
  t.match(content[0].text, 'about.html');
});

await t.test('documents are read, items are found, and an archive is made', async (t) => {
  writeFileSync(join(project, 'terms.pdf'), pdf([['No refunds on seeds.']]));
  writeFileSync(join(project, 'terms.docx'), await docx('<w:p><w:r><w:t>No refunds on bulbs.</w:t></w:r></w:p>'));
  t.match(bin('jspider', 'get', 'terms.pdf', 'terms.docx'), /on seeds.*on bulbs/s);
  bin('jspider', 'site/catalogue/page-1.html', 'scrape', '-q', '--out', 'found');
  t.match(bin('jspider', 'export', 'items', '--out', 'found'), '"price":');
  bin('jspider', 'site', 'archive', '-q', '--out', 'archived');
  t.ok(existsSync(join(project, 'archived/archive.wacz')));
});

await t.test('get, map and serve run', async (t) => {
  t.match(bin('jspider', 'get', 'site/delivery.html'), /^# Delivery/m);
  t.match(bin('jspider', 'map', 'site/guides', '-q'), /\.html$/m);
  const server = spawn(join(project, 'node_modules/.bin/jspider'), ['serve', '--port', '0'], { cwd: project });
  t.teardown(() => server.kill());
  const [origin] = /http:\S+\d(?=,)/.exec(await once(server.stderr, 'data'));
  const body = new FormData();
  body.set('file', new File(['<h1>Uploaded</h1>'], 'page.html'));
  t.has(await (await fetch(`${origin}/v2/parse`, { method: 'POST', body })).json(), {
    data: { markdown: '# Uploaded' },
  });
  server.kill();
  await once(server, 'exit');
});

await t.test('a page is rendered', needsBrowser, async (t) => {
  bin('jspider', 'scripted', 'markdown', '--render', '-q', '--out', 'rendered');
  t.match(bin('jspider', 'export', 'documents', '--out', 'rendered'), '# Sown by a script');
});

await t.test('every module finds its dependencies', async (t) => {
  // A thread's entry needs its thread, and the report's script its browser.
  const modules = readdirSync(join(installed, 'build'), { recursive: true }).filter(
    (name) => name.endsWith('.js') && !/^bundle.(threads.\w+|report)\.js$/.test(name),
  );
  const script = `for (const name of ${JSON.stringify(modules)}) await import('./node_modules/jspider/build/' + name);`;
  t.ok(modules.length > 20);
  t.equal(run(process.execPath, ['--input-type=module', '--eval', script]), '');
  // Within a bundle, a library loads only when it is first needed.
  const bundles = readdirSync(join(installed, 'build/bundle')).filter((name) => name.endsWith('.cjs'));
  const code = bundles.map((name) => readFileSync(join(installed, 'build/bundle', name), 'utf8')).join('');
  const libraries = new Set(Array.from(code.matchAll(/\brequire\("([^"]+)"\)/g), ([, name]) => name));
  t.ok(libraries.has('commander'));
  const loading = `for (const name of ${JSON.stringify([...libraries])}) require(name);`;
  t.equal(run(process.execPath, ['--eval', loading]), '');
});

await t.test('a TypeScript project imports the library with its types', async (t) => {
  t.equal(run(join(checkout, 'node_modules/.bin/tsc'), []), '');
  t.equal(run(process.execPath, ['main.js']), '404\ncompleted\n');
});
