import t from 'tap';
import { search } from '../../../build/plugins/search/lookup.js';
import { crawl } from '../../support/crawl.js';
import { folder, links, serve } from '../../support/site.js';

const page = (title, main) => `<title>${title}</title><main><h1>${title}</h1>${main}</main>`;
const prose = (topic) => `Much more could be said of ${topic}, and of all that goes with it. `.repeat(4);
const mention = (id) => `<h2 id=${id}>${id}</h2><p>${prose(id)} It lies in the current working directory.</p>`;
const routes = {
  '/source': page('Source', `<pre>${'send(url, dont_filter=dont_filter, timeout=max_wait)\n'.repeat(30)}</pre>`),
  '/guide': page('Guide', `<p>${prose('retries')} Set dont_filter for them, since dont_filter is off.</p>`),
  '/request': page(
    'Request',
    `<p>${prose('requests')}</p><ul><li><b>url</b> (str) – where to go<li><b>dont_filter</b> (bool) – lets it repeat</ul>`,
  ),
  '/options': page(
    'Options',
    `<p>${prose('options')}</p><table><tr><th>Name<th>Meaning<tr><td><code>max_wait</code><td>How long</table>`,
  ),
  '/process': page(
    'Process',
    `${['reports', 'logs', 'dumps'].map(mention).join('')}<h2 id=cwd>cwd()</h2><p>Returns the current working directory.</p>`,
  ),
};
const site = await serve(t, {
  ...routes,
  '/': page('Home', `<p>Welcome.</p><nav>${links(...Object.keys(routes))}</nav>`),
});
const outDir = folder(t);
await crawl(t, site.url, { config: 'markdown', outDir });
const found = (query) => search([outDir], query, 10).map(({ url }) => url.slice(site.origin.length));

await t.test("a parameter's entry comes before its mentions, and those before a source listing", async (t) => {
  t.strictSame(found('dont_filter'), ['/request', '/guide', '/source']);
  t.strictSame(found('max_wait'), ['/options', '/source']);
});

await t.test('a section that opens with the words comes before those that mention them', async (t) => {
  t.equal(found('how do I get the current working directory')[0], '/process#cwd');
});
