// Installs the packed package outside the checkout, with its real dependencies, and uses it as its users do.
// It needs the npm registry, so `.ci/run` runs it, after the build, and `npm test` does not.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { folder } from '../support/site.js';

const checkout = fileURLToPath(new URL('../../', import.meta.url));
const project = folder(t, {
  'package.json': '{ "private": true, "type": "module" }',
  'tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext", "target": "es2023" } }',
  'titles.ts': `import { type Plugin, printable } from 'jspider';
    const titles: Plugin = { name: 'titles', think: (page) => page.emit('titles', { title: printable(page.$('title').text()) }) };
    export default titles;`,
  'main.ts': `import { JSpider, type Plugin, type Summary } from 'jspider';
    const listener: Plugin = {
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

t.setTimeout(600_000);
run('npm', ['pack', '--ignore-scripts', '--pack-destination', project], checkout);
const tarball = readdirSync(project).find((name) => name.endsWith('.tgz'));
run('npm', ['install', '--ignore-scripts', '--no-audit', `./${tarball}`]);
// The checkout has compiled SQLite already, which takes minutes.
const addon = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
cpSync(join(checkout, addon), join(project, addon));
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
  t.match(bin('jspider-tool', 'email', 'site/about.html'), '@');
  t.match(bin('jspider', 'init', 'mine') + readdirSync(join(project, 'mine')), 'jspider.properties');
});

await t.test('every module finds its dependencies', async (t) => {
  // A worker needs its thread, and a client its browser.
  const modules = readdirSync(join(installed, 'build'), { recursive: true }).filter(
    (name) => name.endsWith('.js') && !/\b(worker|client)\b/.test(name),
  );
  const script = `for (const name of ${JSON.stringify(modules)}) await import('./node_modules/jspider/build/' + name);`;
  t.ok(modules.length > 100);
  t.equal(run(process.execPath, ['--input-type=module', '--eval', script]), '');
});

await t.test('a TypeScript project imports the library with its types', async (t) => {
  t.equal(run(join(checkout, 'node_modules/.bin/tsc'), []), '');
  t.equal(run(process.execPath, ['main.js']), '404\ncompleted\n');
});
