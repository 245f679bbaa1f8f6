import { createHash } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import { type Document, SCHEMA } from '../format.js';
import { clipped, lastNameOf, withBreaks } from '../words.js';
import { passagesOf } from './passages.js';

const MOST_TITLE_LENGTH = 300;

export const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('base64');

/** Changes a draft of the index. Nobody reads a draft, and one that a kill leaves is thrown away. */
export class IndexWriter {
  readonly #database: Sqlite.Database;

  private constructor(database: Sqlite.Database) {
    this.#database = database;
  }

  static change<Result>(file: string, work: (writer: IndexWriter) => Result): Result {
    const database = new Sqlite(file);
    try {
      database.pragma('journal_mode = MEMORY');
      if (database.pragma('user_version', { simple: true }) === 0) database.exec(SCHEMA);
      return database.transaction(work)(new IndexWriter(database));
    } finally {
      database.close();
    }
  }

  remove(urls: string[]): void {
    const pages = 'SELECT id FROM pages WHERE url IN (SELECT value FROM json_each(?))';
    for (const statement of [
      `DELETE FROM texts WHERE rowid IN (SELECT id FROM passages WHERE page IN (${pages}))`,
      `DELETE FROM passages WHERE page IN (${pages})`,
      `DELETE FROM contents WHERE page IN (${pages})`,
      `DELETE FROM pages WHERE id IN (${pages})`,
    ]) {
      this.#database.prepare(statement).run(JSON.stringify(urls));
    }
  }

  add(documents: Document[]): void {
    const addPage = this.#database.prepare('INSERT INTO pages VALUES (NULL, ?, ?, ?, ?)');
    const addContent = this.#database.prepare('INSERT INTO contents VALUES (?, ?)');
    const addPassage = this.#database.prepare('INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)');
    const addText = this.#database.prepare('INSERT INTO texts (rowid, title, heading, body) VALUES (?, ?, ?, ?)');
    for (const document of documents) {
      const title = clipped(document.title, MOST_TITLE_LENGTH);
      const page = addPage.run(document.url, digestOf(document), title, document.words).lastInsertRowid;
      addContent.run(page, document.markdown);
      for (const { start, end, heading, fragment, name, body, linkShare } of passagesOf(document)) {
        const row = addPassage.run(page, start, end, heading, fragment, name, name && lastNameOf(name), linkShare);
        addText.run(row.lastInsertRowid, withBreaks(title), withBreaks(heading), withBreaks(body));
      }
    }
  }

  /** Marks the index with a digest of all its pages, and answers with that. */
  stamp(): string {
    const digest = digestOf(this.#database.prepare('SELECT digest FROM pages ORDER BY url').pluck().all());
    this.#database.exec('DELETE FROM stamp');
    this.#database.prepare('INSERT INTO stamp VALUES (?)').run(digest);
    return digest;
  }
}
