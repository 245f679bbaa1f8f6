import type { ResourceRow } from './data.js';
import { type Content, growingList, type Tag, tag } from './dom.js';
import { formatBytes, formatCount, toneOf } from './format.js';

const FIRST_ENTRIES = 12;

type DrawLink = (url: string, label: string) => Content;

function treeLine(name: Content, rows: ResourceRow[], isFolder: boolean): Content[] {
  const failed = rows.filter(([, status]) => toneOf(status) === 'bad').length;
  const bytes = rows.reduce((sum, [, , , size]) => sum + (size ?? 0), 0);
  const failure = isFolder ? `${formatCount(failed)} failed` : rows[0][1];
  return [
    tag('span', { class: 'name' }, name),
    failed > 0 ? tag('span', { class: 'pill bad' }, failure) : '',
    tag('span', { class: 'amount' }, isFolder ? formatCount(rows.length) : ''),
    tag('span', { class: 'amount' }, formatBytes(bytes)),
  ];
}

/** Folders come first, the fullest at the top. All the rows' URLs share their first `depth` characters. */
function folderContents(rows: ResourceRow[], depth: number, link: DrawLink): Tag {
  const entries = new Map<string, ResourceRow[]>();
  for (const row of rows) {
    const rest = row[0].slice(depth);
    const name = /^[^/?]*\//.exec(rest)?.[0] ?? rest;
    const known = entries.get(name);
    if (known) known.push(row);
    else entries.set(name, [row]);
  }
  const isFolder = (name: string): boolean => /^[^?]*\/$/.test(name);
  const weight = ([name, within]: [string, ResourceRow[]]): number => (isFolder(name) ? within.length : 0);
  const sorted = [...entries].sort((a, b) => weight(b) - weight(a) || (a[0] < b[0] ? -1 : 1));
  return growingList(sorted, FIRST_ENTRIES, ([name, within]) =>
    isFolder(name)
      ? folderOf(name, within, depth + name.length, link)
      : tag('div', { class: 'entry' }, ...treeLine(link(within[0][0], name || '(index)'), within, false)),
  );
}

/** Its contents are worked out when it is first opened. */
function folderOf(name: string, rows: ResourceRow[], depth: number, link: DrawLink): Tag {
  const folder = tag('details', {}, tag('summary', { class: 'entry' }, ...treeLine(name, rows, true)));
  folder.addEventListener('toggle', () => folder.append(folderContents(rows, depth, link)), { once: true });
  return folder;
}

/** Starts at the deepest folder that holds every row. */
export function folderTree(rows: ResourceRow[], origin: string, link: DrawLink): Tag {
  let root = rows[0]?.[0].replace(/[^/?]*(\?.*)?$/, '') ?? `${origin}/`;
  for (const [url] of rows) while (!url.startsWith(root)) root = root.replace(/[^/]*\/$/, '');
  const tree = folderOf(root.slice(origin.length), rows, root.length, link);
  tree.open = true;
  return tree;
}
