// Converts each page of a folder with mdream's native build, and writes it to another: node mdream.js MDREAM_DIR FROM TO
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [peers, from, to] = process.argv.slice(2);
const { htmlToMarkdown } = await import(pathToFileURL(createRequire(`${peers}/`).resolve('mdream')));

for (const name of readdirSync(from, { recursive: true }).filter((one) => one.endsWith('.html'))) {
  const file = join(to, name.replace(/html$/, 'md'));
  mkdirSync(dirname(file), { recursive: true });
  // With `minimal` it finds the main content and writes front matter, as the job does.
  writeFileSync(
    file,
    htmlToMarkdown(readFileSync(join(from, name), 'utf8'), { minimal: true, origin: 'http://localhost' }),
  );
}
