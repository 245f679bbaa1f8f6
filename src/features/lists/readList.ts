import type { Readable } from 'node:stream';
import { ConfigError } from '../../api/errors.js';
import type { StartingPoint } from '../../model/fetching.js';
import { isMisencoded, startIn } from './cells.js';
import { type ListLayout, layoutOf } from './layout.js';
import { type Line, linesOf } from './lines.js';
import { type ListRow, NO_DATA, RowReader } from './rows.js';

const SAMPLE_LINES = 1000;
const MOST_WARNINGS = 100;
const MOST_SHOWN = 100;

export interface ListOptions {
  /** Names the list in messages. */
  name: string;
  column: string | null;
  add(start: StartingPoint): void;
  warn(message: string): void;
}

/** Where the URLs come last, cells beyond the header's are the rest of a URL that lacks its quotes. */
function cellOf({ cells }: ListRow, { column, header, delimiter }: ListLayout): string {
  const rest = header?.length === column + 1 && column > 0 ? cells.slice(column) : [];
  return rest.length > 1 && rest.every((cell) => /^\S+$/.test(cell)) ? rest.join(delimiter) : (cells[column] ?? '');
}

/** Whether an unquoted delimiter may have cut the URL short: the row has more cells than the header. */
function mayBeCut({ cells }: ListRow, { column, header = [] }: ListLayout, cell: string): boolean {
  const isTooLong = header.length > 1 && cells.findLastIndex(Boolean) >= header.length;
  return isTooLong && cell === cells[column] && /^\S+$/.test(cells[column + 1] ?? '');
}

function isHeading({ number, text, cells }: ListRow, { firstLine, header }: ListLayout): boolean {
  return number < firstLine ? !/:\/|^\s*\/\S/.test(text) : cells.join() === header?.join();
}

/** The text for a message: shortened, and without any password. */
function shown(text: string): string {
  const [from, to] = [text.indexOf('//'), text.lastIndexOf('@')];
  const hasPassword = from >= 0 && to > from && text.slice(from, to).includes(':');
  const start = (hasPassword ? `${text.slice(0, from)}//***${text.slice(to)}` : text).trim();
  return start.replace(/^[^\s/:]+:[^\s/]*@/, '***@').slice(0, MOST_SHOWN);
}

/** Calls `add` for each URL of a text or CSV list, and warns of each line that holds none. */
export async function readList(input: Readable, { name, column, add, warn }: ListOptions): Promise<void> {
  const lines = linesOf(input, name);
  const sample: Line[] = [];
  for (let filled = 0; filled < SAMPLE_LINES; ) {
    const { done, value } = await lines.next();
    if (done) break;
    sample.push(value);
    if (!NO_DATA.test(value.text)) filled++;
  }
  const layout = layoutOf(sample, column, name);
  if (layout.warning) warn(`${name}: ${layout.warning}`);
  const reader = new RowReader(layout.delimiter);
  let problems = 0;
  const tell = ({ number }: Line, problem: string): void => {
    if (++problems <= MOST_WARNINGS) warn(`${name}, line ${number} ${problem}.`);
  };
  const take = (row: ListRow): void => {
    const cell = cellOf(row, layout);
    if (isMisencoded(cell)) {
      // The bytes do not tell which code page it is, and a wrong guess would be another URL.
      throw new ConfigError(
        `${name}, line ${row.number}: "${shown(cell)}" is not in UTF-8, but perhaps in Windows-1252. Save the list ` +
          'as UTF-8, which Excel calls "CSV UTF-8".',
      );
    }
    const start = startIn(cell, layout.delimiter === undefined);
    if (typeof start !== 'string') {
      add(start);
      if (!mayBeCut(row, layout, cell)) return;
      tell(row, `has more cells than the header, and "${shown(cell)}" is taken for its whole URL`);
    } else if (!isHeading(row, layout)) tell(row, `is skipped: "${shown(cell || row.text)}" ${start}`);
  };
  for (const line of sample) reader.add(line).forEach(take);
  for await (const line of lines) reader.add(line).forEach(take);
  reader.end().forEach(take);
  if (problems > MOST_WARNINGS) warn(`${name}: ${problems - MOST_WARNINGS} more lines are skipped or in doubt.`);
}
