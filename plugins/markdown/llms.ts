// The two files of https://llmstxt.org/: a list of the pages, and all of their text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { markdownText } from '../../src/index.js';
import { withoutFrontMatter } from './frontMatter.js';
import type { Entry, Section } from './sections.js';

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

/** Reads the pages back from their files, so that only one is in memory. */
export function* llmsFull(outDir: string, sections: Section[]): Iterable<string> {
  let gap = '';
  for (const { url, title, file } of sections.flatMap(([, members]) => members)) {
    const markdown = withoutFrontMatter(readFileSync(join(outDir, file), 'utf8'));
    const ownHeading = /^# [^\n]*/.exec(markdown)?.[0];
    const text = markdown.slice(ownHeading?.length ?? 0).replace(/^\n+/, '');
    const source = url.replace(/[\s<>]/g, encodeURIComponent);
    yield `${gap}${ownHeading ?? `# ${markdownText(title)}`}\n\nSource: <${source}>\n${text && `\n${text}\n`}`;
    gap = '\n---\n\n';
  }
}
