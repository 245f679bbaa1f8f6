import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import t from 'tap';
import { checkout, MANUAL, read } from './pages.js';

await t.test('every link between the pages leads somewhere', async (t) => {
  const pages = ['README.md', 'CHANGELOG.md', ...MANUAL];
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
});

await t.test('the README lists every page', async (t) => {
  t.strictSame(
    MANUAL.filter((page) => !read('README.md').includes(`(${page})`)),
    [],
  );
});

await t.test('the pages that messages and comments name exist', async (t) => {
  const named = ['src', 'plugins', 'config']
    .flatMap((top) => readdirSync(join(checkout, top), { recursive: true }).map((name) => join(top, name)))
    .filter((file) => /\.(ts|js|properties)$/.test(file))
    .flatMap((file) => read(file).match(/(?<![\w/])docs\/[\w-]+\.md/g) ?? []);
  t.ok(named.includes('docs/configuration.md'));
  t.strictSame(
    named.filter((page) => !MANUAL.includes(page)),
    [],
  );
});
