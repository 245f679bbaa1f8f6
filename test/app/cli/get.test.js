import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { get, PageError } from 'jspider';
import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { defines, jspider, launch } from '../../support/cli.js';
import { serveFlaky } from '../../support/flaky.js';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';

const ARTICLE = `<title>Basil</title><meta name="description" content="A herb"><nav><a href="/menu">Menu</a></nav>
  <main><h1>Basil</h1><p>Sow <b>basil</b> in <a href="may">May</a> &amp; June.</p><ol><li>Fill<li>Water</ol>
  <p class="ad">Buy now</p><pre>a\n  b</pre></main><script>x = 1</script>`;
const FORM = '<form method="post" action="/login"><input name="user"><input name="pass" type="password"></form>';
const SHELL = `<div id="root"></div><script>root.innerHTML = '<h1>Made by a script</h1>'</script>`;

const site = await serve(t, {
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /closed'),
  '/basil': ARTICLE,
  '/figure': '<main><p>A leaf.</p><img alt="Leaf" srcset="a,1.png, b.png 2x,c.png 3x"></main>',
  '/table': `<main><p>Yields.</p><table><caption>caption</caption><thead><tr><th>thead<th>a<tbody><tr><td>tbody<td>b
    <tr><td>c<td>d<tbody hidden><tr><td>unseen<td>e<tfoot><tr><td>tfoot<td>f<tr><td>g<td>h</table></main>`,
  '/moved': redirect('/basil'),
  '/forward': '<meta http-equiv="refresh" content="0; url=/basil">',
  '/frames': '<frameset><frame src="/basil"></frameset>',
  '/data': typed('application/json', '{"a":1}'),
  '/notes.txt': typed('text/plain', 'Plain notes.\n'),
  '/picture': typed('image/png', 'PNG'),
  '/broken.pdf': typed('application/pdf', '%PDF-1.4 and no more'),
  '/gone': answer(404, { 'content-type': 'text/html' }, '<p>No such herb.</p>'),
  '/loop': redirect('/loop'),
  '/shell': SHELL,
  '/challenge': answer(200, { 'cf-mitigated': 'challenge', 'content-type': 'text/html' }, 'Wait'),
  '/login': (request, response) =>
    (request.method === 'POST' ? redirect('/members', { 'set-cookie': 'session=1' }) : typed('text/html', FORM))(
      request,
      response,
    ),
  '/members': (request, response) =>
    (request.headers.cookie === 'session=1'
      ? typed('text/html', '<p>For members.</p><a href="/logout">Log out</a>')
      : redirect('/login'))(request, response),
});
const at = (path) => site.origin + path;
const MARKDOWN = `# Basil\n\nSow **basil** in [May](${at('/may')}) & June.`;

await t.test('prints each page that it can, names the others, and leaves nothing', async (t) => {
  const cwd = folder(t, { 'page.html': ARTICLE });
  const one = await jspider(['get', at('/moved'), '-H', 'Accept-Language: de'], { cwd, env: { TMPDIR: cwd } });
  t.equal(one.code, 0);
  t.ok(one.stdout.startsWith(MARKDOWN));
  t.equal(site.log.at(-1).headers['accept-language'], 'de');
  t.strictSame(readdirSync(cwd), ['page.html']);

  const many = await jspider(['get', at('/gone'), 'page.html', at('/notes.txt'), '--format', 'json'], { cwd });
  const [local, notes] = many.stdout.trim().split('\n').map(JSON.parse);
  t.equal(many.code, 3);
  t.equal(many.stderr, `error: ${at('/gone')}: HTTP 404 Not Found\n`);
  t.has(local, { title: 'Basil', description: 'A herb', type: 'html' });
  t.match(local.markdown, '[May](may)');
  t.has(notes, { type: 'text', markdown: 'Plain notes.', status: 200 });
});

await t.test('waits for the pace and for its retries, with nothing else to keep the process alive', async (t) => {
  const [flaky, closed] = [await serveFlaky(t), await serve(t, {})];
  closed.close();
  const urls = [...['busy', 'dropped', 'reset'].map((name) => flaky.url + name), closed.url, `${flaky.url}later`];
  const settings = { 'site.retries': 1, 'site.throttle.config.interval': 50 };
  const program = `import { get } from '${import.meta.resolve('jspider')}';
    console.log((await get('${flaky.url}busy?too')).markdown);`;
  const [{ code, stdout, stderr }, library] = await Promise.all([
    jspider(['get', ...urls, ...defines(settings)]),
    promisify(execFile)(process.execPath, ['--input-type=module', '--eval', program]),
  ]);
  t.strictSame([code, stdout.match(/^At .*/gm)], [3, ['At /busy', 'At /later']]);
  t.strictSame(stderr.match(/(?<=^error: )\S+(?=: )/gm), urls.slice(1, 4));
  t.equal(library.stdout, 'At /busy?too\n');
});

await t.test("keeps a local file's links as they lead", async (t) => {
  const hrefs = ['a', 'b/c', './', '../up', '../../', '/', '/docs/a'];
  const root = folder(t, { 'page.html': links(...hrefs) });
  t.strictSame((await get(join(root, 'page.html'), { formats: ['links'] })).links, hrefs);
});

