import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ConfigError } from '../api/errors.js';
import { packageFile } from '../model/packageFile.js';
import { suggest } from './closest.js';
import { readPropertyFile, shownPath } from './propertyFile.js';
import { type Layer, lastOf, problem } from './setting.js';
import { doubtfulLines, strayFiles } from './warnings.js';

const SHIPPED = packageFile('config');
export const MAIN_FILE = 'jspider.properties';

export function isShipped(path: string): boolean {
  return path.startsWith(join(SHIPPED, '/'));
}

/** The folder that holds `jspider.properties`, else the shipped one of that name. `source` starts an error. */
export function findFolder(name: string, from: string, source?: string): string {
  const path = resolve(from, name);
  if (existsSync(join(path, MAIN_FILE))) return path;
  if (basename(path) === MAIN_FILE && existsSync(path)) return dirname(path);
  const names = readdirSync(SHIPPED);
  const shipped = names.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
  if (shipped) return join(SHIPPED, shipped);
  const message = existsSync(path)
    ? `${name} is no configuration folder: it holds no ${MAIN_FILE}. "jspider init" makes one.`
    : `There is no configuration folder ${name}, and no shipped configuration of that name. ${suggest(name, names)}`;
  throw source ? problem({ source }, message) : new ConfigError(message);
}

/** The configuration folders of one or more jobs, and the folders that they extend. */
export class Folders {
  /** Each folder comes before those that it extends. */
  readonly paths: string[];
  /** For each job: its folder, and those that it extends. */
  readonly chains: string[][];
  readonly #files = new Map<string, Layer>();

  constructor(...jobs: string[]) {
    this.chains = jobs.map((job) => this.#chainFrom(job));
    this.paths = [...new Set(this.chains.flatMap((chain) => chain.toReversed()))].toReversed();
  }

  /** Each folder's copy of a file, the most basic first. */
  layers(file: string): Layer[] {
    const copies = this.paths.toReversed().map((folder) => join(folder, file));
    return copies.filter((copy) => existsSync(copy)).map((copy) => this.#read(copy));
  }

  /** Whether the folder itself has this file. */
  hasOwn(file: string): boolean {
    return existsSync(join(this.paths[0], file));
  }

  /** The NAME of each `subfolder/NAME.properties`. */
  namesIn(subfolder: string): string[] {
    const folders = this.paths.map((folder) => join(folder, subfolder)).filter((folder) => existsSync(folder));
    const files = folders.flatMap((folder) => readdirSync(folder)).filter((file) => /^[^.].*\.properties$/.test(file));
    return [...new Set(files.map((file) => basename(file, '.properties')))];
  }

  /** The warnings about the folders, and about the files that have been read so far. */
  warnings(): string[] {
    return [...this.paths.flatMap(strayFiles), ...[...this.#files.values()].flatMap(doubtfulLines)];
  }

  #chainFrom(path: string): string[] {
    const chain = [path];
    for (const folder of chain) {
      const parent = lastOf([this.#read(join(folder, MAIN_FILE))], 'jspider.extends');
      if (!parent?.value) break;
      const next = findFolder(parent.value, folder, parent.source);
      const taken = chain.some((earlier) => realpathSync(earlier) === realpathSync(next));
      if (taken) throw problem(parent, `jspider.extends leads in a circle, back to ${shownPath(next)}.`);
      chain.push(next);
    }
    return chain;
  }

  #read(file: string): Layer {
    const layer = this.#files.get(file) ?? readPropertyFile(file);
    this.#files.set(file, layer);
    return layer;
  }
}
