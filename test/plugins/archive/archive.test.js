// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is shown counts
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import t from 'tap';
import { CDXIndexer } from 'warcio';
import { LOGIN, members, PASSWORD, TEXT_OF_NOTES } from '../../features/render/members.js';
import { docsifySite, json, shell, vueSite } from '../../features/render/sites.js';
import { needsBrowser, openBrowser } from '../../support/browser.js';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { answer, folder, links, serve, typed } from '../../support/site.js';
import { unzip } from '../../support/unzip.js';
import { replay } from './replay.js';

const TABS = { 'jspider.threads.renderers.count': 2 };
const sha256Of = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

const tagged = (type, body) => (request, response) =>
  (request.headers['if-none-match'] === '"1"' ? answer(304) : typed(type, body, { etag: '"1"' }))(request, response);

await t.test('applications replay with their sites gone', needsBrowser, async (t) => {
  const open = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };
  const echo = async (request, response) =>
    typed('application/json', Buffer.concat(await request.toArray()), open)(request, response);
  const api = await serve(t, { '/echo': echo }, { address: '127.0.0.2' });
  const posting = shell(`
    const post = (body, type) => fetch('${api.url}echo', { method: 'POST', body, headers: { 'content-type': type } }).then((r) => r.text());
    Promise.all([
      ...['a b', 'c&d'].map((id) => post(JSON.stringify({ query: 'item', ids: [id, 2] }), 'application/json')),
      post('n=1', 'application/x-www-form-urlencoded'),
      fetch('/data.txt').then((r) => r.text()),
      new Promise((onload) => Object.assign(new Image(), { src: '/' + 'dot.svg', onload })).then(({ target }) => target.width),
    ]).then((all) => app.append(all.join(' ')))`);
  const manual = docsifySite({
    'README.md': '# Home\n[more](more.md)',
    '_sidebar.md': '* [Home](/)',
    'more.md': '# More\nUnpack it.',
  });
  const vue = vueSite((id) => json({ name: `Item ${id}`, related: id === 0 ? [1] : [] }));
  const files = {
    ...manual,
    '/': `<title>Start</title>${links('/docs.html', '/item/0', '/posting')}`,
    '/docs.html': manual['/'],
    '/posting': posting,
    '/data.txt': tagged('text/plain', 'data'),
    '/dot.svg': tagged('image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'),
    '/sitemap.xml': answer(404),
  };
  const site = await serve(t, (target) => files[target] ?? vue(target));
  const outDir = folder(t);
  const options = { config: 'archive', outDir, overrides: TABS };
  t.strictSame((await crawl(t, site.url, options)).errors, []);
  t.equal(site.requested().filter((target) => target === '/vue.js').length, 1, 'for the browser and the crawl');
  site.log.length = 0;
  t.strictSame((await crawl(t, site.url, options)).errors, []);
  const validated = site.log.filter(({ headers }) => headers['if-none-match']).map(({ target }) => target);
  t.strictSame(validated.sort(), ['/data.txt', '/dot.svg'], "a refresh asks for scripts' files conditionally");

  const file = join(outDir, 'archive.wacz');
  const entries = await unzip(file);
  const manifest = JSON.parse(entries['datapackage.json']);
  t.match(manifest, { profile: 'data-package', wacz_version: '1.1.1', mainPageUrl: site.url, title: 'Start' });
  t.strictSame(
    manifest.resources.map(({ path, hash, bytes }) => [path, hash, bytes]),
    ['archive/data.warc.gz', 'indexes/index.cdxj', 'pages/pages.jsonl'].map((path) => [
      path,
      sha256Of(entries[path]),
      entries[path].length,
    ]),
  );
  t.equal(JSON.parse(entries['datapackage-digest.json']).hash, sha256Of(entries['datapackage.json']));
  const warc = entries['archive/data.warc.gz'];
  t.ok(warc.isStored);
  const lines = String(entries['indexes/index.cdxj']).trimEnd().split('\n');
  const ours = lines.map((line) => [line.split(' ')[0], JSON.parse(line.slice(line.indexOf('{')))]);
  const theirs = [];
  for await (const { urlkey, offset, length } of new CDXIndexer().iterIndex([{ filename: 'a', reader: [warc] }]))
    if (urlkey) theirs.push([urlkey, offset, length]);
  t.strictSame(lines, lines.toSorted());
  t.strictSame(
    ours.map(([key, { offset, length }]) => [key, offset, length]).sort(),
    theirs.sort(),
    'as warcio indexes it',
  );

  const pages = String(entries['pages/pages.jsonl']).trimEnd().split('\n').slice(1).map(JSON.parse);
  const paths = ['', 'docs.html', 'docs.html#/more', 'item/0', 'item/1', 'posting'];
  t.strictSame(
    pages.map(({ url }) => url).sort(),
    paths.map((path) => site.url + path),
  );
  const browser = await openBrowser(t);
  const live = await browser.newPage();
  const texts = {};
  for (const path of paths) {
    await live.goto('about:blank');
    await live.goto(site.url + path, { waitUntil: 'networkidle' });
    texts[site.url + path] = await live.evaluate(() => document.body.innerText.trim());
  }
  t.match(texts[`${site.url}posting`], /"a b".*"c&d".* n=1 data 7$/);
  for (const server of [site, api]) server.close();
  const { textAt, missed } = await replay(t, browser, file, site.url);
  for (const [url, text] of Object.entries(texts)) t.equal(await textAt(url, text), text, url);
  t.strictSame(missed, []);

  await t.test('no secret goes into the archive of a login, which still replays', async (t) => {
    const app = members();
    const site = await serve(t, app.routes);
    const outDir = folder(t);
    const overrides = { ...TABS, ...LOGIN, 'site.header.X-Api-Key': 'made-up-key' };
    t.strictSame((await crawl(t, site.url, { config: 'archive', outDir, overrides, plugins: ['warc'] })).errors, []);
    const entries = await unzip(join(outDir, 'archive.wacz'));
    const warc = readFileSync(
      join(
        outDir,
        readdirSync(outDir).find((name) => name.endsWith('.warc.gz')),
      ),
    );
    for (const all of [
      gunzipSync(warc),
      gunzipSync(entries['archive/data.warc.gz']) + Object.values(entries).slice(1).join(),
    ]) {
      t.match(String(all), 'secret of /note/3');
      t.strictSame(
        [PASSWORD, app.valid, 'made-up-key', 'c00kie'].filter((secret) => all.includes(secret)),
        [],
      );
    }
    site.close();
    const { textAt } = await replay(t, browser, join(outDir, 'archive.wacz'), site.url);
    t.equal(await textAt(`${site.url}note/1`, TEXT_OF_NOTES['/note/1']), TEXT_OF_NOTES['/note/1']);
  });
});

await t.test('without a browser, served pages are archived, and an app shell is an error', async (t) => {
  const page = (request, response) =>
    typed('text/html', gzipSync(`${links('/app', '/file?key=made-up-key')}<p>${request.headers.cookie}`), {
      'content-encoding': 'gzip',
    })(request, response);
  const site = await serve(t, { '/': page, '/file?key=made-up-key': 'file', '/app': shell('start()') });
  const outDir = folder(t);
  const headers = ['-H', 'X-Key: made-up-key', '-H', 'Cookie: theme=dark; sid=a1b2c3'];
  const { code, stderr } = await jspider([site.url, 'archive', '--out', outDir, ...headers], {
    env: { NODE_OPTIONS: `--import=data:text/javascript,process.env.PATH=''` },
  });
  t.equal(code, 3);
  t.match(stderr, `scripts build ${site.url}app, and no browser ran them`);
  const warc = String(gunzipSync((await unzip(join(outDir, 'archive.wacz')))['archive/data.warc.gz']));
  t.match(warc, '<p>theme=dark; sid=redacted');
  t.match(warc, 'GET /file?key=redacted HTTP');
});
