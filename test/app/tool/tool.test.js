import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { jspider, launch } from '../../support/cli.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const BYTES = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const PAGE = `${links('/a', 'a#again', 'mailto:ann@example.org,bob@example.org?subject=x', 'mailto:ann@example.org')}<img src=b.png>`;

const tool = (args, options) => jspider(args, { command: 'jspider-tool', ...options });
const start = (t) =>
  serve(t, {
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /private'),
    '/page': typed('text/html', PAGE, { 'x-twice': ['1', '2'] }),
    '/moved': redirect('/page'),
    '/bytes': typed('application/octet-stream', gzipSync(BYTES), { 'content-encoding': 'gzip' }),
    '/missing': answer(404, { 'x-why': 'none' }, 'error page'),
    '/cut': (_request, response) =>
      response.writeHead(200, { 'content-length': 9 }).write('x', () => response.destroy()),
  });

t.jobs = 2;

t.test('headers and info describe the answer, also of an error', async (t) => {
  const { url } = await start(t);
  t.match(await tool(['headers', `${url}missing`]), { code: 3, stdout: /^x-why: none$/m, stderr: /HTTP 404/ });
  const { code, stdout } = await tool(['info', `${url}moved`]);
  t.equal(code, 0);
  t.match(
    stdout,
    `URL: ${url}page\nRedirected from: ${url}moved (302)\nStatus: 200 OK\nType: text/html\nSize: ${PAGE.length} bytes\n`,
  );
  t.match(stdout, '  x-twice: 1\n  x-twice: 2\n');
});

t.test('findlinks and email list each once, and request nothing more', async (t) => {
  const site = await start(t);
  t.equal((await tool(['findlinks', `${site.url}moved`])).stdout, `${site.url}a\n${site.url}b.png\n`);
  t.equal((await tool(['email', `${site.url}page`])).stdout, 'ann@example.org\nbob@example.org\n');
  t.strictSame(site.requested(), ['/moved', '/page', '/page']);
});

t.test("fetch prints the very bytes, with the configuration's site settings", async (t) => {
  const site = await start(t);
  const config = folder(t, {
    'jspider.properties': 'jspider.userAgent=Probe/1',
    'plugin.properties': 'jspider.plugin.1.config=linkcheck',
  });
  const cwd = folder(t);
  const args = ['fetch', `${site.url}bytes`, '-c', config, '-D', 'site.header.X-Key=k'];
  const { child, ended } = launch(args, { command: 'jspider-tool', cwd });
  child.stdout.setEncoding('hex');
  t.strictSame(await ended, { code: 0, signal: null, stdout: BYTES.toString('hex'), stderr: '' });
  t.match(site.log.at(-1).headers, { 'user-agent': 'Probe/1', 'x-key': 'k' });
  t.strictSame(readdirSync(cwd), []);
  t.match(await tool(['fetch', `${site.url}private`]), { code: 3, stdout: /^$/, stderr: /robots\.txt/ });
});

t.test('download writes a whole new file, or none', async (t) => {
  const { url } = await start(t);
  const cwd = folder(t);
  const download = (path, file) => tool(['download', url + path, file, '-D', 'site.retries=0'], { cwd });
  t.match(await download('bytes', 'saved'), { code: 0 });
  t.match(await download('page', 'saved'), { code: 2, stderr: /saved exists/ });
  t.match(await download('page', 'no/folder'), { code: 2, stderr: /cannot be written/ });
  t.match(await download('page', 'x'.repeat(300)), { code: 2, stderr: /cannot be written/ });
  for (const name of ['.', 'new/']) t.match(await download('page', name), { code: 2, stderr: /is a folder/ });
  t.match(await download('missing', 'other'), { code: 3, stderr: /HTTP 404/ });
  t.match(await download('cut', 'other'), { code: 3 });
  t.strictSame(readdirSync(cwd), ['saved']);
  t.strictSame(readFileSync(join(cwd, 'saved')), BYTES);
});
