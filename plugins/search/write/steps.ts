// What the thinkers do for the index. A step may be taken twice, since it is repeated if its thread dies.
import { constants, copyFileSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { type Document, VERSION } from '../format.js';
import { digestOf, IndexWriter } from './IndexWriter.js';

export interface Survey {
  stamp: string;
  urls: Set<string>;
}

function reading<Result>(file: string, work: (database: Sqlite.Database) => Result): Result {
  const database = new Sqlite(file, { readonly: true });
  try {
    return work(database);
  } finally {
    database.close();
  }
}

const STEPS = {
  /** Undefined for an index that is missing, damaged or of another version. */
  survey({ file }: { file: string }): Survey | undefined {
    try {
      return reading(file, (database) => {
        const pragma = (name: string): unknown => database.pragma(name, { simple: true });
        if (pragma('user_version') !== VERSION || pragma('quick_check(1)') !== 'ok') return undefined;
        const column = (query: string): string[] => database.prepare<[], string>(query).pluck().all();
        return { stamp: column('SELECT digest FROM stamp')[0], urls: new Set(column('SELECT url FROM pages')) };
      });
    } catch (error) {
      if (error instanceof Sqlite.SqliteError) return undefined;
      throw error;
    }
  },

  /** For each document, whether the index has it as it is. */
  compare({ file, documents }: { file: string; documents: Document[] }): boolean[] {
    return reading(file, (database) => {
      const stored = database.prepare<[string], string>('SELECT digest FROM pages WHERE url = ?').pluck();
      return documents.map((document) => stored.get(document.url) === digestOf(document));
    });
  },

  begin({ draft, from }: { draft: string; from: string | undefined }): void {
    rmSync(draft, { force: true });
    if (from) copyFileSync(from, draft, constants.COPYFILE_FICLONE);
  },

  put({ draft, documents }: { draft: string; documents: Document[] }): void {
    IndexWriter.change(draft, (writer) => {
      writer.remove(documents.map(({ url }) => url));
      writer.add(documents);
    });
  },

  /** Returns the stamp. */
  end({ draft, gone }: { draft: string; gone: string[] }): string {
    return IndexWriter.change(draft, (writer) => {
      writer.remove(gone);
      writer.countLinks();
      return writer.stamp();
    });
  },
};

export type Steps = typeof STEPS;

export interface Step<Name extends keyof Steps = keyof Steps> {
  name: Name;
  input: Parameters<Steps[Name]>[0];
}

export const take = ({ name, input }: Step): unknown => STEPS[name](input as never);
