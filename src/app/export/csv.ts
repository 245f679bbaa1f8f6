/** A spreadsheet runs a cell that starts like this as a formula. */
const FORMULA_START = /^(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])/;

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'string') return JSON.stringify(value);
  return FORMULA_START.test(value) ? `'${value}` : value;
}

/** Reads the records twice: the header has to name the fields of them all. */
export async function* csvLines(source: () => AsyncIterable<object>): AsyncIterable<string> {
  const { stringify } = await import('csv-stringify/sync');
  const line = (cells: unknown[]): string =>
    stringify([cells.map(cellOf)], { record_delimiter: 'windows', quoted_match: /[\r\n;\t]|^\s|\s$/ });
  const names = new Set<string>();
  for await (const record of source()) for (const name of Object.keys(record)) names.add(name);
  if (names.size === 0) return;
  const columns = [...names];
  yield line(columns);
  for await (const record of source()) {
    const fields = new Map(Object.entries(record));
    yield line(columns.map((name) => fields.get(name)));
  }
}
