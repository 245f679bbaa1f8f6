import { naturalName, tagged, withoutTags } from './fileName.js';

export interface Nameable {
  url: string;
  mime: string | null;
  /** The extension of the name that the server gave it. */
  download?: string;
}

/** What a disk that ignores case and Unicode form takes the name for. */
function folded(name: string): string {
  return name.toLowerCase().toUpperCase().normalize('NFD');
}

/** The names in use on the least forgiving disk. */
export class NameTree {
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();
  /** The name that each wanted folder has got. */
  readonly #placed = new Map<string, string>();

  /** Makes room for the file's folders. One whose name a file already has is tagged. */
  withFolders(name: string): string {
    const slash = name.lastIndexOf('/');
    if (slash < 0) return name;
    const wanted = name.slice(0, slash);
    const folder = this.#placed.get(wanted) ?? this.#placeFolder(wanted);
    return folder === wanted ? name : folder + name.slice(slash);
  }

  #placeFolder(wanted: string): string {
    let path = this.withFolders(wanted);
    while (this.#files.has(folded(path))) path = tagged(path, path);
    this.#folders.add(folded(path));
    this.#placed.set(wanted, path);
    return path;
  }

  /** Takes the name, and returns whether it was free. */
  take(name: string): boolean {
    const key = folded(name);
    if (this.#files.has(key) || this.#folders.has(key)) return false;
    this.#files.add(key);
    return true;
  }
}

/** Of URLs that want one name: a folder's page, then the URL that spells the name, then the rest. */
function rank(url: string, natural: string): number {
  if (url.endsWith('/')) return 0;
  return url.endsWith(natural.slice(natural.lastIndexOf('/'))) ? 1 : 2;
}

/**
 * Gives each URL a file of its own, whatever their order. A URL keeps the name that it has in `earlier`, unless its
 * type has changed. The `reserved` names go to no URL.
 */
export function assignNames(
  resources: Nameable[],
  earlier: ReadonlyMap<string, string>,
  reserved: Iterable<string>,
): Map<string, string> {
  const tree = new NameTree();
  for (const name of reserved) tree.take(tree.withFolders(name));
  const wishes = resources
    .map(({ url, mime, download }) => {
      const natural = naturalName(url, mime, download);
      return { url, mime, natural, rank: rank(url, natural) };
    })
    .sort((a, b) => a.rank - b.rank || (a.url < b.url ? -1 : 1));

  const names = new Map<string, string>();
  for (const { url, mime, natural } of wishes) {
    const name = earlier.get(url);
    const matches = (other: string): boolean => withoutTags(other) === withoutTags(name ?? '');
    // A download may have been saved without its own extension.
    if (name === undefined || !(matches(natural) || matches(naturalName(url, mime)))) continue;
    if (tree.withFolders(name) === name && tree.take(name)) names.set(url, name);
  }
  // All folders come first, so that it is the file that yields.
  const placed = wishes
    .filter(({ url }) => !names.has(url))
    .map(({ url, natural }) => [url, tree.withFolders(natural)]);
  for (const [url, name] of placed) if (tree.take(name)) names.set(url, name);
  for (const [url, name] of placed) {
    for (let attempt = 0; !names.has(url); attempt++) {
      const other = tagged(name, `${attempt} ${url}`);
      if (tree.take(other)) names.set(url, other);
    }
  }
  return names;
}
