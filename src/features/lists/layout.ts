import { ConfigError } from '../../api/errors.js';
import { likeness } from './cells.js';
import type { Line } from './lines.js';
import { type ListRow, rowsOf } from './rows.js';

/** Where a list keeps its URLs. */
export interface ListLayout {
  /** Undefined when each line is one URL. */
  delimiter: string | undefined;
  column: number;
  /** The line of the first URL. A title and the header may stand above it. */
  firstLine: number;
  header: string[] | undefined;
  /** A warning, if it is unclear whether the delimiter is part of the URLs. */
  warning?: string;
}

const DELIMITERS = ['\t', ';', ',', '|'];
const URL_HEADING = /^(?:ur[li]|link|address)(?:e?s)?$/i;
/** The value of `jspider.input.column` that takes each whole line for a URL. */
const WHOLE_LINE = '0';

interface ParsedSample {
  delimiter: string | undefined;
  /** The rows that hold a URL, and the last row above them. */
  data: ListRow[];
  header: string[] | undefined;
}

function tableOf(sample: Line[], delimiter: string | undefined): ParsedSample {
  const rows = rowsOf(sample, delimiter);
  const data = rows.filter(({ cells }) => cells.some((cell) => likeness(cell)));
  return { delimiter, data, header: rows.findLast(({ number }) => number < data[0]?.number)?.cells };
}

function most<T>(items: T[], test: (item: T) => unknown): boolean {
  return items.filter(test).length * 2 > items.length;
}

/** A URL may hold commas and semicolons too. These signs tell a table from a list of such URLs. */
function isSurelyTable({ delimiter, data, header = [] }: ParsedSample): boolean {
  const hasSign = ({ text, cells }: ListRow): boolean =>
    /\s|"/.test(text.trim()) || cells.at(-1) === '' || !/[/?]/.test(cells[0].replace('//', '')) || !likeness(cells[0]);
  const hasTwoUrls = ({ cells }: ListRow): boolean => likeness(cells[1]) === 'scheme' && !cells[0].includes('?');
  return delimiter === '\t' || header.length > 1 || most(data, (row) => hasSign(row) || hasTwoUrls(row));
}

function hasEvenRows({ data }: ParsedSample): boolean {
  return data.length > 1 && data.every(({ cells }) => cells.length === data[0].cells.length);
}

/** Ranks delimiters: best is the one that fits the header, and then the one that leaves more URLs whole. */
function score(table: ParsedSample): number {
  const { data, header = [], delimiter } = table;
  const fitsHeader = header.length > 1 && most(data, ({ cells }) => cells.length === header.length);
  const isClean = most(data, ({ cells }) => cells.some((cell) => likeness(cell) && !/[\s"]/.test(cell)));
  return 8 * Number(fitsHeader) + 4 * Number(isClean) + 2 * Number(delimiter === '\t') + Number(hasEvenRows(table));
}

function chooseTable(sample: Line[], wanted: string | null): ParsedSample & Pick<ListLayout, 'warning'> {
  const lines = tableOf(sample, undefined);
  if (wanted === WHOLE_LINE) return lines;
  const tables = DELIMITERS.map((delimiter) => tableOf(sample, delimiter))
    .filter(({ data }) => data.length * 2 > lines.data.length && most(data, ({ cells }) => cells.length > 1))
    .sort((a, b) => score(b) - score(a));
  const sure = tables.find((table) => wanted !== null || isSurelyTable(table));
  if (sure) return sure;
  const even = tables.find(hasEvenRows);
  if (!even) return lines;
  const seen = `Each line holds a "${even.delimiter}", which is read as`;
  return most(even.data, ({ cells }) => cells[0].includes('?'))
    ? { ...lines, warning: `${seen} part of its URL. If it ends the URL, add -D jspider.input.column=1.` }
    : {
        ...even,
        warning: `${seen} the end of its URL. If it is part of it, add -D jspider.input.column=${WHOLE_LINE}.`,
      };
}

function named(columns: number[], header: string[] = []): string {
  return columns.map((column) => `${column + 1}${header[column] ? ` (${header[column]})` : ''}`).join(', ');
}

function chooseColumn({ data, header }: ParsedSample, wanted: string | null, name: string): number {
  const all = Array.from({ length: Math.max(1, ...data.map(({ cells }) => cells.length)) }, (_, column) => column);
  if (wanted === WHOLE_LINE) return 0;
  if (wanted !== null) {
    const byName = header?.findIndex((heading) => heading.toLowerCase() === wanted.toLowerCase()) ?? -1;
    const column = byName < 0 ? Number(wanted) - 1 : byName;
    if (all.includes(column)) return column;
    throw new ConfigError(`${name} has no column "${wanted}" (jspider.input.column). It has: ${named(all, header)}.`);
  }
  const cellsIn = (column: number): string[] => data.flatMap(({ cells }) => cells[column] || []);
  const withUrls = all.filter((column) => most(cellsIn(column), (cell) => likeness(cell)));
  const preferences = [
    (column: number): boolean => cellsIn(column).length * 4 >= data.length,
    (column: number): boolean => URL_HEADING.test(header?.[column] ?? ''),
    (column: number): boolean => cellsIn(column).some((cell) => likeness(cell) === 'scheme' || cell.includes('/')),
  ];
  const choices = preferences.reduce((left, test) => (left.some(test) ? left.filter(test) : left), withUrls);
  if (choices.length === 0) return Math.max(0, data[0]?.cells.findIndex((cell) => likeness(cell)) ?? 0);
  if (choices.length === 1) return choices[0];
  throw new ConfigError(
    `${name} has URLs in the columns ${named(choices, header)}. Choose one by its number or heading, as in ` +
      `-D jspider.input.column=${choices[0] + 1}.`,
  );
}

/** Guesses the layout from the list's first lines. `wanted` is the user's choice of a column. */
export function layoutOf(sample: Line[], wanted: string | null, name: string): ListLayout {
  const table = chooseTable(sample, wanted);
  const { delimiter, data, header, warning } = table;
  return { delimiter, column: chooseColumn(table, wanted, name), firstLine: data[0]?.number ?? 0, header, warning };
}
