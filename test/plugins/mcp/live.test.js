import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import t from 'tap';
import { answer, folder, links, serve } from '../../support/site.js';

const site = await serve(t, {
  '/': `<title>Home</title><main><p>Welcome.</p>${links('/basil')}</main>`,
  '/basil':
    '<title>Basil</title><main><h1>Basil</h1><p>Sow basil in May.</p><p><a href="#cut">Next</a></p><h2 id="cut">Harvest</h2><p>Cut in July.</p></main>',
});
const script = fileURLToPath(new URL('../../../bin/jspider.js', import.meta.url));

async function connect(t, ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  const args = ['NODE_OPTIONS=', process.execPath, script, 'mcp', '--live', ...flags];
  await client.connect(new StdioClientTransport({ command: 'env', args }));
  t.teardown(() => client.close());
  const call = async (name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    return `${isError ? 'failed: ' : ''}${content[0].text}`;
  };
  return { client, call };
}

await t.test('a model reaches no private address and no file', async (t) => {
  const { client, call } = await connect(t);
  t.strictSame(
    (await client.listTools()).tools.map(({ name }) => name),
    ['search', 'read', 'list', 'fetch', 'map', 'crawl'],
  );
  for (const tool of ['fetch', 'map', 'crawl']) {
    t.match(await call(tool, { url: site.url }), /^failed: .*private address/, tool);
    for (const url of [import.meta.url, script])
      t.match(await call(tool, { url }), /^failed: .*Local files are not read/, tool);
  }
  t.strictSame(site.log, []);
});

await t.test('it reads a page, or indexes a site and searches it', async (t) => {
  const out = folder(t);
  const { call } = await connect(t, '-D', 'jspider.privateAddresses.allow=true', '-D', 'site.retries=0', '--out', out);
  t.match(await call('fetch', { url: `${site.url}basil` }), /# Basil\n\nSow basil in May\./);
  t.match(await call('fetch', { url: `${site.url}basil#cut` }), /^title: .*\nurl: .*\n\n## Harvest\n\nCut in July\.$/);
  t.match(await call('fetch', { url: `${site.url}basil#cut`, offset: 0 }), 'Sow basil');
  t.match(await call('fetch', { url: `${site.url}gone` }), /^failed: .*404/);
  t.equal(await call('map', { url: site.url }), `${site.url}\tHome\n${site.url}basil\tBasil`);
  for (const _ of ['new', 'refreshed']) t.match(await call('crawl', { url: site.url }), /^2 pages/);
  t.match(await call('crawl', { url: site.url, depth: 0 }), /^1 pages/);
  t.match(await call('list', {}), `${site.url}basil`, 'a shallow crawl takes nothing away');
  await call('crawl', { url: `${site.url}basil` });
  t.equal((await call('list', {})).split('\n').length, 2, 'crawls that overlap give a page once');
  t.equal((await call('search', { query: 'sow' })).split(`${site.url}basil`).length, 2);
  t.match(await call('read', { url: `${site.url}basil` }), 'Sow basil in May.');
  t.match(
    await (await connect(t, '--out', out)).call('search', { query: 'sow' }),
    `${site.url}basil`,
    'a later session',
  );
  const broken = await serve(t, { '/': `<p>Herbs.</p>${links('/cut', '/a', '/b', '/c')}`, '/cut': answer(500) });
  const gaps = await call('crawl', { url: broken.url, limit: 3 });
  t.match(gaps, /missing, such as \S+cut: HTTP 500.*more than 3 URLs \(limit\)/s);
  t.notMatch(gaps, /command|jspider\./, 'no advice that a model cannot follow');
  site.routes['/'] = '<title>Home</title><main><p>Closed.</p></main>';
  t.match(await call('crawl', { url: site.url }), /^1 pages/, 'a site that has shrunk is taken as it is');
});
