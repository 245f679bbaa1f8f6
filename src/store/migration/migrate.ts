import type { Row } from '../../model/rows.js';
import { count } from '../../model/tally.js';
import { ROW_COLUMNS, rowFrom } from '../storage/rowColumns.js';
import { FORMAT_VERSION, type Generation, type SqlTransaction } from '../storage/Storage.js';
import { TABLE_PREFIX } from '../storage/tables.js';
import { upgradeResults } from './upgradeResults.js';
import { type OldRow, upgradeRow } from './upgradeRow.js';
import { type OldState, upgradeState } from './upgradeState.js';

const ROWS_PER_BATCH = 1000;
const GENERATIONS: Generation[] = ['current', 'previous'];

const RENAMED = { url: 'key', ways: 'flags', ticket: 'position' };
const DIALECTS = {
  sqlite: { renamed: { ...RENAMED, url_key: 'key_hash' }, setFormat: `PRAGMA user_version = ${FORMAT_VERSION}` },
  postgres: { renamed: RENAMED, setFormat: `UPDATE crawl SET format = ${FORMAT_VERSION}` },
};

/** Turns a store of format 1, as releases 1.0.0 and 1.1.0 wrote it, into today's. The caller commits. */
export async function migrate(store: SqlTransaction, dialect: keyof typeof DIALECTS): Promise<void> {
  const { renamed, setFormat } = DIALECTS[dialect];
  const old = (await store.state()) as OldState | undefined;
  const state = old && upgradeState(old);
  for (const generation of GENERATIONS) {
    const table = `${TABLE_PREFIX[generation]}resources`;
    for (const [from, to] of Object.entries(renamed)) {
      await store.query(`ALTER TABLE ${table} RENAME COLUMN ${from} TO ${to}`);
    }
    for await (const rows of upgradedRows(store, table)) {
      await store.updateRows(rows, generation);
      for (const row of rows) if (generation === 'current' && row.run === state?.run) count(state.tally, row, 1);
    }
  }
  if (state) await store.saveState(state);
  await upgradeResults(store);
  await store.query(setFormat);
}

/** Format 1's reason is a sentence, not JSON. */
function oldRowFrom(values: unknown[]): OldRow {
  const [reason] = values.splice(ROW_COLUMNS.indexOf('reason'), 1, null);
  return { ...rowFrom(values), reason } as OldRow;
}

async function* upgradedRows(store: SqlTransaction, table: string): AsyncIterable<Row[]> {
  for (let after = 0; ; ) {
    const found = await store.query(
      `SELECT ${ROW_COLUMNS.join(', ')} FROM ${table} WHERE id > ${after} ORDER BY id LIMIT ${ROWS_PER_BATCH}`,
    );
    const rows = found.map((values) => upgradeRow(oldRowFrom(values)));
    if (rows.length === 0) return;
    after = rows[rows.length - 1].id;
    yield rows;
  }
}
