import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { loadPlugin, loadPluginByName, loadRule } from '../../../build/src/config/components/loadComponent.js';
import { loadPlugins } from '../../../build/src/engine/plugins/loadPlugins.js';
import { exported, jspider } from '../../support/cli.js';
import { folder, serve } from '../../support/site.js';
import { configFolder, refusal, resolved, spec } from '../support.js';

const emitting = (name) => `{ name: '${name}', think(page) { page.emit('seen', { by: '${name}' }); } }`;
const manifest = (fields) => JSON.stringify({ version: '1.0.0', ...fields });

t.test('plugins of every kind load outside the checkout, on the thinkers too', async (t) => {
  const classes = ['./plain.js', 'module.mjs', 'typed.ts', 'npm/inside.js', 'npm/old.js', '@scope/modern', 'classic'];
  const config = configFolder(t, {
    'plugin.properties': classes.map((name, index) => `jspider.plugin.${index + 1}.config=${name}`).join('\n'),
    'plain.js': `export default ${emitting('plain')};`,
    'module.mjs': `export default ${emitting('module')};`,
    'typed.ts': `import type { Plugin } from 'jspider'; import { body } from './body.js'; export default body as Plugin;`,
    'body.ts': `export const body: object = ${emitting('typed')};`,
    'npm/package.json': manifest({ type: 'commonjs' }),
    'npm/inside.js': `export default ${emitting('inside')};`,
    'npm/old.js': `module.exports = ${emitting('old')};`,
    'node_modules/@scope/modern/package.json': manifest({ type: 'module', exports: { import: './main.js' } }),
    'node_modules/@scope/modern/main.js': `export default ${emitting('modern')};`,
    'node_modules/classic/package.json': manifest({}),
    'node_modules/classic/index.js': `exports.__esModule = true; exports.default = ${emitting('classic')};`,
  });
  const site = await serve(t, { '/': 'home' });
  const out = folder(t);
  // In a process of its own: on its first run, tap has ts-node decide what kind of module a .js file is.
  const run = await jspider([site.url, config, '-q', '--out', out, '-D', 'jspider.threads.thinkers.count=1']);
  t.strictSame([run.code, run.stderr], [0, '']);
  t.strictSame((await exported('seen', out)).map(({ by }) => by).sort(), [
    'classic',
    'inside',
    'modern',
    'module',
    'old',
    'plain',
    'typed',
  ]);
});

t.test('what is no plugin or rule gets a clear error', async (t) => {
  const sources = [
    ['export const name = "x";', /no default export/],
    ['export default class {}', /default export is of type function/],
    ['export default { think() {} }', /has no `name`/],
    ['export default { name: "x", types: "text/css" }', /`types` must be of type array or function, not string/],
    ['export default { name: "x", thnik() {} }', /Did you mean `think`\?/],
    ['export default { name: "x", commands: { go() {} } }', /command `go` needs/],
    ['export default { name: "x", config: { a: { format: "bool", default: 1 } } }', /setting a has an unknown format/],
    ['export default { name: "x", config: { a: { default() {} } } }', /not plain data/],
    ['export default {', /cannot be loaded/],
    ['export default { name: "x", validate() { throw new Error("pick one"); } }', /plugin x: pick one/],
  ];
  for (const [source, message] of sources) {
    await t.rejects(loadPlugin(spec('p.mjs', {}, folder(t, { 'p.mjs': source }))), refusal(message), source);
  }
  await t.rejects(loadPlugin(spec('./gone.js')), refusal(/^test:1: there is no plugin file .*gone\.js/));
  await t.rejects(loadPlugin(spec('org.example.ConsolPlugin')), refusal(/Did you mean console\?/));
  await t.rejects(loadRule(spec('org.example.BaseSiteOnyRule')), refusal(/Did you mean BaseSiteOnly\?/));
  await t.rejects(loadRule(spec('ForbiddenPath')), refusal(/needs the setting path/));
  await t.rejects(
    loadRule(spec('r.mjs', {}, folder(t, { 'r.mjs': 'export default { name: "x" }' }))),
    refusal(/no `decide`/),
  );
});

const SETTABLE = `export default { name: 'own', config: {
  a: { format: 'nat', default: 0 }, token: { format: String, default: '', sensitive: true } } };`;

t.test('-D reaches a plugin by any of its names', async (t) => {
  const files = {
    'plugin.properties': 'jspider.plugin.1.config=entry',
    'plugins/entry.properties': 'plugin.class=file.mjs\nplugin.config.a=1',
    'plugins/file.mjs': SETTABLE,
  };
  const load = async (overrides) => (await loadPlugins(resolved(t, files, overrides), []))[0].config.a;
  t.equal(await load({}), 1);
  for (const name of ['entry', 'file', 'own']) t.equal(await load({ [`plugin.${name}.a`]: '2' }), 2, name);
  await t.rejects(load({ 'plugin.entyr.a': '2' }), refusal(/^-D: .*does not have\. Did you mean entry\?/));
  await t.rejects(load({ 'plugin.own.tokn': '2' }), refusal(/Did you mean plugin\.own\.token\?/));
  await t.rejects(load({ 'plugin.config.a': '2' }), refusal(/write plugin\.<name>\.<key>/));
});

t.test('--plugin adds no plugin that the folder has', async (t) => {
  const file = join(folder(t, { 'p.mjs': SETTABLE }), 'p.mjs');
  const files = {
    'jspider.properties': 'jspider.extends=default',
    'plugin.properties': 'jspider.plugin.1.config=console',
  };
  const { plugins } = resolved(t, files, {}, ['ConsolePlugin', file, 'devnull', file]);
  t.strictSame(
    plugins.map(({ name }) => name),
    ['console', 'p', 'devnull'],
  );
});

t.test("a plugin's fingerprint follows its file and its settings, but no secret", async (t) => {
  const root = folder(t, { 'p.mjs': SETTABLE });
  const fingerprint = async (settings) => (await loadPlugin(spec('p.mjs', settings, root))).fingerprint;
  const first = await fingerprint({});
  t.equal(await fingerprint({ token: 'x' }), first);
  t.not(await fingerprint({ a: '1' }), first);
  writeFileSync(join(root, 'p.mjs'), `${SETTABLE} // edited`);
  t.not(await fingerprint({}), first);
});

t.test('a host or folder is not taken for a plugin', async (t) => {
  t.equal((await loadPluginByName('console')).name, 'console');
  for (const word of ['example.console', 'localhost:8080', 'fs', 'd3.js', 'commander', folder(t)]) {
    t.equal(await loadPluginByName(word), undefined, word);
  }
});

t.test('a mistake exits 2 before any request', async (t) => {
  const site = await serve(t, { '/': 'home' });
  const config = configFolder(t, { 'sites/default.properties': '\nsite.rules.spider.1.class=Exlude' });
  const { code, stderr } = await jspider([site.url, config, '--out', folder(t)]);
  t.strictSame([code, site.log], [2, []]);
  t.match(stderr, /default\.properties:2: .*Did you mean Exclude\?/);
});
