import Sqlite, { type Database } from 'better-sqlite3';

const SCHEMA = `
  PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -1000;
  CREATE TABLE IF NOT EXISTS results (
    number INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT UNIQUE, url TEXT, identity TEXT UNIQUE, json TEXT);
  CREATE INDEX IF NOT EXISTS results_url ON results (url);
  CREATE TABLE IF NOT EXISTS errors (url TEXT PRIMARY KEY, timestamp TEXT, error TEXT, code TEXT, byRobots INTEGER);`;
/** A finished job's file stays open only while somebody reads it. */
const IDLE_MS = 5000;

export interface ResultKey {
  /** The URL that was asked for, and the one at the end of its redirects. */
  source: string;
  url: string;
  /** What a page has in common with its copies. */
  identity: string | null;
}

export interface PageProblem {
  url: string;
  timestamp: string;
  error: string;
  code: string;
  byRobots: number;
}

/** A job's answers as the API gives them, in the order in which they came, so that paging holds while the job runs. */
export class Results {
  #database: Database | undefined;
  #idle: NodeJS.Timeout | undefined;
  #count: number | undefined;

  constructor(private readonly file: string) {}

  get count(): number {
    this.#count ??= this.#open.prepare('SELECT count(*) FROM results').pluck().get() as number;
    return this.#count;
  }

  /** How far the webhook has been told. */
  get webhookPosition(): number {
    return this.#open.pragma('user_version', { simple: true }) as number;
  }

  set webhookPosition(position: number) {
    this.#open.pragma(`user_version = ${position}`);
  }

  transaction(work: () => void): void {
    this.#open.transaction(work)();
  }

  /** Adds nothing for a source, or an identity, that has its result. Returns the bytes added. */
  add({ source, url, identity }: ResultKey, make: () => object): number {
    const database = this.#open;
    if (database.prepare('SELECT 1 FROM results WHERE source = ? OR identity = ?').get(source, identity)) return 0;
    const [json, count] = [JSON.stringify(make()), this.count];
    database.prepare('INSERT INTO results VALUES (NULL, ?, ?, ?, ?)').run(source, url, identity, json);
    this.#count = count + 1;
    return json.length;
  }

  /** The JSON of a result for the page at that URL. */
  at(url: string): string | undefined {
    return this.#open.prepare('SELECT json FROM results WHERE url = ?').pluck().get(url) as string | undefined;
  }

  shownUrls(): Set<string> {
    return new Set(this.#open.prepare("SELECT json ->> '$.metadata.url' FROM results").pluck().all() as string[]);
  }

  sources(): Set<string> {
    return new Set(this.#open.prepare('SELECT source FROM results').pluck().all() as string[]);
  }

  remove(url: string): void {
    if (this.#open.prepare('DELETE FROM results WHERE url = ?').run(url).changes > 0) this.#count = undefined;
  }

  /** The results after the one with that number. There is at least one, if any is left. */
  after(number: number, most: number, mostBytes: number): { jsons: string[]; last: number; hasMore: boolean } {
    const rows = this.#open.prepare('SELECT number, json FROM results WHERE number > ? ORDER BY number').raw();
    const jsons: string[] = [];
    let [last, bytes] = [number, 0];
    for (const [next, json] of rows.iterate(number) as Iterable<[number, string]>) {
      bytes += Buffer.byteLength(json);
      if (jsons.length >= most || (bytes > mostBytes && jsons.length > 0)) return { jsons, last, hasMore: true };
      jsons.push(json);
      last = next;
    }
    return { jsons, last, hasMore: false };
  }

  addError(url: string, error: string, code: string, byRobots: boolean = false): void {
    const upsert =
      'INSERT INTO errors VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET error = excluded.error, code = excluded.code';
    this.#open.prepare(upsert).run(url, new Date().toISOString(), error, code, Number(byRobots));
  }

  removeError(url: string): void {
    this.#open.prepare('DELETE FROM errors WHERE url = ?').run(url);
  }

  errors(): PageProblem[] {
    return this.#open.prepare('SELECT * FROM errors').all() as PageProblem[];
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#database?.close();
    this.#database = this.#idle = undefined;
  }

  get #open(): Database {
    this.#database ??= new Sqlite(this.file).exec(SCHEMA);
    this.#idle = this.#idle?.refresh() ?? setTimeout(() => this.close(), IDLE_MS).unref();
    return this.#database;
  }
}
