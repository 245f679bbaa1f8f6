import { randomUUID } from 'node:crypto';
import { crc32 } from 'node:zlib';

/** Where the links to a URL lead. Without a file, they lead back to the site. */
export interface Target {
  file?: string;
  /** The fragment that the URL's redirects name, without the `#`. */
  fragment?: string;
  /** Set where the URL was asked for in vain. */
  hasFailed?: true;
}

/** A line of JSON for each change of a target. It is in shared memory, so sending it with each batch costs nothing. */
export interface SharedLog {
  /** Tells one run's log from the next. */
  id: string;
  bytes: Uint8Array;
}

export const UNSAVED: Target = {};
export const FAILED: Target = { hasFailed: true };

/** Two URLs with one key only cost a page a second writing. */
const keyOf = (url: string): number => crc32(url) | 0;

/** The targets of all URLs as they become known, for the thinkers to follow. */
export class TargetLog {
  readonly #id = randomUUID();
  readonly #targets = new Map<string, Target>();
  /** By key: the length of the log after the URL's last change. */
  readonly #changedAt = new Map<number, number>();
  #bytes = Buffer.from(new SharedArrayBuffer(1 << 16));
  #length = 0;

  get shared(): SharedLog {
    return { id: this.#id, bytes: this.#bytes.subarray(0, this.#length) };
  }

  get(url: string): Target {
    return this.#targets.get(url) ?? UNSAVED;
  }

  /** Returns whether the target has changed. */
  set(url: string, target: Target): boolean {
    const { file, fragment, hasFailed } = this.get(url);
    if (file === target.file && fragment === target.fragment && hasFailed === target.hasFailed) return false;
    this.#targets.set(url, target);
    this.#append(`${JSON.stringify([url, target])}\n`);
    this.#changedAt.set(keyOf(url), this.#length);
    return true;
  }

  /** Both maps are by URL. Any other URL becomes unsaved. */
  replace(
    files: ReadonlyMap<string, string>,
    fragments: ReadonlyMap<string, string>,
    failed: ReadonlySet<string>,
  ): void {
    for (const url of [...this.#targets.keys(), ...failed])
      if (!files.has(url)) this.set(url, failed.has(url) ? FAILED : UNSAVED);
    for (const [url, file] of files) this.set(url, { file, fragment: fragments.get(url) });
  }

  /** Whether any of the URLs has changed since the log had this length. */
  hasChanged(keys: Int32Array, length: number): boolean {
    return keys.some((key) => (this.#changedAt.get(key) ?? 0) > length);
  }

  #append(line: string): void {
    const end = this.#length + Buffer.byteLength(line);
    if (end > this.#bytes.length) {
      const larger = Buffer.from(new SharedArrayBuffer(2 * end));
      this.#bytes.copy(larger);
      this.#bytes = larger;
    }
    this.#bytes.write(line, this.#length);
    this.#length = end;
  }
}

/** A thinker's copy of a target. */
export interface KnownTarget extends Target {
  key: number;
  /** The last folder from which a link led here, and its relative URL. A folder's pages repeat each other's links. */
  from?: string;
  path?: string;
}

export function knownTarget(url: string, { file, fragment, hasFailed }: Target): KnownTarget {
  return { file, fragment, hasFailed, key: keyOf(url), from: undefined, path: undefined };
}

let copy: { id: string; length: number; targets: Map<string, KnownTarget> } | undefined;

/** On a thinker: the targets as of `log` or later. Only the lines that this thread has not seen are read. */
export function targetsIn({ id, bytes }: SharedLog): ReadonlyMap<string, KnownTarget> {
  if (copy?.id !== id) copy = { id, length: 0, targets: new Map() };
  const lines = Buffer.from(bytes.buffer, 0, bytes.length);
  while (copy.length < lines.length) {
    const end = lines.indexOf(0x0a, copy.length) + 1;
    const [url, target] = JSON.parse(lines.toString('utf8', copy.length, end)) as [string, Target];
    copy.targets.set(url, knownTarget(url, target));
    copy.length = end;
  }
  return copy.targets;
}
