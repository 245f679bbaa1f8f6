import { pill, resourceLink } from './cells.js';
import { data, isRequested } from './content.js';
import { RESOURCE } from './data.js';
import { type Content, growingList, type Tag, tag } from './dom.js';
import { counted, formatBytes, formatCount, readable, toneOf } from './format.js';

const FIRST_ENTRIES = 12;
/** Entries with failures are all drawn at once, up to this many. */
const MOST_FIRST_ENTRIES = 100;

interface Entry {
  name: string;
  isFolder: boolean;
  /** Indexes of resources, whose URLs share their first `depth` characters. */
  within: number[];
  depth: number;
  failed: number;
}

const urlAt = (index: number): string => data.resources[index][RESOURCE.url];

function entryOf(name: string, within: number[], depth: number, isFolder: boolean): Entry {
  const failed = within.filter((index) => toneOf(data.resources[index][RESOURCE.status]) === 'bad').length;
  return { name, isFolder, within, depth, failed };
}

function groupedBy(indexes: number[], nameOf: (url: string) => string): [string, number[]][] {
  const groups = new Map<string, number[]>();
  for (const index of indexes) {
    const name = nameOf(urlAt(index));
    const known = groups.get(name);
    if (known) known.push(index);
    else groups.set(name, [index]);
  }
  return [...groups];
}

function treeLine(name: Content, { isFolder, within, failed }: Entry): Content[] {
  const bytes = within.reduce((sum, index) => sum + (data.resources[index][RESOURCE.size] ?? 0), 0);
  const isMany = isFolder || within.length > 1;
  const failure = isMany
    ? tag('span', { class: 'pill bad' }, `${formatCount(failed)} failed`)
    : pill(data.resources[within[0]][RESOURCE.status]);
  const amounts = [isMany ? counted(within.length, 'URL') : '', formatBytes(bytes)];
  return [
    tag('span', { class: 'name' }, name),
    tag(
      'span',
      { class: 'figures' },
      failed > 0 ? failure : '',
      ...amounts.map((text) => tag('span', { class: 'amount' }, text)),
    ),
  ];
}

/** Failures come first, then folders, the fullest at the top. */
function entryList(entries: Entry[]): Tag {
  const weight = ({ isFolder, within }: Entry): number => (isFolder ? within.length : 0);
  entries.sort((a, b) => b.failed - a.failed || weight(b) - weight(a) || (a.name < b.name ? -1 : 1));
  const failing = entries.filter(({ failed }) => failed > 0).length;
  const draw = (entry: Entry): Tag =>
    entry.isFolder
      ? folderOf(entry)
      : tag(
          'div',
          { class: 'entry' },
          ...treeLine(resourceLink(entry.within[0], readable(entry.name) || '(index)'), entry),
        );
  return growingList(entries, Math.max(FIRST_ENTRIES, Math.min(failing, MOST_FIRST_ENTRIES)), draw, (rest) => {
    const failed = rest.reduce((sum, entry) => sum + entry.failed, 0);
    return `${formatCount(rest.length)} more${failed > 0 ? `, with ${formatCount(failed)} failed` : ''}`;
  });
}

function contentsOf({ within, depth }: Entry): Entry[] {
  return groupedBy(within, (url) => /^[^/?]*\//.exec(url.slice(depth))?.[0] ?? url.slice(depth)).map(([name, some]) =>
    entryOf(name, some, depth + name.length, /^[^?]*\/$/.test(name)),
  );
}

/** A folder's contents are worked out when it is first opened. */
function folderOf(entry: Entry, contents: (entry: Entry) => Entry[] = contentsOf): Tag {
  const folder = tag('details', {}, tag('summary', { class: 'entry' }, ...treeLine(readable(entry.name), entry)));
  folder.addEventListener('toggle', () => folder.append(entryList(contents(entry))), { once: true });
  return folder;
}

/** The deepest folder that holds all of one site's URLs. */
function rootOf(within: number[]): Entry {
  let root = urlAt(within[0]).replace(/\?.*/s, '');
  root = root.slice(0, root.lastIndexOf('/') + 1);
  for (const index of within)
    while (!urlAt(index).startsWith(root)) root = root.slice(0, root.slice(0, -1).lastIndexOf('/') + 1);
  return entryOf(root, within, root.length, true);
}

/** Every URL that was requested, so that its failures add up to the report's total. */
export function folderTrees(): Tag[] {
  const requested = [...data.resources.keys()].filter(isRequested);
  const [own, others] = [true, false].map((isOwn) =>
    requested.filter((index) => urlAt(index).startsWith('/') === isOwn),
  );
  const sitesIn = ({ within }: Entry): Entry[] =>
    groupedBy(within, (url) => url.split('/', 3).join('/')).map(([, some]) => rootOf(some));
  const trees = own.length > 0 ? [folderOf(rootOf(own))] : [];
  if (others.length > 0) trees.push(folderOf(entryOf('Other sites', others, 0, true), sitesIn));
  if (trees[0]) trees[0].open = true;
  return trees;
}
