import type { Line } from './lines.js';

export interface ListRow extends Line {
  /** Trimmed, and without their quotes. */
  cells: string[];
}

interface Joined {
  cells: string[];
  lines: number;
}

/** A quote that stays open for longer was meant as a character. */
const MOST_LINES_IN_CELL = 100;
const MOST_LONG_CELLS_IN_ROW = 10;
export const NO_DATA = /^\s*(?:$|"?#|\/\/(?:\s|https?:)|sep=.\s*$)/i;

/** Where the quoted text that starts at `from` ends, or -1. */
function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/** Undefined while a quote is open, unless `isWhole` says that no more text follows. */
function cellsOf(text: string, delimiter: string, isWhole: boolean): string[] | undefined {
  const cells: string[] = [];
  const endFrom = (from: number): number => {
    const end = text.indexOf(delimiter, from);
    return end < 0 ? text.length : end;
  };
  for (let start = 0, end = 0; start <= text.length; start = end + 1) {
    end = endFrom(start);
    const cell = text.slice(start, end).trim();
    const open = cell.startsWith('"') ? text.indexOf('"', start) + 1 : 0;
    const close = open > 0 ? closingQuote(text, open) : -1;
    if (open > 0 && close < 0 && !isWhole) return undefined;
    if (close >= 0 && text.slice(close + 1, endFrom(close)).trim() === '') {
      cells.push(text.slice(open, close).replaceAll('""', '"').trim());
      end = endFrom(close);
    } else cells.push(cell);
  }
  return cells;
}

/** Joins lines to the rows of a table, and leaves out comments and blank rows. Without a delimiter, a line is a cell. */
export class RowReader {
  readonly #pending: Line[] = [];

  constructor(private readonly delimiter: string | undefined) {}

  /** The rows that this line completes. */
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
    const alone = (): Joined => ({ cells: cellsOf(pending[0].text, delimiter, true) as string[], lines: 1 });
    let text = '';
    let longCells = 0;
    for (const [index, line] of pending.entries()) {
      text = index === 0 ? line.text : `${text}\n${line.text}`;
      if (index > 0 && closingQuote(line.text, 0) < 0) continue;
      if (longCells++ > MOST_LONG_CELLS_IN_ROW) return alone();
      const cells = cellsOf(text, delimiter, false);
      if (!cells) continue;
      // The opening quote of a later row has closed a stray one.
      const isStray = index > 0 && cells.some((cell) => cell.startsWith('"') && text.includes(cell));
      return isStray ? alone() : { cells, lines: index + 1 };
    }
    return isAtEnd || pending.length >= MOST_LINES_IN_CELL ? alone() : undefined;
  }
}

export function rowsOf(lines: Line[], delimiter: string | undefined): ListRow[] {
  const reader = new RowReader(delimiter);
  return [...lines.flatMap((line) => reader.add(line)), ...reader.end()];
}
