import type { Database, Statement } from 'better-sqlite3';
import type { Cause } from '../../../api/records.js';
import type { RecordLines } from '../../../model/RecordBuffer.js';
import { keyOfRow } from '../../../model/requests.js';
import type { CrawlState, Row } from '../../../model/rows.js';
import { targetOf } from '../../../model/url/target.js';
import { CHANGING_COLUMNS, changingValues, ROW_COLUMNS, rowFrom } from '../rowColumns.js';
import type { Generation, RecordChunk, Transaction } from '../Storage.js';
import { CONTENT_TABLES, TABLE_PREFIX } from '../tables.js';

const COLUMNS = ROW_COLUMNS.join(', ');
const IN_LIST = 'IN (SELECT value FROM json_each(?))';
const INSERT_ROW = `INSERT INTO resources (key_hash, ${COLUMNS}) VALUES (?${', ?'.repeat(ROW_COLUMNS.length)})`;
const SET_ROW = `SET ${CHANGING_COLUMNS.map((name) => `${name} = ?`).join(', ')} WHERE id = ?`;

const MOST_HANDED_OUT = 4000;

/** A short stand-in for the key keeps the index small. Look-ups compare the key too. */
function keyHash(key: string): number {
  return targetOf(key).high;
}

export class SqliteTables implements Transaction {
  readonly #statements = new Map<string, Statement<unknown[], unknown>>();

  /** Waiting rows that were read for their requests, and will be wanted once more for their responses. */
  readonly #handedOut = new Map<number, Row>();

  constructor(private readonly database: Database) {}

  /** For SQL that only the migration needs. */
  async query<Columns extends unknown[]>(sql: string): Promise<Columns[]> {
    const statement = this.database.prepare(sql);
    if (statement.reader) return statement.raw().all() as Columns[];
    statement.run();
    return [];
  }

