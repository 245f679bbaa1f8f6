import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { jspider } from '../support/cli.js';
import { folder } from '../support/site.js';

const checkout = fileURLToPath(new URL('../../', import.meta.url));
const read = (page) => readFileSync(join(checkout, page), 'utf8');
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);

function userFolder(t, files) {
  const cwd = folder(t, files);
  cpSync(join(checkout, 'docs/example-site'), join(cwd, 'docs/example-site'), { recursive: true });
  return cwd;
}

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

await t.test('every link between the pages leads somewhere', async (t) => {
  const pages = [
    'README.md',
    ...readdirSync(join(checkout, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page) =>
    read(page)
      .match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/```.*?```|`[^`\n]*`/gs, '')
        .matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g),
    ]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(checkout, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  t.strictSame(broken, []);
  t.strictSame(
    pages.slice(1).filter((page) => !read('README.md').includes(`(${page})`)),
    [],
    'the README lists every page',
  );
});
