import Sqlite from 'better-sqlite3';

export type Side = 'before' | 'after';

export interface PageText {
  title: string;
  text: string;
}

/** Two runs' texts by URL, in a temporary file that no crash leaves behind, so that a crawl of any size fits. */
export class PageTexts {
  readonly #database = new Sqlite('');
  readonly #insert: Sqlite.Statement<[string, Side, string, string]>;
  readonly #select: Sqlite.Statement<[string, Side], PageText>;

  constructor() {
    this.#database.exec(`
      CREATE TABLE parts (url TEXT NOT NULL, side TEXT NOT NULL, title TEXT NOT NULL, text TEXT NOT NULL);
      CREATE INDEX by_page ON parts (url, side);
      BEGIN`);
    this.#insert = this.#database.prepare('INSERT INTO parts VALUES (?, ?, ?, ?)');
    this.#select = this.#database.prepare('SELECT title, text FROM parts WHERE url = ? AND side = ? ORDER BY rowid');
  }

  /** Appends the text to what the page has on that side already. */
  add(side: Side, url: string, { title, text }: PageText): void {
    this.#insert.run(url, side, title, text);
  }

  get(side: Side, url: string): PageText | undefined {
    const parts = this.#select.all(url, side);
    return parts[0] && { title: parts[0].title, text: parts.map(({ text }) => text).join('\n') };
  }

  /** Sorted, since the order of discovery depends on timing. */
  urls(): string[] {
    return this.#database.prepare<[], string>('SELECT DISTINCT url FROM parts ORDER BY url').pluck().all();
  }

  onlyOn(side: Side): Set<string> {
    const query = 'SELECT url FROM parts WHERE side = $side EXCEPT SELECT url FROM parts WHERE side <> $side';
    return new Set(this.#database.prepare<{ side: Side }, string>(query).pluck().all({ side }));
  }

  close(): void {
    this.#database.close();
  }
}
