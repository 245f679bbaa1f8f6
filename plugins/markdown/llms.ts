// The two files of https://llmstxt.org/: a list of the pages, and all of their text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { markdownText } from '../../src/index.js';
import { withoutFrontMatter } from './frontMatter.js';
import type { Entry, Section } from './sections.js';

const LINE_FEED = 0x0a;
const RULE = Buffer.from('\n---\n\n');
const CHUNK_BYTES = 1 << 20;

export function* llmsIndex(site: Pick<Entry, 'title' | 'description'>, sections: Section[]): Iterable<string> {
  yield `# ${markdownText(site.title)}\n`;
  if (site.description) yield `\n> ${markdownText(site.description)}\n`;
  for (const [heading, members] of sections) {
    const lines = members.map(({ title, description, file }) => {
      // Many sites give every page the description of the whole.
      const note = description && description !== site.description ? `: ${markdownText(description)}` : '';
      return `- ${markdownText(title, file)}${note}\n`;
    });
    yield `\n## ${markdownText(heading)}\n\n${lines.join('')}`;
  }
}

function* partsOf(outDir: string, { url, title, file }: Entry): Iterable<Buffer> {
  const markdown = withoutFrontMatter(readFileSync(join(outDir, file)));
  const hasHeading = markdown.toString('latin1', 0, 2) === '# ';
  let start = hasHeading ? Math.max(0, markdown.indexOf('\n')) : 0;
  yield hasHeading ? markdown.subarray(0, start) : Buffer.from(`# ${markdownText(title)}`);
  while (markdown[start] === LINE_FEED) start++;
  const source = url.replace(/[\s<>]/g, encodeURIComponent);
  yield Buffer.from(`\n\nSource: <${source}>\n${start < markdown.length ? '\n' : ''}`);
  yield markdown.subarray(start);
}

/** Reads the pages back from their files, so that only a few are in memory. */
export function* llmsFull(outDir: string, sections: Section[]): Iterable<Buffer> {
  let parts: Buffer[] = [];
  let size = 0;
  for (const [at, entry] of sections.flatMap(([, members]) => members).entries()) {
    if (at > 0) parts.push(RULE);
    for (const part of partsOf(outDir, entry)) {
      parts.push(part);
      size += part.length;
    }
    if (size < CHUNK_BYTES) continue;
    yield Buffer.concat(parts);
    [parts, size] = [[], 0];
  }
  yield Buffer.concat(parts);
}
