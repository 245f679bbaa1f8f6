import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { exported, jspider, launch } from '../../support/cli.js';
import { pluginFile, tree } from '../../support/crawl.js';
import { freePort } from '../../support/port.js';
import { folder, links, serve, typed } from '../../support/site.js';

const manual = readFileSync(new URL('../../../docs/commands.md', import.meta.url), 'utf8');

await t.test('crawls into a default folder, which export and why then read', async (t) => {
  const cwd = folder(t);
  const site = await serve(t, {
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /old'),
    '/': links('about', 'lost'),
    '/about': links('old'),
  });
  const { code, stdout, stderr } = await jspider([site.origin.replace('http://', '')], { cwd });
  const name = `127.0.0.1_${new URL(site.url).port}-default`;
  t.strictSame([code, stdout, readdirSync(join(cwd, 'jspider-out'))], [0, '', [name]]);
  t.match(stderr, `ResourceFetchError 404 ${site.url}lost`);
  t.match(stderr, '4: 2 fetched, 1 failed, 1 forbidden');
  t.match(stderr, `Output    jspider-out/${name}\n`);
  t.match(stderr, /held the crawl back/);
  t.notMatch(stderr, '\x1b');

  const csv = await jspider(['export', 'resources', '--format', 'csv'], { cwd });
  t.equal(
    csv.stdout.split('\r\n')[0],
    'url,state,status,mime,size,timeMs,depth,redirectTo,reason,change,duplicateOf,method,rendered,leftOut',
  );
  t.strictSame((await exported('links', join(cwd, 'jspider-out', name))).at(-1), {
    from: `${site.url}about`,
    to: `${site.url}old`,
    kind: 'link',
  });
  const [, documented] = /\$ jspider why \/old\n(.*?)```/s.exec(manual);
  t.equal(
    (await jspider(['why', '/old'], { cwd })).stdout,
    documented.replaceAll('http://localhost:8000', site.origin),
  );
  t.notMatch((await jspider(['why', '/about'], { cwd })).stdout, 'previous run');
  t.match(await jspider(['why', '/never'], { cwd }), { code: 1, stderr: /was never found/ });
  t.match(await jspider(['export', 'resource'], { cwd }), {
    stderr: /no "resource" records. It has: resources, links/,
  });
});

await t.test('bad usage exits 2, says why, and writes nothing', async (t) => {
  const cwd = folder(t);
  const { url, log } = await serve(t, {});
  const cases = [
    [[], /Usage: jspider/],
    [['nowhere'], /no such file or folder/],
    [['ftp://127.0.0.1/'], /no http or https URL/],
    [['file://elsewhere/site'], /file:..elsewhere.site cannot be read/],
    [[`${process.execPath}/page`], /no such file or folder/],
    [['http://me:pass/word@127.0.0.1/'], /"http:..\*{3}@127.0.0.1." is no http .* %2F/],
    [['exprot', 'resources'], /Did you mean export\?/],
    [['--out', 'elsewhere', 'export', 'links'], /options after "export"/],
    [[url, '--out', ''], /output folder .* is empty/],
    [[url, '--frsh'], /--fresh/],
    [['audit', url], /Write: jspider <url> audit/],
    [['javadoc', url], /Write: jspider <url> javadoc/],
    [['export', 'links', '--json'], /Did you mean --format json\?\)\nTry jspider export --help/],
    [[url, '-D', 'site.auth.password:secret'], /^error: -D site.auth.password has no "=". Write -D key=value.\n$/],
    [[url, '-D', 'site.timeot=1'], /site.timeout/],
    [[url, 'chekErrors'], /checkErrors/],
    [['export', 'resources'], /There is no crawl under/],
    [['export', 'links', '--format', 'yaml'], /jsonl, json, csv, xml/],
  ];
  const results = await Promise.all(cases.map(([args]) => jspider(args, { cwd })));
  for (const [index, [args, stderr]] of cases.entries()) t.match(results[index], { code: 2, stderr }, args.join(' '));
  t.strictSame([readdirSync(cwd), log], [[], []]);
});

await t.test('a failed check exits 1, and a failed plugin or base URL 3', async (t) => {
  const site = await serve(t, tree(1));
  const run = (url, ...args) => jspider([url, '-q', '--out', folder(t), '-D', 'site.retries=0', ...args]);
  const failing = pluginFile(t, `{ name: 'strict', think: (page) => page.fail('no \\x1b[2Jgood') }`);
  t.hasStrict(await run(site.url, '--plugin', failing), { code: 1, stderr: 'error: no \\u001b[2Jgood\n' });
  const throwing = pluginFile(t, `{ name: 'clumsy', finish() { throw new Error('boom'); } }`);
  t.match(await run(site.url, '--plugin', throwing), { code: 3, stderr: /clumsy failed in finish: boom/ });
  const waiting = pluginFile(t, `{ name: 'waiting', finish: () => new Promise(() => {}) }`);
  t.match(await run(site.url, '--plugin', waiting), { code: 3, stderr: /promise that can never settle/ });
  t.match(await run(`http://127.0.0.1:${await freePort()}/`), { code: 3, stderr: /refused/i });
});

await t.test('a damaged store is called so', async (t) => {
  const [site, out] = [await serve(t, tree(1)), folder(t)];
  await jspider([site.url, '-q', '--out', out]);
  truncateSync(join(out, 'crawl.sqlite'), 9000);
  t.match(await jspider([site.url, '--out', out]), { code: 3, stderr: /output folder is damaged .* another --out/ });
});

await t.test('export ends quietly when its reader goes away', async (t) => {
  const [site, out] = [await serve(t, tree(2000)), folder(t)];
  await jspider([site.url, '-q', '--out', out]);
  const { child, ended } = launch(['export', 'resources', '--out', out]);
  child.stdout.destroy();
  t.hasStrict(await ended, { code: 0, stderr: '' });
});

await t.test('the manual names every option, and the help every job', async (t) => {
  const { stdout } = await jspider(['--help']);
  const options = stdout.match(/(?<=^ {2}(-\w, )?)--[a-z-]+/gm).filter((name) => !/help|version/.test(name));
  t.ok(options.length > 5);
  for (const option of options) t.match(manual, option);
  for (const job of readdirSync(new URL('../../../config', import.meta.url))) {
    if (job !== 'default') t.match(stdout, `jspider <url> ${job} `);
  }
});

await t.test('a terminal gets a live view', { skip: process.platform !== 'linux' && 'needs util-linux' }, (t) => {
  const example = fileURLToPath(new URL('../../../bin/example.js', import.meta.url));
  const { status, stdout } = spawnSync('script', ['-qec', '"$NODE" "$EXAMPLE"', '/dev/null'], {
    cwd: folder(t),
    env: { PATH: process.env.PATH, TERM: 'xterm', NODE: process.execPath, EXAMPLE: example },
    encoding: 'utf8',
  });
  t.equal(status, 0);
  t.match(stdout, /\d+ done +\d+ queued +[\d,]+ a second +\d+ errors.*spiders .*% of 64 busy.*thinkers .*Crawled /s);
  t.end();
});
