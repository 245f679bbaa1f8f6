import { copyFileSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { ConfigError, isDiskFull, messageOf } from '../../api/errors.js';
import type { Log, Output } from '../../api/plugin.js';
import { FileRegister } from './FileRegister.js';
import { unusedName } from './files.js';
import { bodiesDirOf, PRIVATE_FOLDER, STORE_FILE } from './places.js';
import { type FileContent, notOurs, replaceFile } from './replaceFile.js';
import { removeReport } from './reportFile.js';
import { isEdited, stampOf } from './stamps.js';

const SET_ASIDE = 'set-aside';

/** Holds an output folder for one process, and never overwrites or removes a file that jspider did not write. */
export class OutputFolder {
  readonly tempDir: string;
  readonly bodiesDir: string;
  readonly #register: FileRegister;
  /** The stamps that the claimed files had. */
  readonly #stamps = new Map<string, string>();
  #hasSetAside = false;

  /** `path` is absolute. With `fresh`, a damaged list of files is replaced. */
  constructor(
    readonly path: string,
    fresh: boolean,
    private readonly log: Pick<Log, 'warn'>,
  ) {
    const own = join(path, PRIVATE_FOLDER);
    try {
      mkdirSync(own, { recursive: true });
    } catch (error) {
      if (isDiskFull(error)) throw error;
      throw new ConfigError(`${path} cannot be the output folder: ${messageOf(error)}`);
    }
    this.#register = new FileRegister(join(own, 'files.sqlite'), fresh);
    this.tempDir = join(own, 'tmp');
    this.bodiesDir = bodiesDirOf(path);
    this.#emptyTemp();
    mkdirSync(this.tempDir, { recursive: true });
  }

  outputOf(plugin: string): Output {
    return {
      write: async (name, content, options): Promise<string> =>
        this.#write(this.#claim(name, plugin, options?.keep), content),
      claim: (name, options): string => this.#claim(name, plugin, options?.keep),
      remove: (name): void => this.#remove(resolve(this.path, name)),
      list: (): string[] =>
        this.#register
          .all()
          .filter((file) => file.plugin === plugin)
          .map(({ name }) => resolve(this.path, name)),
    };
  }

  /** Removes what jspider wrote, but for files marked `keep`. For `--fresh`. */
  empty(): void {
    for (const { name, keep } of this.#register.all()) if (!keep) this.#remove(resolve(this.path, name));
    removeReport(this.path);
    rmSync(this.bodiesDir, { recursive: true, force: true });
  }

  close(): void {
    this.#emptyTemp();
    unlessBlocked(() => this.#register.stampAll((name) => stampOf(resolve(this.path, name), this.#stamps.get(name))));
    this.#register.close();
  }

  /** The browser of a process that was killed may still write to its profile. A later call removes what is left. */
  #emptyTemp(): void {
    unlessBlocked(() => rmSync(this.tempDir, { recursive: true, force: true }));
  }

  #holds(path: string): boolean {
    return path.startsWith(this.path + sep);
  }

  /** Relative where it can be, so that the folder may be moved. */
  #nameOf(path: string): string {
    return this.#holds(path) ? path.slice(this.path.length + 1) : path;
  }

  #claim(given: string, plugin: string, keep: boolean = false): string {
    const path = resolve(this.path, given);
    const name = this.#nameOf(path);
    if (name.split(sep)[0] === PRIVATE_FOLDER || name.startsWith(STORE_FILE)) {
      throw new ConfigError(`${path} is kept for jspider's own use. Choose another name.`);
    }
    mkdirSync(dirname(path), { recursive: true });
    if (this.#register.has(name)) this.#keepEdits(path);
    else this.#makeWay(path);
    this.#register.add(name, plugin, keep);
    return path;
  }

  /** Sets a copy aside if the user has edited the file. Call before a registered file may change. */
  #keepEdits(path: string): void {
    const name = this.#nameOf(path);
    const stamp = this.#register.stampOf(name);
    if (stamp === undefined) return;
    if (isEdited(path, stamp)) {
      const copy = this.#placeAside(path);
      copyFileSync(path, copy);
      this.log.warn(`${path} was edited since jspider wrote it. Your version is kept as ${copy}.`);
    }
    this.#stamps.set(name, stamp);
    this.#register.removeStamp(name);
  }

  #placeAside(path: string): string {
    const aside = join(this.path, SET_ASIDE, this.#holds(path) ? this.#nameOf(path) : basename(path));
    mkdirSync(dirname(aside), { recursive: true });
    return unusedName(aside);
  }

  /**
   * Refuses an unregistered file, unless it may have been in a register that was lost. Such a file is moved, never
   * removed.
   */
  #makeWay(path: string): void {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return;
    const { lostAt } = this.#register;
    if (!(lostAt > 0 && stats.isFile() && stats.mtimeMs / 1000 <= lostAt && this.#holds(path))) throw notOurs(path);
    const folder = join(this.path, SET_ASIDE);
    renameSync(path, this.#placeAside(path));
    if (!this.#hasSetAside) {
      this.log.warn(
        `The list of the files that jspider wrote was damaged. Older files in the way are moved to ${folder}.`,
      );
    }
    this.#hasSetAside = true;
  }

  #write(path: string, content: FileContent): Promise<string> {
    return replaceFile(path, content, this.#holds(path) ? this.tempDir : dirname(path));
  }

  #remove(path: string): void {
    const name = this.#nameOf(path);
    if (!this.#register.has(name)) return;
    this.#keepEdits(path);
    if (unlessBlocked(() => lstatSync(path))?.isFile()) rmSync(path);
    this.#register.remove(name);
    unlessBlocked(() => {
      for (let folder = dirname(path); this.#holds(folder); folder = dirname(folder)) rmdirSync(folder);
    });
  }
}

/** For a step that a missing file or a folder that is not empty may rightly prevent. */
function unlessBlocked<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
