import type { Cause } from '../../api/records.js';
import { keyOfRow, type RequestDetails } from '../../model/requests.js';
import { type CrawlState, NO_RESULT, type Row } from '../../model/rows.js';
import { count } from '../../model/tally.js';
import type { Transaction } from '../storage/Storage.js';

export const ROWS_PER_BATCH = 2000;

/** The rows that one transaction works on: each is read once and written once, and the totals follow. */
export class UnitOfWork {
  /** The queue positions given out, by site. */
  readonly queued = new Map<string, number[]>();
  /** Kept bodies that nothing refers to once the transaction is committed. */
  readonly unusedBodies: string[] = [];
  readonly #byId = new Map<number, Row>();
  readonly #byKey = new Map<string, Row>();
  readonly #edited = new Set<Row>();
  #firstNewId: number;

  constructor(
    readonly transaction: Transaction,
    readonly state: CrawlState,
  ) {
    this.#firstNewId = state.nextId;
  }

  /** Returns the one object that stands for a stored row in this transaction. */
  adopt(row: Row): Row {
    const known = this.#byId.get(row.id);
    if (known) return known;
    this.#byId.set(row.id, row);
    this.#byKey.set(keyOfRow(row), row);
    return row;
  }

  async loadIds(ids: Iterable<number>): Promise<void> {
    const missing = [...ids].filter((id) => !this.#byId.has(id));
    if (missing.length > 0) (await this.transaction.rowsById(missing)).forEach(this.adopt, this);
  }

  /** The key of a plain GET is its URL. */
  async loadKeys(keys: Iterable<string>): Promise<void> {
    const missing = [...keys].filter((key) => !this.#byKey.has(key));
    if (missing.length > 0) (await this.transaction.rowsByKey(missing)).forEach(this.adopt, this);
  }

  byId(id: number): Row | undefined {
    return this.#byId.get(id);
  }

  byKey(key: string): Row | undefined {
    return this.#byKey.get(key);
  }

  /** A row that no run has reached yet. Its keys are in the order of a stored row's, so that V8 sees one shape. */
  create(url: string, site: string, request?: RequestDetails): Row {
    return this.adopt({
      id: this.state.nextId++,
      url,
      site,
      run: 0,
      depth: 0,
      hops: 0,
      flags: 0,
      grant: 'none',
      position: null,
      state: 'DISCOVERED',
      status: null,
      mime: null,
      size: null,
      timeMs: null,
      redirectTo: null,
      reason: null,
      cause: null,
      change: null,
      referrer: null,
      notes: request ? { decisions: [], request } : { decisions: [] },
    });
  }

  /** Call before changing a row: it takes the row off the totals, and marks it to be saved. */
  edit(row: Row): void {
    if (this.#edited.has(row)) return;
    this.#edited.add(row);
    if (row.run === this.state.run) count(this.state.tally, row, -1);
  }

  /** Puts a row at the end of the queue. A fetch of it that is under way will not count. */
  queue(row: Row): void {
    this.edit(row);
    if (row.state !== 'DISCOVERED') Object.assign(row, NO_RESULT);
    row.position = this.state.nextPosition++;
    if (!this.queued.has(row.site)) this.queued.set(row.site, []);
    this.queued.get(row.site)?.push(row.position);
  }

  setBody(row: Row, body: Row['notes']['body']): void {
    const old = row.notes.body;
    row.notes.body = body;
    this.dropBody(row, old);
  }

  /** Has the body's file removed after the commit, unless the row still refers to it. */
  dropBody({ notes }: Row, body: Row['notes']['body']): void {
    if (body && body.file !== notes.body?.file && body.file !== notes.replaced?.body?.file) {
      this.unusedBodies.push(body.file);
    }
  }

  /** Writes the edited rows. */
  async save(): Promise<void> {
    const rows = [...this.#edited];
    this.#edited.clear();
    rows.forEach((row) => {
      if (row.run === this.state.run) count(this.state.tally, row, 1);
    });
    await this.transaction.insertRows(rows.filter(({ id }) => id >= this.#firstNewId));
    await this.transaction.updateRows(rows.filter(({ id }) => id < this.#firstNewId));
    this.#firstNewId = this.state.nextId;
  }

  /** Saves, and lets go of the rows, so that a walk over the whole store needs little memory. */
  async saveAndForget(): Promise<void> {
    await this.save();
    this.#byId.clear();
    this.#byKey.clear();
  }

  /** As `allRows`, for the rows with these ids. */
  async *rowsWith(ids: number[]): AsyncIterable<Row[]> {
    for (let start = 0; start < ids.length; start += ROWS_PER_BATCH) {
      const rows = await this.transaction.rowsById(ids.slice(start, start + ROWS_PER_BATCH));
      yield rows.map((row) => this.adopt(row));
      await this.saveAndForget();
    }
  }

  /** As `allRows`, for this run's rows with one of these causes. */
  async *rowsCausedBy(causes: Cause[]): AsyncIterable<Row[]> {
    for await (const rows of this.allRows(causes)) yield rows.filter(({ run }) => run === this.state.run);
  }

  /** Every stored row, a batch at a time. Each batch is saved before the next is read. */
  async *allRows(causes?: Cause[]): AsyncIterable<Row[]> {
    await this.saveAndForget();
    for (let after = 0; ; ) {
      const rows = await this.transaction.rowsAfter(after, ROWS_PER_BATCH, 'current', causes);
      if (rows.length === 0) return;
      after = rows[rows.length - 1].id;
      yield rows.map((row) => this.adopt(row));
      await this.saveAndForget();
    }
  }
}