  #prepared(sql: string): Statement<unknown[], unknown> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      this.#statements.set(sql, statement.reader ? statement.raw() : statement);
    }
    return statement;
  }

  #select<Columns extends unknown[]>(sql: string, ...parameters: unknown[]): Columns[] {
    return this.#prepared(sql).all(parameters) as Columns[];
  }

  #run(sql: string, ...parameters: unknown[]): void {
    this.#prepared(sql).run(...parameters);
  }

  #rows(source: string, ...parameters: unknown[]): Row[] {
    // The driver hands over one JSON text faster than twenty values.
    const rows = this.#select<[string]>(`SELECT json_array(${COLUMNS}) FROM ${source}`, ...parameters);
    return rows.map((columns) => rowFrom(JSON.parse(columns[0])));
  }

  #rowsIn(column: 'id' | 'key_hash', keys: number[]): Row[] {
    return this.#rows(`resources WHERE ${column} ${IN_LIST}`, JSON.stringify(keys));
  }

  #chunks(table: string, order: string, parameters: unknown[]): RecordChunk[] {
    const sql = `SELECT ${order}, lines FROM ${table} WHERE collection = ? AND ${order} > ? ORDER BY ${order} LIMIT ?`;
    return this.#select<[number, string]>(sql, ...parameters).map(([position, lines]) => ({ position, lines }));
  }

  async state(): Promise<CrawlState | undefined> {
    const json = (await this.values('crawl')).get('state');
    return json === undefined ? undefined : JSON.parse(json);
  }

  async rowsByKey(keys: string[]): Promise<Row[]> {
    const wanted = new Set(keys);
    const rows = this.#rowsIn('key_hash', [...new Set(keys.map(keyHash))]);
    return rows.filter((row) => wanted.has(keyOfRow(row)));
  }

  async rowsById(ids: number[]): Promise<Row[]> {
    const known = ids.map((id) => this.#handedOut.get(id)).filter((row) => row !== undefined);
    const unread = ids.filter((id) => !this.#handedOut.delete(id));
    return known.concat(this.#rowsIn('id', unread));
  }

  async rowsAfter(id: number, limit: number, generation: Generation, causes?: Cause[]): Promise<Row[]> {
    const source = `${TABLE_PREFIX[generation]}resources WHERE ${causes ? `cause ${IN_LIST} AND ` : ''}id > ? ORDER BY id LIMIT ?`;
    return this.#rows(source, ...(causes ? [JSON.stringify(causes)] : []), id, limit);
  }

  async keysById(ids: number[], generation: Generation): Promise<Map<number, string>> {
    const sql = `SELECT id, key FROM ${TABLE_PREFIX[generation]}resources WHERE id ${IN_LIST}`;
    return new Map(this.#select<[number, string]>(sql, JSON.stringify(ids)));
  }

  async linksOf(ids: number[], generation: Generation): Promise<Map<number, Uint8Array>> {
    const sql = `SELECT page, targets FROM ${TABLE_PREFIX[generation]}links WHERE page ${IN_LIST}`;
    return new Map(this.#select<[number, Uint8Array]>(sql, JSON.stringify(ids)));
  }

  async recordsAfter(collection: string, after: number, limit: number, generation: Generation): Promise<RecordChunk[]> {
    return this.#chunks(`${TABLE_PREFIX[generation]}records`, 'page', [collection, after, limit]);
  }

  async resultsAfter(collection: string, after: number, limit: number, generation: Generation): Promise<RecordChunk[]> {
    return this.#chunks(`${TABLE_PREFIX[generation]}results`, 'position', [collection, after, limit]);
  }

  async collections(): Promise<string[]> {
    return this.#select<[string]>(
      'SELECT collection FROM records UNION SELECT collection FROM results ORDER BY 1',
    ).flat();
  }

  async waitingSites(): Promise<string[]> {
    // One index step per site, where DISTINCT would read every waiting row.
    const next = 'SELECT site FROM resources WHERE position IS NOT NULL AND site > ? ORDER BY site LIMIT 1';
    const sites: string[] = [];
    for (;;) {
      const [found] = this.#select<[string]>(next, sites.at(-1) ?? '');
      if (!found) return sites;
      sites.push(found[0]);
    }
  }

  async waitingAfter(site: string, position: number, limit: number): Promise<Row[]> {
    const rows = this.#rows(
      'resources WHERE site = ? AND position > ? ORDER BY position LIMIT ?',
      site,
      position,
      limit,
    );
    // What a transaction reads may be rolled back.
    if (!this.database.inTransaction && this.#handedOut.size < MOST_HANDED_OUT)
      rows.forEach((row) => void this.#handedOut.set(row.id, row));
    return rows;
  }

  async values(group: string, keys?: string[]): Promise<Map<string, string>> {
    const sql = 'SELECT name, value FROM named_values WHERE grouping = ?';
    return new Map(
      keys
        ? this.#select<[string, string]>(`${sql} AND name ${IN_LIST}`, group, JSON.stringify(keys))
        : this.#select<[string, string]>(sql, group),
    );
  }

  saveState(state: CrawlState): Promise<void> {
    return this.saveValues('crawl', new Map([['state', JSON.stringify(state)]]));
  }

  async insertRows(rows: Row[]): Promise<void> {
    const insert = this.#prepared(INSERT_ROW);
    rows.forEach((row) => {
      const key = keyOfRow(row);
      insert.run(keyHash(key), row.id, key, row.site, changingValues(row));
    });
  }

  async updateRows(rows: Row[], generation: Generation = 'current'): Promise<void> {
    const update = this.#prepared(`UPDATE ${TABLE_PREFIX[generation]}resources ${SET_ROW}`);
    rows.forEach((row) => {
      this.#handedOut.delete(row.id);
      update.run(changingValues(row), row.id);
    });
  }

  async removeRows(ids: number[]): Promise<void> {
    this.#handedOut.clear();
    this.#run(`DELETE FROM resources WHERE id ${IN_LIST}`, JSON.stringify(ids));
  }

  async removeContents(ids: number[]): Promise<void> {
    for (const table of ['links', 'records'])
      this.#run(`DELETE FROM ${table} WHERE page ${IN_LIST}`, JSON.stringify(ids));
  }

  async restoreContents(ids: number[]): Promise<void> {
    for (const table of ['links', 'records']) {
      this.#run(`INSERT INTO ${table} SELECT * FROM previous_${table} WHERE page ${IN_LIST}`, JSON.stringify(ids));
    }
  }

  async insertLinks(links: [number, Uint8Array][]): Promise<void> {
    const insert = this.#prepared('INSERT INTO links VALUES (?, ?)');
    links.forEach((link) => void insert.run(link));
  }

  async insertRecords(records: [number, ...RecordLines][]): Promise<void> {
    for (const record of records) this.#run('INSERT INTO records VALUES (?, ?, ?)', ...record);
  }

  async replaceResults(plugin: string, results: Iterable<RecordLines>): Promise<void> {
    this.#run('DELETE FROM results WHERE plugin = ?', plugin);
    for (const result of results) this.#run('INSERT INTO results VALUES (NULL, ?, ?, ?)', plugin, ...result);
  }

  async saveValues(group: string, values: Map<string, string>): Promise<void> {
    for (const entry of values) this.#run('INSERT OR REPLACE INTO named_values VALUES (?, ?, ?)', group, ...entry);
  }

  async removeValues(group: string): Promise<void> {
    this.#run('DELETE FROM named_values WHERE grouping = ?', group);
  }

  async snapshot(): Promise<void> {
    for (const table of CONTENT_TABLES) {
      this.database.exec(`DELETE FROM previous_${table}; INSERT INTO previous_${table} SELECT * FROM ${table}`);
    }
  }

  async clear(): Promise<void> {
    this.#handedOut.clear();
    for (const table of CONTENT_TABLES) this.database.exec(`DELETE FROM ${table}; DELETE FROM previous_${table}`);
    this.database.exec('DELETE FROM named_values');
  }
}
