// The two files of https://llmstxt.org/: a list of the pages, and all of their text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { markdownText } from '../../src/index.js';
import { withoutFrontMatter } from './frontMatter.js';
import type { MarkdownDocument } from './records.js';

export interface Entry extends Pick<MarkdownDocument, 'url' | 'title' | 'description'> {
  /** Relative to the output folder. */
  file: string;
}

/** By the first folder below the one that all files share. A folder's own page comes first in it. */
function sectionsOf(entries: Entry[]): [heading: string, entries: Entry[]][] {
  const foldersOf = ({ file }: Entry): string[] => file.split('/').slice(0, -1);
  const first = entries.length > 0 ? foldersOf(entries[0]) : [];
  let shared = first.length;
  for (const folders of entries.map(foldersOf)) {
    const differs = first.findIndex((folder, depth) => folder !== folders[depth]);
    if (differs >= 0) shared = Math.min(shared, differs);
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  const keyOf = (entry: Entry): string =>
    `${foldersOf(entry)[shared] ?? ''} ${entry.file.replace(/(?:(?<=\/)index)?\.md$/, '')}`;
  const sorted = entries
    .map((entry) => ({ entry, key: keyOf(entry) }))
    .sort((a, b) => compare(a.key, b.key) || (a.entry.file < b.entry.file ? -1 : 1));
  const sections = new Map<string, Entry[]>();
  for (const { entry } of sorted) {
    const folder = foldersOf(entry)[shared] ?? '';
    if (!sections.has(folder)) sections.set(folder, []);
    sections.get(folder)?.push(entry);
  }
  return [...sections].map(([folder, members]) => [folder || 'Pages', members]);
}

export function* llmsIndex(site: Pick<Entry, 'title' | 'description'>, entries: Entry[]): Iterable<string> {
  yield `# ${markdownText(site.title)}\n`;
  if (site.description) yield `\n> ${markdownText(site.description)}\n`;
  for (const [heading, members] of sectionsOf(entries)) {
    const lines = members.map(({ title, description, file }) => {
      // Many sites give every page the description of the whole.
      const note = description && description !== site.description ? `: ${markdownText(description)}` : '';
      return `- ${markdownText(title, file)}${note}\n`;
    });
    yield `\n## ${markdownText(heading)}\n\n${lines.join('')}`;
  }
}

/** Reads the pages back from their files, so that only one is in memory. */
export function* llmsFull(outDir: string, entries: Entry[]): Iterable<string> {
  let gap = '';
  for (const { url, title, file } of sectionsOf(entries).flatMap(([, members]) => members)) {
    const markdown = withoutFrontMatter(readFileSync(join(outDir, file), 'utf8'));
    const ownHeading = /^# [^\n]*/.exec(markdown)?.[0];
    const text = markdown.slice(ownHeading?.length ?? 0).replace(/^\n+/, '');
    const source = url.replace(/[\s<>]/g, encodeURIComponent);
    yield `${gap}${ownHeading ?? `# ${markdownText(title)}`}\n\nSource: <${source}>\n${text && `\n${text}\n`}`;
    gap = '\n---\n\n';
  }
}
