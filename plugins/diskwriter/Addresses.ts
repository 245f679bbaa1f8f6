import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { lookup } from 'mrmime';
import type { LinkPlace } from '../../src/index.js';
import { naturalName } from './fileName.js';
import { type KnownTarget, knownTarget, UNSAVED } from './TargetLog.js';

const PLAIN_PATH = /^(?!\/)[^\s:?\\]+$/;
const ABSOLUTE = /^https?:\/\//i;

/** ASCII that means the same in HTML, CSS and scripts, quoted or not. */
function encodePath(path: string): string {
  return path.replace(/[^\w.~/-]+/g, (text) => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&'));
}

function encodeFragment(hash: string): string {
  return new URL(hash, 'http://host/').hash || '#';
}

/** Both are relative to the mirror's folder. */
function relativePath(folder: string, file: string): string {
  let [shared, up] = [`${folder}/`, ''];
  while (!file.startsWith(shared)) {
    shared = shared.slice(0, shared.lastIndexOf('/', shared.length - 2) + 1);
    up += '../';
  }
  return up + encodePath(file.slice(shared.length));
}

/** The URL's origin, with a slash after it. */
export function topOf(url: string): string {
  return url.slice(0, url.indexOf('/', 'https://'.length) + 1);
}

/** Tells what the links of one file have to say, and remembers which URLs it was asked about. */
export class Addresses {
  readonly #asked = new Map<string, KnownTarget>();

  constructor(
    /** The `topOf` the document's own URL. */
    private readonly top: string,
    private readonly folder: string,
    private readonly targets: ReadonlyMap<string, KnownTarget>,
  ) {}

  keys(): Int32Array {
    return new Int32Array(Array.from(this.#asked.values(), ({ key }) => key));
  }

  isSaved(url: string): boolean {
    return this.#targetOf(url).file !== undefined;
  }

  /** `url` is what `href` meant on the site, without the fragment. Undefined where `href` is right as it stands. */
  replacement(href: string, url: string, kind: LinkPlace['kind']): string | undefined {
    const { file, fragment, hasFailed, path = url } = this.#targetOf(url);
    if (file === undefined && kind === 'asset' && (hasFailed || url.startsWith(this.top))) {
      // The page would wait for a server that may be gone, so it is sent to where the file would lie.
      const absent = naturalName(url, lookup(url.split('?', 1)[0]) ?? null);
      return this.#fileAt(href) === absent ? undefined : relativePath(this.folder, absent);
    }
    if (file === undefined && (ABSOLUTE.test(href) || !ABSOLUTE.test(url))) return undefined;
    // A page's scripts may read its query.
    const whole = file?.endsWith('.html') && url.includes('?') ? path + url.slice(url.indexOf('?')) : path;
    if (fragment !== undefined) return whole + encodeFragment(`#${fragment}`);
    const hash = href.indexOf('#');
    const written = hash < 0 ? href : href.slice(0, hash);
    if (file !== undefined && (written === whole || this.#fileAt(written) === file)) return undefined;
    return hash < 0 ? whole : whole + encodeFragment(href.slice(hash));
  }

  /**
   * The way to replace the folders that an import map names. A folder is in the mirror if it is on this site, or where
   * one of the saved `files` came from.
   */
  foldersBeside(files: string[]): (url: string) => string | undefined {
    const tops = new Set([this.top, ...files.filter((file) => this.isSaved(file)).map(topOf)]);
    return (url) =>
      tops.has(topOf(url)) ? relativePath(this.folder, `${posix.dirname(naturalName(url, null))}/`) : undefined;
  }

  #targetOf(url: string): KnownTarget {
    return this.#asked.get(url) ?? this.#lookUp(url);
  }

  #lookUp(url: string): KnownTarget {
    const target = this.targets.get(url) ?? knownTarget(url, UNSAVED);
    this.#asked.set(url, target);
    if (target.file !== undefined && target.from !== this.folder) {
      target.from = this.folder;
      target.path = relativePath(this.folder, target.file);
    }
    return target;
  }

  #fileAt(path: string): string | null {
    return PLAIN_PATH.test(path) && !/%2f|\/\//i.test(path) ? posix.join(this.folder, percentDecode(path)) : null;
  }
}
