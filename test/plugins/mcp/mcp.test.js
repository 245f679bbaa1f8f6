import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import t from 'tap';
import { launch } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder, links, redirect, serve } from '../../support/site.js';
import { fixture } from '../javadoc/support.js';

const page = (title, main) => `<title>${title}</title><main>${main}</main>`;
const routes = {
  '/guide': page(
    'Guide',
    '<h1>Guide</h1><h2 id="säen">Sowing</h2><p>Sow basil in May.</p><h2 id="b">Harvest</h2><p>Cut.</p>',
  ),
  '/old': redirect('/guide'),
  '/huge': page('Huge', `<p>${'龘😀"'.repeat(12_000)}</p>`),
};
for (let number = 0; number < 40; number++)
  routes[`/many/${number}`] = page(`${number} ${'題'.repeat(280)}`, `<p>Weed ${number}.</p>`);
routes['/'] = page('Home', `<p>Welcome.</p><nav>${links(...Object.keys(routes))}</nav>`);
const site = await serve(t, routes);
const other = folder(t, { 'index.html': page('Kitchen', '<p>Pesto needs basil and pine nuts.</p>') });
const [pages, kitchen, javadoc] = [folder(t), folder(t), folder(t)];
const { records } = await crawl(t, site.url, { config: 'markdown', outDir: pages, read: ['documents'] });
await crawl(t, other, { config: 'markdown', outDir: kitchen });
await crawl(t, fixture('7'), { config: 'javadoc', outDir: javadoc });

const stamps = () => readdirSync(pages, { recursive: true }).map((name) => [name, statSync(join(pages, name)).mtimeMs]);
const [stampsBefore, requestsBefore] = [stamps(), site.log.length];
const client = new Client({ name: 'test', version: '1' });
const faults = [];
client.onerror = (error) => faults.push(error);
const script = fileURLToPath(new URL('../../../bin/jspider.js', import.meta.url));
const args = [script, 'mcp', '--out', pages, '--out', kitchen, '--out', javadoc];
await client.connect(new StdioClientTransport({ command: 'env', args: ['NODE_OPTIONS=', process.execPath, ...args] }));
t.teardown(() => client.close());

async function call(name, input) {
  const result = await client.callTool({ name, arguments: input });
  if (Buffer.byteLength(JSON.stringify(result)) >= 25_000) faults.push(`${name} is too long`);
  return `${result.isError ? 'failed: ' : ''}${result.content[0].text}`;
}

/** Every reply's text, without the line that leads to the next. */
async function follow(name, input) {
  const [text, offset] = (await call(name, input)).split(/\n\n\[.*offset=(\d+)\.\]$/);
  return offset ? [text, ...(await follow(name, { ...input, offset: Number(offset) }))] : [text];
}

await t.test('the tools are read-only', async (t) => {
  t.strictSame(
    (await client.listTools()).tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]),
    ['search', 'read', 'list', 'javadoc'].map((name) => [name, true]),
  );
});

await t.test('search covers every folder, and read takes its links', async (t) => {
  t.match(await call('search', { query: 'basil pesto' }), /^url: http:..local.invalid.\n.*guide#/s);
  const [, url] = /^url: (.*)/.exec(await call('search', { query: 'when to sow basil' }));
  t.match(await call('read', { url }), /^title: Guide\nurl: \S+guide\n\n## Sowing\n\nSow basil in May.\s+\[Characters/);
  t.match(await call('read', { url: '/old' }), /# Guide.*Cut\.$/s);
});

await t.test('long replies come in parts that join up', async (t) => {
  const parts = await follow('read', { url: `${site.url}huge` });
  t.ok(parts.length > 3 && parts.every((part) => part.isWellFormed()));
  const { markdown } = records.documents.find(({ title }) => title === 'Huge');
  t.ok(parts.map((part) => part.replace(/^title.*\n.*\n\n/, '')).join('') === markdown);
  const lists = await follow('list', {});
  t.ok(lists.length > 1);
  t.strictSame(lists.join('\n').match(/^\S+/gm), [
    ...records.documents.map(({ url }) => url).sort(),
    'http://local.invalid/',
  ]);
  t.match(await call('list', { contains: 'guide' }), /^\S+guide\tGuide\t\d+ words$/);
  t.equal((await follow('search', { query: 'weed', limit: 100 })).join('').match(/^url: /gm).length, 40);
});

await t.test('javadoc', async (t) => {
  t.match(await call('javadoc', { query: 'pen#close' }), /^## zoo.Pen#close\(\)\n.*void close\(\)/);
  t.match(await call('javadoc', { query: '#' }), /^failed: The query names no type/);
});

await t.test('nothing outside the crawls is read, and nothing is changed', async (t) => {
  const secret = join(folder(t, { 'secret.md': 'secret' }), 'secret.md');
  for (const url of [
    secret,
    `file://${secret}`,
    `../..${secret}`,
    'crawl.sqlite',
    `${site.url}uncrawled`,
    'http://[',
  ]) {
    t.match(await call('read', { url }), /^failed: These crawls have no such page/);
  }
  t.match(await call('read', { url: '/guide', offset: 999 }), /^failed: The offset is past the end/);
  t.match(await call('list', { offset: -1 }), /^failed: .*offset/);
  await client.close();
  t.strictSame([stamps(), site.log.length, faults], [stampsBefore, requestsBefore, []]);
});

await t.test('the server ends with its input, and has printed nothing of its own', async (t) => {
  const { child, ended } = launch(['mcp', '--out', javadoc]);
  child.stdin.end();
  t.has(await ended, { code: 0, stdout: '', stderr: '' });
});
