import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import t from 'tap';
import { crawl, pluginFile } from '../support/crawl.js';
import { json, servePosts } from '../support/posts.js';
import { answer, folder } from '../support/site.js';

const resourcesOf = ({ events }, type) => events.filter((event) => event.type === type).map(({ resource }) => resource);

await t.test('a plugin sends bodies, headers and forms', async (t) => {
  const site = await servePosts(t, ({ method, target }) => {
    if (target === '/') {
      return `<form id=a method=post action=/find><input name=q value=old><input type=hidden name=csrf value=7></form>
        <form id=unnamed method=post action=/delete></form><a href=/api>api</a>`;
    }
    return target === '/busy' ? answer(503) : json({ method });
  });
  const plugin = pluginFile(
    t,
    `{ name: 'poster', types: ['text/html', 'application/json'], think(page) {
      if (page.mime !== 'text/html') return page.emit('answers', { url: page.url, ...page.json, sent: page.request.body });
      page.follow('/api', { method: 'post', body: { n: 1 }, headers: { 'X-Key': 'k' } });
      page.follow('/api', { body: '{"n":1}' });
      page.follow('/api', { body: 'n=2', methd: 'PUT' });
      page.follow('/api', { method: 'PUT', body: new URLSearchParams({ n: 2 }) });
      page.follow('/busy', { method: 'POST' });
      page.emit('sent', { form: page.submit('#a', { q: 'é' }), none: page.submit('#b') });
    } }`,
  );
  const outDir = folder(t);
  const run = await crawl(t, site.url, { outDir, plugins: [plugin, 'warc'], read: ['answers', 'sent'] });
  t.match(run.errors, [/1 of 7 wanted pages is missing.*busy: HTTP 503/s]);
  t.strictSame(site.lines().sort(), [
    'GET /',
    'GET /api',
    'POST /api n=2',
    'POST /api {"n":1}',
    'POST /busy',
    'POST /find q=%C3%A9&csrf=7',
    'PUT /api n=2',
  ]);
  const headersOf = (body) => site.asked.find((request) => request.body === body).headers;
  t.match(headersOf('{"n":1}'), { 'content-type': 'application/json', 'x-key': 'k', referer: site.url });
  t.equal(headersOf('n=2')['content-type'], 'application/x-www-form-urlencoded');
  t.strictSame(run.records.sent, [{ form: true, none: false }]);
  t.strictSame(
    run.records.answers.filter(({ url }) => url === `${site.url}api`).map(({ method, sent }) => [method, sent]),
    [
      ['GET', undefined],
      ['POST', '{"n":1}'],
      ['POST', 'n=2'],
      ['PUT', 'n=2'],
    ],
    'like answers to different requests are no duplicates',
  );
  t.match(resourcesOf(run, 'ResourceFetchError'), [{ url: `${site.url}busy`, method: 'POST', status: 503 }]);
  t.notMatch(JSON.stringify(run.links), '#');
  t.match(run.logged.join('\n'), 'page.follow has no option "methd"');

  const warc = gunzipSync(
    readFileSync(
      join(
        outDir,
        readdirSync(outDir).find((name) => name.endsWith('.warc.gz')),
      ),
    ),
  );
  t.strictSame(String(warc).match(/^[A-Z]+ \/api/gm), ['GET /api', 'POST /api', 'POST /api', 'PUT /api']);
  t.match(String(warc), /application\/json\r\nContent-Length: 7\r\n\r\n\{"n":1\}/);
});

