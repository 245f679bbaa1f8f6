import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { blocks, checkout, userFolder } from './pages.js';

await t.test('the plugins of the manual work outside the checkout', async (t) => {
  const [titles, tally] = blocks('docs/plugins.md', 'js').filter((code) => code.includes('export default'));
  const cwd = userFolder(t, { 'titles.js': titles, 'tally.js': tally });
  const results = [];
  for (const line of blocks('docs/plugins.md', 'sh').join('').trim().split('\n')) {
    results.push(await jspider(line.split(' ').slice(1), { cwd }));
  }
  t.match(results, [
    { code: 0, stderr: /warning: 404 .*pruning/ },
    { code: 0, stdout: /^\{"url":"http:\/\/local.invalid\/","title":"\w/ },
    { code: 0, stdout: /^1\n$/ },
  ]);
  const [out] = readdirSync(join(cwd, 'jspider-out'));
  const written = readFileSync(join(cwd, 'jspider-out', out, 'titles.txt'), 'utf8');
  t.equal(written.split('\n').length, results[1].stdout.split('\n').length);
});

await t.test("the library's examples run", async (t) => {
  const [pages, main] = blocks('docs/library.md', 'js');
  const cwd = userFolder(t, { 'pages.mjs': pages, 'main.mjs': main });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(checkout, join(cwd, 'node_modules/jspider'));
  const printedBy = (file) => execFileSync(process.execPath, [file], { cwd, encoding: 'utf8', env: {} });
  t.match(printedBy('pages.mjs'), /^(http:\/\/local.invalid\/\S* \w.*\n){5,}$/);
  t.match(printedBy('main.mjs'), /^404 .*pruning.html\ncompleted: \d\d visited\n$/);
});