await t.test('reads standard input, and answers for a crawl that was meant to print', async (t) => {
  const cwd = folder(t);
  const piped = launch(['get', '-', '--format', 'text'], { cwd });
  piped.child.stdin.end(ARTICLE);
  t.match((await piped.ended).stdout, /^Basil\n\nSow basil in May & June\.\n\n1\. Fill\n2\. Water\n\n.*a\n {2}b\n$/s);
  for (const [input, markdown] of [
    ['<section><h2>Basil</h2></section>', '## Basil\n'],
    ['Sow *it*', 'Sow \\*it\\*\n'],
    ['{"a":1}', '```json\n{"a":1}\n```\n'],
  ]) {
    const part = launch(['get', '-'], { cwd });
    part.child.stdin.end(input);
    t.equal((await part.ended).stdout, markdown);
  }
  for (const [flags, link] of [
    [[], '/'],
    [['--as', at('/a/b')], at('/')],
  ]) {
    const linked = launch(['get', '-', '--format', 'links', ...flags], { cwd });
    linked.child.stdin.end('<!doctype html><a href="/">Home</a>');
    t.equal((await linked.ended).stdout, `${link}\n`);
  }
  t.ok((await jspider([at('/basil'), 'markdown', '--dry-run'], { cwd })).stdout.startsWith(MARKDOWN));
  t.match(await jspider([at('/basil'), 'markdown', '-o', '-'], { cwd }), { code: 2, stderr: 'jspider get <url>' });
  t.strictSame(readdirSync(cwd), []);
});

await t.test('omit leaves out any part of a table', async (t) => {
  const parts = ['caption', 'thead', 'tbody', 'tfoot'];
  for (const omit of parts) {
    const { markdown } = await get(at('/table'), { omit });
    t.strictSame(
      markdown.match(/caption|thead|tbody|tfoot|unseen/g),
      parts.filter((part) => part !== omit),
      omit,
    );
  }
});

await t.test('gives the formats, and what a page stands for', async (t) => {
  const page = await get(at('/basil'), { formats: ['html', 'rawHtml', 'links'], omit: '.ad, ol, pre' });
  t.equal(page.markdown, MARKDOWN);
  t.match(page.html, `<a href="${at('/may')}">May</a> &amp; June.`);
  t.notMatch(page.html, /Menu|Buy|script/);
  t.equal(page.rawHtml, ARTICLE);
  const { html } = await get(at('/figure'), { formats: ['html'] });
  t.match(html, `srcset="${at('/a,1.png')}, ${at('/b.png')} 2x,${at('/c.png')} 3x"`);
  t.strictSame(page.links, [at('/menu'), at('/may')]);
  t.match((await get(at('/basil'), { mainContent: false })).markdown, /^\[Menu\]/);
  t.equal((await get(at('/basil'), { select: '.ad' })).markdown, 'Buy now');
  for (const path of ['/forward', '/frames']) t.ok((await get(at(path))).markdown.startsWith(MARKDOWN), path);
  t.equal((await get(at('/data'))).markdown, '```json\n{"a":1}\n```');
});

await t.test('refuses whatever is not the page', async (t) => {
  const causes = {
    ...{ '/gone': 'status', '/closed': 'robots', '/loop': 'redirects', '/challenge': 'wall', '/members': 'wall' },
    ...{ '/shell': 'parse', '/picture': 'parse', '/broken.pdf': 'parse' },
  };
  for (const [path, cause] of Object.entries(causes)) {
    const error = await get(at(path)).catch((thrown) => thrown);
    t.strictSame([error instanceof PageError, error.cause], [true, cause], path);
    if (path === '/gone') t.has(error.page, { status: 404, markdown: 'No such herb.' });
  }
  t.notOk(site.requested().includes('/closed'));
});

await t.test('sends an object as JSON, and refuses one where a plain value belongs', async (t) => {
  const echo = await serve(t, {
    '/': (request, response) => request.pipe(response.setHeader('content-type', 'application/json')),
  });
  t.match((await get(echo.url, { data: { a: 1 } })).markdown, '{"a":1}');
  t.equal(echo.log.at(-1).headers['content-type'], 'application/json');
  await t.rejects(get(echo.url, { cookies: { a: 1 } }), /`cookies` takes one plain value/);
});

await t.test('logs in', async (t) => {
  const overrides = { 'site.login.url': at('/login'), 'site.login.user': 'ann', 'site.login.password': 'secret' };
  t.match((await get(at('/members'), { overrides })).markdown, 'For members.');
  await t.rejects(get(at('/members'), { headers: { Cookie: 'session=old' } }), /do not log in/);
});

await t.test('renders, and takes a screenshot', needsBrowser, async (t) => {
  const file = join(folder(t), 'page.png');
  const { code, stdout } = await jspider(['get', at('/shell'), '--screenshot', file]);
  t.strictSame([code, stdout], [0, '# Made by a script\n']);
  t.equal(readFileSync(file).toString('latin1', 1, 4), 'PNG');
});
