import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { Plan } from './plan.js';

export type Targets = Pick<Plan, 'manifest' | 'fragments'>;

const PLAIN_PATH = /^(?!\/)[^\s:?\\]+$/;
const ABSOLUTE = /^https?:\/\//i;

/** ASCII that means the same in HTML, CSS and scripts, quoted or not. */
function encodePath(path: string): string {
  return path.replace(/[^\w.~/-]+/g, (text) => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&'));
}

function encodeFragment(hash: string): string {
  return new URL(hash, 'http://host/').hash || '#';
}

/** Tells what the links of the files in one folder of the mirror have to say. */
export class Addresses {
  /** By href, without its fragment: the file that it names on disk. The pages of a folder repeat each other's. */
  readonly #onDisk = new Map<string, string | null>();
  readonly #paths = new Map<string, string>();

  constructor(
    readonly folder: string,
    private readonly targets: Targets,
  ) {}

  isSaved(url: string): boolean {
    return this.targets.manifest.has(url);
  }

  /** `url` is what `href` meant on the site, without the fragment. Undefined where `href` is right as it stands. */
  replacement(href: string, url: string): string | undefined {
    const file = this.targets.manifest.get(url);
    if (file === undefined && (ABSOLUTE.test(href) || !ABSOLUTE.test(url))) return undefined;
    const redirected = this.targets.fragments.get(url);
    if (file !== undefined && redirected !== undefined) return this.#pathTo(file) + encodeFragment(`#${redirected}`);
    const hash = href.indexOf('#');
    if (file !== undefined && this.#fileAt(hash < 0 ? href : href.slice(0, hash)) === file) return undefined;
    const fragment = hash < 0 ? '' : encodeFragment(href.slice(hash));
    return (file === undefined ? url : this.#pathTo(file)) + fragment;
  }

  #fileAt(path: string): string | null {
    let file = this.#onDisk.get(path);
    if (file === undefined) {
      file = PLAIN_PATH.test(path) && !/%2f|\/\//i.test(path) ? posix.join(this.folder, percentDecode(path)) : null;
      this.#onDisk.set(path, file);
    }
    return file;
  }

  #pathTo(file: string): string {
    let path = this.#paths.get(file);
    if (path === undefined) {
      path = encodePath(posix.relative(`/${this.folder}`, `/${file}`));
      this.#paths.set(file, path);
    }
    return path;
  }
}
