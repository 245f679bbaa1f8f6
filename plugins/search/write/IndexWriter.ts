import { createHash } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import { type Document, SCHEMA } from '../format.js';
import { clipped, lastNameOf, withBreaks } from '../words.js';
import { passagesOf } from './passages.js';
import { targetsIn } from './plainText.js';

const MOST_TITLE_LENGTH = 300;

const pageOf = (url: string): string => url.split('#', 1)[0];

const hashOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('base64');

export const digestOf = ({ url, ...content }: Document): string => hashOf(content);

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
    const addPage = this.#database.prepare('INSERT INTO pages VALUES (NULL, ?, ?, ?, ?, 0)');
    const addContent = this.#database.prepare('INSERT INTO contents VALUES (?, ?, ?)');
    const addPassage = this.#database.prepare('INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)');
    const addText = this.#database.prepare('INSERT INTO texts (rowid, title, heading, body) VALUES (?, ?, ?, ?)');
    for (const document of documents) {
      const title = clipped(document.title, MOST_TITLE_LENGTH);
      const page = addPage.run(document.url, digestOf(document), title, document.words).lastInsertRowid;
      const targets = [...targetsIn(document.markdown)].filter((url) => pageOf(url) !== document.url);
      addContent.run(page, targets.join('\n'), document.markdown);
      for (const { start, end, heading, fragment, weight, definition, body } of passagesOf(document)) {
        const { name = null, authority = null } = definition ?? {};
        const row = addPassage.run(
          page,
          start,
          end,
          heading,
          fragment,
          weight,
          name,
          name && lastNameOf(name),
          authority,
        );
        addText.run(row.lastInsertRowid, withBreaks(title), withBreaks(heading), withBreaks(body));
      }
    }
  }

  /** Counts the other pages that link to each page and each definition. */
  countLinks(): void {
    const counts = new Map<string, number>();
    for (const lines of this.#database.prepare<[], string>('SELECT targets FROM contents').pluck().iterate()) {
      const targets = lines.split('\n');
      for (const url of new Set([...targets, ...targets.map(pageOf)])) counts.set(url, (counts.get(url) ?? 0) + 1);
    }
    this.#database.function('links_to', (url: string | null) => (url && counts.get(url)) ?? 0);
    const ofSection = "links_to((SELECT url FROM pages WHERE pages.id = page) || '#' || fragment)";
    this.#database.exec(`
      UPDATE pages SET inlinks = links_to(url) WHERE inlinks <> links_to(url);
      UPDATE passages SET inlinks = ${ofSection} WHERE lastName IS NOT NULL AND inlinks <> ${ofSection}`);
  }

  /** Marks the index with a digest of all its pages, and returns the digest. */
  stamp(): string {
    const digest = hashOf(this.#database.prepare('SELECT url, digest FROM pages ORDER BY url').raw().all());
    this.#database.exec('DELETE FROM stamp');
    this.#database.prepare('INSERT INTO stamp VALUES (?)').run(digest);
    return digest;
  }
}
