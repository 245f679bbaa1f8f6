import type { Cause } from '../../../api/records.js';
import type { RecordLines } from '../../../model/RecordBuffer.js';
import { keyOfRow } from '../../../model/requests.js';
import type { CrawlState, Row } from '../../../model/rows.js';
import { CHANGING_COLUMNS, changingValues, ROW_COLUMNS, rowFrom } from '../rowColumns.js';
import type { Generation, RecordChunk, Transaction } from '../Storage.js';
import { CONTENT_TABLES, TABLE_PREFIX } from '../tables.js';
import type { Connection } from './Connection.js';
import { COLUMN_TYPES, type RowColumn, siteKey } from './schema.js';

export const COLUMNS = ROW_COLUMNS.join(', ');
/** Keeps one message, and the strings that it is built from, well under the limits of both sides. */
const ROWS_PER_WRITE = 2000;

/** The table `sites`, with one index step for each, where DISTINCT would read every waiting row. */
export const WITH_WAITING_SITES = `
  WITH RECURSIVE sites (key, site) AS (
    (SELECT ${siteKey('site')}, site FROM resources WHERE position IS NOT NULL ORDER BY 1 LIMIT 1)
    UNION ALL
    SELECT next.* FROM sites, LATERAL (
      SELECT ${siteKey('site')}, site FROM resources WHERE position IS NOT NULL AND ${siteKey('site')} > sites.key
      ORDER BY 1 LIMIT 1
    ) next
  )`;

function given(columns: readonly RowColumn[]): string {
  const arrays = columns.map((name, index) => `$${index + 1}::${COLUMN_TYPES[name]}[]`);
  return `unnest(${arrays.join(', ')}) AS given (${columns.join(', ')})`;
}

const INSERT_ROWS = `INSERT INTO resources SELECT * FROM ${given(ROW_COLUMNS)}`;
const SET_ROWS = `
  SET ${CHANGING_COLUMNS.map((name) => `${name} = given.${name}`).join(', ')}
  FROM ${given(['id', ...CHANGING_COLUMNS])} WHERE resources.id = given.id`;

export class PostgresTables implements Transaction {
  /** `onClear` is told of a `clear`, which may yet be rolled back. */
  constructor(
    private readonly connection: Connection,
    private readonly onClear: () => void,
  ) {}

  /** For SQL that only a feature or the migration needs. */
  query<Columns extends unknown[]>(sql: string, ...parameters: unknown[]): Promise<Columns[]> {
    return this.connection.query<Columns>(sql, ...parameters);
  }

