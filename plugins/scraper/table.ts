import type { AnyNode, Element } from 'domhandler';
import { type GridRow, select, tableGrid, textOf } from '../../src/index.js';

export interface TableRow {
  element: Element;
  /** By heading, in the order of the columns. */
  columns: Map<string, { cell: Element | undefined; text: string }>;
}

type TextOf = (cell: Element | undefined) => string;

const distinctCells = ({ cells }: GridRow): Element[] => [...new Set(cells)].filter((cell) => cell !== undefined);

function tableAround(node: AnyNode | null): Element | undefined {
  let above = node;
  while (above !== null && !('name' in above && above.name === 'table')) above = above.parent;
  return (above as Element | null) ?? undefined;
}

/** A match may also be a part of a table, or what holds some. */
function tablesOf(match: Element): Element[] {
  if (['table', 'thead', 'tbody', 'tr'].includes(match.name)) return [tableAround(match) ?? []].flat();
  return select(match, 'table').filter((table) => tableAround(table.parent) === tableAround(match));
}

/** The rows of `thead`; else the first rows of `th` cells, or a first row in bold. */
function headingRowsOf(rows: GridRow[], text: TextOf): GridRow[] {
  if (rows[0]?.inHead) return rows.filter(({ inHead }) => inHead);
  const isHeading = (cell: Element, index: number): boolean =>
    (cell.name === 'th' && cell.attribs.scope !== 'row') || (index === 0 && text(cell) === '');
  const end = rows.findIndex((row) => !distinctCells(row).every(isHeading));
  const leading = rows.slice(0, end < 0 ? 1 : end);
  // A row of one cell below the headings starts a section.
  const counts = leading.map((row) => distinctCells(row).length);
  const section = counts.findIndex((count, index) => count === 1 && counts[index - 1] > 1);
  const headings = section < 0 ? leading : leading.slice(0, section);
  if (headings.length > 0 || rows.length < 2) return headings;
  const isBold = (cell: Element): boolean => select(cell, 'b, strong').some((bold) => textOf(bold) === text(cell));
  return distinctCells(rows[0]).every(isBold) ? [rows[0]] : [];
}

/** The headings above each column, from the top down. One across the whole table is its title. */
function namesOf(headings: GridRow[], width: number, text: TextOf): string[] {
  const parted = headings.filter((row) => distinctCells(row).length > 1 || row.cells.length < width);
  const counts = new Map([['_url', 1]]);
  return Array.from({ length: width }, (_, column) => {
    const above = new Set((parted.length > 0 ? parted : headings).map(({ cells }) => cells[column]));
    const heading = [...above].map(text).filter(Boolean).join(' ') || `column ${column + 1}`;
    let name = heading;
    while (counts.has(name)) {
      counts.set(heading, (counts.get(heading) as number) + 1);
      name = `${heading} ${counts.get(heading)}`;
    }
    counts.set(name, 1);
    return name;
  });
}

export function rowsOf(table: Element, pagers: Set<AnyNode>): TableRow[] {
  const texts = new Map<Element | undefined, string>([[undefined, '']]);
  const text: TextOf = (cell) => {
    if (!texts.has(cell)) texts.set(cell, textOf(cell as Element));
    return texts.get(cell) as string;
  };
  const grid = tableGrid(table);
  const isWide = grid.some((row) => distinctCells(row).length > 1);
  const isPager = (row: GridRow): boolean => isWide && pagers.has(row.element) && distinctCells(row).length === 1;
  const isBlank = (row: GridRow): boolean =>
    distinctCells(row).every((cell) => text(cell) === '' && select(cell, '[href], [src]').length === 0);
  const rows = grid.filter((row) => !isPager(row) && !isBlank(row));
  // Rows of one cell above the headings are the table's title.
  const start = rows.findIndex((row) => distinctCells(row).length > 1);
  if (start > 0 && !rows[0].inHead && headingRowsOf(rows.slice(start), text).length > 0) rows.splice(0, start);
  const headings = headingRowsOf(rows, text);
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const names = namesOf(headings, width, text);
  const lineOf = ({ cells }: GridRow): string => cells.map(text).join('\n');
  const headingLines = new Set(headings.map(lineOf));
  return rows
    .slice(headings.length)
    .filter((row) => !headingLines.has(lineOf(row)))
    .map(({ element, cells }) => ({
      element,
      columns: new Map(names.map((name, column) => [name, { cell: cells[column], text: text(cells[column]) }])),
    }));
}

/** The rows that hold data: no headings, also where they are repeated, and no row that is just a cell of `links`. */
export function tableRows(root: AnyNode, query: string, links: Element[]): TableRow[] {
  const pagers = new Set<AnyNode>();
  for (const link of links) {
    for (let node: AnyNode | null = link; node !== null && !pagers.has(node); node = node.parent) pagers.add(node);
  }
  const tables = new Set(select(root, query).flatMap(tablesOf));
  return [...tables].flatMap((table) => rowsOf(table, pagers));
}
