import type { MarkdownDocument } from './records.js';

export interface Entry extends Pick<MarkdownDocument, 'url' | 'title' | 'description'> {
  /** Relative to the output folder. */
  file: string;
  heading: string | undefined;
  noindex: boolean;
}

export type Section = [heading: string, entries: Entry[]];

/** In llms.txt, this section holds what a reader may skip. */
const OPTIONAL = 'Optional';

const foldersOf = ({ file }: Entry): string[] => file.split('/').slice(0, -1);

function countSharedFolders(entries: Entry[]): number {
  const [first = [], ...others] = entries.map(foldersOf);
  const sharedWith = (folders: string[]): number => [...first, null].findIndex((name, at) => name !== folders[at]);
  return others.reduce((least, folders) => Math.min(least, sharedWith(folders)), first.length);
}

/** Where pages have one title, as in many single-page applications, their headings tell them apart. */
function withDistinctTitles(entries: Entry[]): Entry[] {
  const counts = new Map<string, number>();
  for (const { title } of entries) counts.set(title, (counts.get(title) ?? 0) + 1);
  return entries.map((entry) =>
    counts.get(entry.title) === 1 ? entry : { ...entry, title: entry.heading || entry.title },
  );
}

/** By file name, and so not by the order of fetching. A folder's own page comes first in it. */
function sorted(entries: Entry[]): Entry[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return entries
    .map((entry) => ({ entry, key: entry.file.replace(/(?:(?<=\/)index)?\.md$/, '') }))
    .sort((a, b) => compare(a.key, b.key) || (a.entry.file < b.entry.file ? -1 : 1))
    .map(({ entry }) => entry);
}

/** A section for each folder below the one that all files share, and a last one for the pages that say `noindex`. */
export function sectionsOf(entries: Entry[]): Section[] {
  const shared = countSharedFolders(entries);
  const isSiteIndexed = entries.some(({ noindex }) => !noindex);
  const byFolder = new Map<string, Entry[]>([['', []]]);
  const optional: Entry[] = [];
  for (const entry of sorted(withDistinctTitles(entries))) {
    const folder = foldersOf(entry)[shared] ?? '';
    if (!byFolder.has(folder)) byFolder.set(folder, []);
    (entry.noindex && isSiteIndexed ? optional : byFolder.get(folder))?.push(entry);
  }
  const sections = [...byFolder].map(([folder, members]): Section => [folder || 'Pages', members]);
  sections.push([OPTIONAL, optional]);
  return sections.filter(([, members]) => members.length > 0);
}
