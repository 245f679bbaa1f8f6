import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { folder } from '../../support/site.js';

export const checkout = fileURLToPath(new URL('../../../', import.meta.url));
export const read = (page) => readFileSync(join(checkout, page), 'utf8');

export const MANUAL = readdirSync(join(checkout, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

/** The fenced blocks of a page. `language` is a pattern. */
export const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`\`\`\`(?:${language})\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);

/** A working folder outside the checkout, with the example site. */
export function userFolder(t, files) {
  const cwd = folder(t, files);
  cpSync(join(checkout, 'docs/example-site'), join(cwd, 'docs/example-site'), { recursive: true });
  return cwd;
}
