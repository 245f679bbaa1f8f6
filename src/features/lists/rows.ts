import { CsvError, parse } from 'csv-parse/sync';
import type { Line } from './lines.js';

export interface ListRow extends Line {
  /** Trimmed, and without their quotes. */
  cells: string[];
}

interface Joined {
  cells: string[];
  lines: number;
}

/** A quote that stays open for more lines than this was meant as a plain character. */
const MOST_LINES_IN_CELL = 100;
const MOST_LONG_CELLS_IN_ROW = 10;
export const NO_DATA = /^\s*(?:$|"?#|\/\/(?:\s|https?:)|sep=.\s*$)/i;

/** The row in `text`, or the parser's error. The caller has chosen the lines, so nothing in them ends a row. */
function parsed(text: string, delimiter: string): string[] | CsvError {
  try {
    const [cells = []] = parse(text, { delimiter, record_delimiter: '\n\0', relax_quotes: true, trim: true });
    return cells.map((cell) => cell.trim());
  } catch (error) {
    if (error instanceof CsvError) return error;
    throw error;
  }
}

/** For a line that the parser refuses. A quote that does not enclose a whole cell is a character. */
function looseCells(text: string, delimiter: string): string[] {
  const cell = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)" *|([^${delimiter}]*))[${delimiter}]`, 'gy');
  return Array.from((text + delimiter).matchAll(cell), ([, quoted, bare]) =>
    (bare ?? quoted.replaceAll('""', '"')).trim(),
  );
}

/** Joins lines to the rows of a table, and leaves out comments and blank rows. Without a delimiter, a line is a cell. */
export class RowReader {
  readonly #pending: Line[] = [];

  constructor(private readonly delimiter: string | undefined) {}

  /** Returns the rows that this line completes. */
  add(line: Line): ListRow[] {
    this.#pending.push(line);
    return this.#take(false);
  }

  end(): ListRow[] {
    return this.#take(true);
  }

  #take(isAtEnd: boolean): ListRow[] {
    const rows: ListRow[] = [];
    const pending = this.#pending;
    while (pending.length > 0) {
      const [{ number, text }] = pending;
      const row = NO_DATA.test(text) ? { cells: [], lines: 1 } : this.#firstRow(isAtEnd);
      if (!row) break;
      pending.splice(0, row.lines);
      if (row.cells.some(Boolean)) rows.push({ number, text, cells: row.cells });
    }
    return rows;
  }

  #firstRow(isAtEnd: boolean): Joined | undefined {
    const { delimiter } = this;
    const pending = this.#pending;
    if (delimiter === undefined) return { cells: [pending[0].text.trim()], lines: 1 };
    const [{ text: first }] = pending;
    // The parser's set-up costs far more than a line does.
    if (!first.includes('"')) return { cells: first.split(delimiter).map((cell) => cell.trim()), lines: 1 };
    const alone = (): Joined => ({ cells: looseCells(first, delimiter), lines: 1 });
    let text = '';
    let longCells = 0;
    for (const [index, line] of pending.entries()) {
      text = index === 0 ? line.text : `${text}\n${line.text}`;
      if (index > 0 && !line.text.replaceAll('""', '').includes('"')) continue;
      if (longCells++ > MOST_LONG_CELLS_IN_ROW) return alone();
      const cells = parsed(text, delimiter);
      if (Array.isArray(cells)) return { cells, lines: index + 1 };
      // The opening quote of a later row may have closed a stray one.
      if (cells.code !== 'CSV_QUOTE_NOT_CLOSED') return alone();
    }
    return isAtEnd || pending.length >= MOST_LINES_IN_CELL ? alone() : undefined;
  }
}

export function rowsOf(lines: Line[], delimiter: string | undefined): ListRow[] {
  const reader = new RowReader(delimiter);
  return [...lines.flatMap((line) => reader.add(line)), ...reader.end()];
}
