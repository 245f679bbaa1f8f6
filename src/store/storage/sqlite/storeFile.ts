import { accessSync, chmodSync, constants, copyFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { ConfigError, codeOf, isDamage, messageOf } from '../../../api/errors.js';
import { headOf, isWritable, unusedName } from '../../output/files.js';
import { storeMarkOf } from '../../output/places.js';
import { TemporaryFolder } from '../../output/TemporaryFolder.js';
import { damage } from '../damage.js';
import { checkFormat } from '../Storage.js';
import { removeDatabase, Sqlite } from '../sqlite.js';
import { APPLICATION_ID } from './schema.js';

/** Where SQLite's header holds the application id. */
const ID_OFFSET = 68;
/** The schema and the run's state lie in a store's first pages. */
const HEAD_BYTES = 256 << 10;
const FIND_OWN_TABLE = "SELECT 1 FROM sqlite_schema WHERE name = 'previous_resources'";
const TRACES = ['CREATE TABLE previous_resources', '{"typedUrl":"'];

/** Whether a file that SQLite cannot read is jspider's: `surely` by its header, or `probably` by other traces. */
function isOurs(file: string): 'surely' | 'probably' | 'no' {
  const head = headOf(file, HEAD_BYTES);
  if (head.readUInt32BE(ID_OFFSET) === APPLICATION_ID) return 'surely';
  return existsSync(storeMarkOf(dirname(file))) || TRACES.some((text) => head.includes(text)) ? 'probably' : 'no';
}

function notOurs(file: string): ConfigError {
  return new ConfigError(`${file} was not written by jspider. Move it away, or choose another --out.`);
}

/** What the database in `file`, or in a copy of it, holds. Throws if it is jspider's and unreadable, or too new. */
function contentOf(database: Database, file: string): 'crawl' | 'nothing' | 'other' {
  try {
    const isEmpty = database.pragma('schema_version', { simple: true }) === 0;
    if (database.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
      if (isEmpty) return 'nothing';
      if (database.prepare(FIND_OWN_TABLE).get()) throw damage('its header is wrong');
      return 'other';
    }
    checkFormat(database.pragma('user_version', { simple: true }) as number, file);
    return 'crawl';
  } catch (error) {
    // An unreadable header may also be told as an unsupported file format.
    if (!isDamage(error) && codeOf(error) !== 'SQLITE_ERROR') throw error;
    if (isOurs(file) === 'no') return 'other';
    throw damage(messageOf(error));
  }
}

/** Throws if the file holds something else. */
export function holdsCrawl(database: Database, file: string): boolean {
  const content = contentOf(database, file);
  if (content === 'other') throw notOurs(file);
  return content === 'crawl';
}

/** For `--fresh`. Leaves a file that jspider did not write, and only renames a damaged file of uncertain origin. */
export function removeSqliteStore(file: string, warn: (message: string) => unknown): void {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const database = new Sqlite(file);
  let isSure = true;
  try {
    if (contentOf(database, file) !== 'crawl') return;
  } catch (error) {
    if (!isDamage(error)) throw error;
    isSure = isOurs(file) === 'surely';
  } finally {
    database.close();
  }
  if (!isSure) {
    const aside = unusedName(`${file}.damaged`);
    renameSync(file, aside);
    warn(`${file} was damaged beyond recognition, and has been kept as ${basename(aside)}.`);
  }
  removeDatabase(file);
}

export interface OpenFile {
  database: Database;
  /** Set for a temporary copy, which it removes. Call after closing the database. */
  release?(): void;
}

/** SQLite reads a store only beside its log and the log's index, and makes them if they are missing. */
export function openToRead(file: string): OpenFile {
  if (isWritable(file) && isWritable(dirname(file))) return { database: new Sqlite(file) };
  try {
    accessSync(file, constants.R_OK);
  } catch (error) {
    throw new ConfigError(
      `${file} cannot be read (${codeOf(error)}). It holds cookies, so it is made for its owner alone.`,
    );
  }
  if (existsSync(`${file}-wal`) && existsSync(`${file}-shm`)) return { database: new Sqlite(file, { readonly: true }) };
  return openCopy(file, (copy) => {
    for (const suffix of ['', '-wal'].filter((suffix) => existsSync(file + suffix))) {
      copyFileSync(file + suffix, copy + suffix, constants.COPYFILE_FICLONE);
      chmodSync(copy + suffix, 0o600);
    }
  });
}

/** Opens what `write` puts in a private temporary folder. */
function openCopy(file: string, write: (copy: string) => void): OpenFile {
  const folder = new TemporaryFolder();
  const copy = join(folder.path, basename(file));
  write(copy);
  return { database: new Sqlite(copy), release: () => folder.remove() };
}

/**
 * Closes the store, and opens a copy of it as it stood at one moment. A file that is a copy already is returned
 * unchanged.
 */
export function swapForCopy(open: OpenFile): OpenFile {
  const { database, release } = open;
  if (release) return open;
  const copied = openCopy(database.name, (copy) => database.prepare('VACUUM INTO ?').run(copy));
  database.close();
  return copied;
}