  async #rows(source: string, ...parameters: unknown[]): Promise<Row[]> {
    return (await this.query(`SELECT ${COLUMNS} FROM ${source}`, ...parameters)).map(rowFrom);
  }

  async #chunks(table: string, order: string, parameters: unknown[]): Promise<RecordChunk[]> {
    const sql = `SELECT ${order}, lines FROM ${table} WHERE collection = $1 AND ${order} > $2 ORDER BY ${order} LIMIT $3`;
    return (await this.query<[number, string]>(sql, ...parameters)).map(([position, lines]) => ({ position, lines }));
  }

  /** `sql` takes an array for each column of `tuples`, then `others`. */
  async #write(sql: string, tuples: unknown[][], ...others: unknown[]): Promise<void> {
    for (let first = 0; first < tuples.length; first += ROWS_PER_WRITE) {
      const part = tuples.slice(first, first + ROWS_PER_WRITE);
      this.connection.post(sql, ...part[0].map((_, column) => part.map((tuple) => tuple[column])), ...others);
    }
  }

  async state(): Promise<CrawlState | undefined> {
    const json = (await this.values('crawl')).get('state');
    return json === undefined ? undefined : JSON.parse(json);
  }

  rowsByKey(keys: string[]): Promise<Row[]> {
    const source = 'unnest($1::text[]) AS wanted, LATERAL (SELECT * FROM resources WHERE key = wanted LIMIT 1) found';
    return this.#rows(source, [...new Set(keys)]);
  }

  rowsById(ids: number[]): Promise<Row[]> {
    return this.#rows('resources WHERE id = ANY($1)', ids);
  }

  rowsAfter(id: number, limit: number, generation: Generation, causes?: Cause[]): Promise<Row[]> {
    const source = `${TABLE_PREFIX[generation]}resources WHERE id > $1 ${causes ? 'AND cause = ANY($3)' : ''} ORDER BY id LIMIT $2`;
    return this.#rows(source, id, limit, ...(causes ? [causes] : []));
  }

  async keysById(ids: number[], generation: Generation): Promise<Map<number, string>> {
    const sql = `SELECT id, key FROM ${TABLE_PREFIX[generation]}resources WHERE id = ANY($1)`;
    return new Map(await this.query<[number, string]>(sql, ids));
  }

  async linksOf(ids: number[], generation: Generation): Promise<Map<number, Uint8Array>> {
    const sql = `SELECT page, targets FROM ${TABLE_PREFIX[generation]}links WHERE page = ANY($1)`;
    return new Map(await this.query<[number, Uint8Array]>(sql, ids));
  }

  recordsAfter(collection: string, after: number, limit: number, generation: Generation): Promise<RecordChunk[]> {
    return this.#chunks(`${TABLE_PREFIX[generation]}records`, 'page', [collection, after, limit]);
  }

  resultsAfter(collection: string, after: number, limit: number, generation: Generation): Promise<RecordChunk[]> {
    return this.#chunks(`${TABLE_PREFIX[generation]}results`, 'position', [collection, after, limit]);
  }

  async collections(): Promise<string[]> {
    const names = await this.query<[string]>('SELECT collection FROM records UNION SELECT collection FROM results');
    return names.flat().sort();
  }

  async waitingSites(): Promise<string[]> {
    return (await this.query<[string]>(`${WITH_WAITING_SITES} SELECT site FROM sites`)).flat();
  }

  waitingAfter(site: string, position: number, limit: number): Promise<Row[]> {
    const source = `resources WHERE ${siteKey('site')} = ${siteKey('$1')} AND position > $2 ORDER BY position LIMIT $3`;
    return this.#rows(source, site, position, limit);
  }

  async values(group: string, keys?: string[]): Promise<Map<string, string>> {
    const all = 'SELECT name, value FROM named_values WHERE grouping = $1';
    const some = `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (${all} AND name = wanted LIMIT 1) found`;
    return new Map(
      await (keys ? this.query<[string, string]>(some, group, keys) : this.query<[string, string]>(all, group)),
    );
  }

  saveState(state: CrawlState): Promise<void> {
    return this.saveValues('crawl', new Map([['state', JSON.stringify(state)]]));
  }

  insertRows(rows: Row[]): Promise<void> {
    const tuples = rows.map((row) => [row.id, keyOfRow(row), row.site, ...changingValues(row)]);
    return this.#write(INSERT_ROWS, tuples);
  }

  updateRows(rows: Row[], generation: Generation = 'current'): Promise<void> {
    const tuples = rows.map((row) => [row.id, ...changingValues(row)]);
    return this.#write(`UPDATE ${TABLE_PREFIX[generation]}resources AS resources ${SET_ROWS}`, tuples);
  }

  async removeRows(ids: number[]): Promise<void> {
    await this.query('DELETE FROM resources WHERE id = ANY($1)', ids);
  }

  async removeContents(ids: number[]): Promise<void> {
    for (const table of ['links', 'records']) this.connection.post(`DELETE FROM ${table} WHERE page = ANY($1)`, ids);
  }

  async restoreContents(ids: number[]): Promise<void> {
    for (const table of ['links', 'records']) {
      this.connection.post(`INSERT INTO ${table} SELECT * FROM previous_${table} WHERE page = ANY($1)`, ids);
    }
  }

  insertLinks(links: [number, Uint8Array][]): Promise<void> {
    return this.#write('INSERT INTO links SELECT * FROM unnest($1::bigint[], $2::bytea[])', links);
  }

  insertRecords(records: [number, ...RecordLines][]): Promise<void> {
    return this.#write('INSERT INTO records SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[])', records);
  }

  async replaceResults(plugin: string, results: Iterable<RecordLines>): Promise<void> {
    await this.query('DELETE FROM results WHERE plugin = $1', plugin);
    // One statement each, since a result is a large chunk already.
    for (const result of results)
      await this.query('INSERT INTO results VALUES (DEFAULT, $1, $2, $3)', plugin, ...result);
  }

  saveValues(group: string, values: Map<string, string>): Promise<void> {
    const sql = `
      INSERT INTO named_values SELECT $3, * FROM unnest($1::text[], $2::text[])
      ON CONFLICT (grouping, name) DO UPDATE SET value = excluded.value`;
    return this.#write(sql, [...values], group);
  }

  async removeValues(group: string): Promise<void> {
    await this.query('DELETE FROM named_values WHERE grouping = $1', group);
  }

  async snapshot(): Promise<void> {
    for (const table of CONTENT_TABLES) {
      await this.connection.script(
        `DELETE FROM previous_${table}; INSERT INTO previous_${table} SELECT * FROM ${table}`,
      );
    }
  }

  async clear(): Promise<void> {
    for (const table of CONTENT_TABLES)
      await this.connection.script(`DELETE FROM ${table}; DELETE FROM previous_${table}`);
    await this.connection.script(
      'DELETE FROM named_values; UPDATE crawl SET clearings = clearings + 1, finisher = NULL',
    );
    this.onClear();
  }
}
