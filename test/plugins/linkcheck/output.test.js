import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import t from 'tap';
import { jspider, launch } from '../../support/cli.js';
import { folder, links } from '../../support/site.js';
import { check } from './check.js';

const OFFLINE = ['-D', 'plugin.linkcheck.external=false'];

await t.test('a build folder is checked at its public address, by file and line', async (t) => {
  const cwd = folder(t, {
    'public/index.html': links(
      'guide/',
      'guide/index.html',
      'guide',
      'about#team',
      'https://docs.example.org/v2/about',
    ),
    'public/guide/index.html': `\n${links('https://docs.example.org/v2/gone', '/v2/about#nope', '/v1/elsewhere')}`,
    'public/about.html': `<p id="team">\n\n${links('#/route')}`,
    'public/orphan, 50%.html': '<a href="gone">`a`|<i>&lt;b&gt;</i> ##[error]\x1b[2J</a>',
  });
  const args = ['./public', 'checkErrors', '--as', 'https://docs.example.org/v2/', '--out', 'out', ...OFFLINE];
  const { code, stdout } = await jspider(args, { cwd, env: { GITHUB_ACTIONS: 'true' } });
  const read = (name) => readFileSync(join(cwd, 'out', name), 'utf8');
  t.equal(code, 1);

  const findings = JSON.parse(read('findings.json'));
  t.strictSame(
    findings
      .filter(({ verdict }) => verdict === 'broken')
      .map(({ url, referrers }) => [url, ...referrers.map(({ file, line }) => `${file}:${line}`)]),
    [
      ['https://docs.example.org/v2/about#nope', 'public/guide/index.html:3'],
      ['https://docs.example.org/v2/gone', 'public/guide/index.html:2', 'public/orphan, 50%.html:1'],
    ],
  );

  const commands = stdout.split('\n').filter((line) => line.startsWith('::'));
  t.strictSame(
    commands.map((line) => line.split('::')[1]),
    [
      'warning file=public/about.html,line=3,title=Link unverifiable',
      'error file=public/guide/index.html,line=2,title=Link broken',
      'error file=public/guide/index.html,line=3,title=Link broken',
      'error file=public/orphan%2C 50%25.html,line=1,title=Link broken',
    ],
  );
  t.notOk(stdout.includes('\x1b'), 'crawled text cannot drive the terminal');
  t.notMatch(stdout.replace(/^::.*/gm, ''), /##\[/, 'or the CI runner');

  const $ = load(read('findings.xml'), { xml: true });
  t.strictSame([$('testsuite').attr('failures'), $('failure').length, $('skipped').length], ['2', 2, 1]);
  t.match($('failure').last().text(), 'public/orphan, 50%.html:1 `a`|<b>');
  t.match(read('findings.md'), '(line 1, `` `a`|<b> ##[error]\\u001b[2J ``)');
});

await t.test('only broken links give exit 1, and standard output holds one format alone', async (t) => {
  const cwd = folder(t, { 'site/index.html': links('#/route') });
  const { code, stdout } = await jspider(['site', 'checkErrors', '-D', 'plugin.linkcheck.format=json'], { cwd });
  t.equal(code, 0);
  t.match(JSON.parse(stdout), [{ verdict: 'unverifiable' }]);
});

await t.test('the list goes to a library caller only if it asks, and a closed pipe changes no verdict', async (t) => {
  const site = folder(t, { 'index.html': links('gone') });
  const written = t.capture(process.stdout, 'write', process.stdout.write);
  await check(t, site);
  t.notMatch(JSON.stringify(written.args()), /Checked 1 link/);
  let printed = '';
  const print = async (texts) => {
    for await (const text of texts) printed += text;
  };
  await check(t, site, {}, { print });
  t.match(printed, 'Checked 1 link');

  const { child, ended } = launch([site, 'checkErrors', '--quiet'], { cwd: folder(t) });
  child.stdout.destroy();
  t.match(await ended, { code: 1, stderr: /^error: The link check failed on 1 URL.\n$/ });
});

const manual = readFileSync(new URL('../../../docs/link-checking.md', import.meta.url), 'utf8');

await t.test("the manual's CI recipe passes on a known fault", async (t) => {
  const args = /npx --no jspider ([\s\S]*?)\n- /.exec(manual)[1].split(/\s+/);
  const cwd = folder(t, { 'public/index.html': links('gone'), 'known-links.txt': 'broken /v2/gone' });
  t.match(await jspider(args, { cwd }), { code: 0, stdout: /broken \(known\)/ });
  t.match(readFileSync(join(cwd, 'link-check/findings.md'), 'utf8'), '1 URL broken (0 new)');
});

await t.test('the example in the manual', async (t) => {
  const [, command, output] = /```console\n\$ jspider (.*)\n([^`]*)```/.exec(manual);
  const cwd = folder(t);
  cpSync(new URL('../../../docs/example-site', import.meta.url), join(cwd, 'docs/example-site'), { recursive: true });
  t.equal((await jspider(command.split(' '), { cwd })).stdout, output);
});