await t.test('redirects follow RFC 9110', async (t) => {
  const other = await servePosts(t, () => 'there');
  const site = await servePosts(t, ({ method, target }) => {
    const status = Number(/^\/(3\d\d)$/.exec(target)?.[1]);
    if (status) return answer(status, { location: `/after${status}` });
    if (target === '/away') return answer(307, { location: other.url });
    if (target === '/loop') return answer(308, { location: '/loop' });
    return target === '/self' && method === 'POST' ? answer(303, { location: '/self' }) : 'page';
  });
  const plugin = pluginFile(
    t,
    `{ name: 'poster', think(page) {
      if (page.url !== page.baseUrl) return;
      for (const path of [301, 302, 303, 307, 308, 'away', 'loop', 'self']) {
        page.follow('/' + path, { body: 'a=1', headers: { authorization: 'key' }, checkOnly: path === 'away' });
      }
      page.follow('/302', { method: 'PUT', body: 'b=2' });
    } }`,
  );
  const run = await crawl(t, site.url, { plugins: [plugin] });
  t.strictSame(
    site
      .lines()
      .filter((line) => /after|self|loop/.test(line))
      .sort(),
    [
      'GET /after301',
      'GET /after302',
      'GET /after303',
      'GET /self',
      'POST /after307 a=1',
      'POST /after308 a=1',
      'POST /loop a=1',
      'POST /self a=1',
      'PUT /after302 b=2',
    ],
  );
  const { headers } = site.asked.find(({ target }) => target === '/after303');
  t.strictSame([headers.authorization, headers['content-type']], ['key', undefined]);
  t.strictSame([other.lines(), other.asked[0].headers.authorization], [['POST / a=1'], undefined]);
  t.strictSame(
    resourcesOf(run, 'ResourceFetchError').map(({ reason }) => reason),
    ['redirect loop'],
  );
});

await t.test('jspider.data is posted to the starting point, and again by a refresh', async (t) => {
  let status = 200;
  const site = await servePosts(t, ({ method, target }) =>
    method === 'POST'
      ? answer(status, { 'content-type': 'text/html', etag: '"1"', location: '/a' }, '<p>posted<a href=/a>a</a>')
      : target,
  );
  const outDir = folder(t);
  const run = (data, more) =>
    crawl(t, site.url, { config: 'download', outDir, overrides: { 'jspider.data': data, ...more } });
  t.strictSame((await run('[1]')).errors, []);
  t.match((await run('[1]')).changes, { same: 2, new: 0, gone: 0 });
  t.match((await run('q=1', { 'site.header.Content-Type': 'text/x-own' })).resources['/'], {
    method: 'POST',
    change: 'new',
  });
  t.strictSame(site.lines(), ['POST / [1]', 'GET /a', 'POST / [1]', 'GET /a', 'POST / q=1', 'GET /a']);
  t.equal(site.asked[2].headers['if-none-match'], undefined);
  t.strictSame(
    [0, 4].map((at) => site.asked[at].headers['content-type']),
    ['application/json', 'text/x-own'],
  );
  const index = readdirSync(outDir, { recursive: true }).find((name) => name.endsWith('index.html'));
  t.match(readFileSync(join(outDir, index), 'utf8'), 'posted');
  status = 301;
  t.match((await run('q=3')).logged.join('\n'), `a 301 drops the body of a POST. To send it, start at ${site.url}a`);
  status = 400;
  t.match((await run('q=2')).errors, [/could not be fetched: HTTP 400/]);
});

await t.test("a plugin's paging by view state ends where a page repeats", async (t) => {
  let serial = 0;
  const site = await servePosts(t, ({ form }) => {
    const page = Math.min(3, Number.parseInt(form.get('__VIEWSTATE') ?? '0', 10) + 1);
    return `<h1>${page}</h1><form method=post><input type=hidden name=__VIEWSTATE value=${page}-${serial++}><button>next`;
  });
  const think = "think(page) { page.emit('pages', { n: page.select('h1').text() }); page.submit('form'); }";
  const run = await crawl(t, site.url, { plugins: [pluginFile(t, `{ name: 'pager', ${think} }`)], read: ['pages'] });
  t.strictSame([run.records.pages, site.asked.length], [[{ n: '1' }, { n: '2' }, { n: '3' }], 4]);
});
