import type { AnyNode, Element } from 'domhandler';
import { HEADINGS } from '../content/tags.js';
import { type GridRow, tableGrid } from '../select/tableGrid.js';
import { isElement, traverse } from '../select/tree.js';
import { classOf, holdsOnlyNumbers, isHidden, isLineNumber } from './furniture.js';

/** A table with more slots than this for each cell is written as text, since it would be mostly filling. */
const MOST_SLOTS_PER_CELL = 20;
const LONGEST_REPEATED = 200;

export type TableUse =
  { as: 'layout' } | { as: 'code'; block: Element; title?: Element } | { as: 'data'; rows: GridRow[] };

const LAYOUT: TableUse = { as: 'layout' };

interface Survey {
  cells: Element[];
  blocks: Element[];
  hasHeaderCells: boolean;
  hasHeadings: boolean;
  hasTables: boolean;
}

function survey(table: Element, omitted: ReadonlySet<AnyNode>): Survey {
  const found: Survey = { cells: [], blocks: [], hasHeaderCells: false, hasHeadings: false, hasTables: false };
  traverse(table, {
    head(node: AnyNode): 'skip' | 'stop' | undefined {
      if (node === table || !isElement(node)) return undefined;
      const { name } = node;
      if (name === 'table') found.hasTables = true;
      else if (omitted.has(node)) return 'skip';
      else if (name === 'td' || name === 'th') found.cells.push(node);
      else if (name === 'pre') found.blocks.push(node);
      else if (HEADINGS.has(name)) found.hasHeadings = true;
      found.hasHeaderCells ||= name === 'th' || name === 'thead';
      return found.hasTables ? 'stop' : undefined;
    },
  });
  return found;
}

function gridOrNothing(table: Element): GridRow[] {
  try {
    return tableGrid(table);
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}

/** Whether a table holds data, numbers the lines of some code, or only lays out the page. */
export function useOf(table: Element, omitted: ReadonlySet<AnyNode>): TableUse {
  const { cells, blocks, hasHeaderCells, hasHeadings, hasTables } = survey(table, omitted);
  if (hasTables || cells.length === 0) return LAYOUT;
  const title = cells[0].name === 'th' ? cells[0] : undefined;
  const [numbers, code, ...rest] = title ? cells.slice(1) : cells;
  if (code?.name === 'td' && numbers.name === 'td' && holdsOnlyNumbers(numbers)) {
    if (rest.length === 0 && blocks.length > 0) return { as: 'code', block: code, title };
    if (!title && isLineNumber(numbers) && /code|line/.test(classOf(code))) return { as: 'code', block: table };
  }
  if (table.attribs.role === 'presentation' || (!hasHeaderCells && (hasHeadings || blocks.length > 0))) return LAYOUT;
  const isShown = (node: Element): boolean =>
    node === table || (!omitted.has(node) && !isHidden(node) && isShown(node.parent as Element));
  const rows = gridOrNothing(table).filter(({ element }) => isShown(element));
  const width = rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
  if (width * rows.length > MOST_SLOTS_PER_CELL * cells.length) return LAYOUT;
  const isGrid = hasHeaderCells ? width > 1 || (width === 1 && blocks.length === 0) : width > 1 && rows.length > 1;
  return isGrid ? { as: 'data', rows } : LAYOUT;
}

function countHeaderRows(rows: GridRow[]): number {
  const isHeader = ({ inHead, cells }: GridRow, at: number): boolean =>
    inHead ||
    (at === 0 &&
      cells.some((cell) => cell?.name === 'th') &&
      cells.every((cell, column) => cell?.name === 'th' || column === 0));
  const count = rows.findIndex((row, at) => !isHeader(row, at));
  return count < 0 ? 1 : count;
}

/**
 * A cell that spans several slots stands in each, since it holds for each. A long one, or one that fills its row as a
 * title does, stands in the first. Rows and columns without any text of their own are left out.
 */
export function writeTable(rows: GridRow[], writeCell: (cell: Element) => string): string {
  const written = new Map<Element | undefined, string>();
  const once = (cell: Element | undefined): string => {
    if (cell === undefined || written.has(cell)) return '';
    const text = writeCell(cell);
    written.set(cell, text);
    return text;
  };
  const texts = rows.map(({ cells }) => Array.from(cells, once));
  const width = texts.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, (_, at) => at).filter((at) => texts.some((row) => row[at]));
  if (columns.length === 0) return '';
  const line = (textAt: (column: number) => string | undefined): string =>
    `| ${columns.map((column) => textAt(column) ?? '').join(' | ')} |`;
  // GitHub's tables have exactly one row of headings.
  const headerRows = countHeaderRows(rows);
  const filled = texts.map((row, at) => {
    const { cells } = rows[at];
    if (!row.some(Boolean) || (cells[0] === cells.at(-1) && cells.length === width)) return row;
    return row.map((text, column) => {
      const spanning = written.get(cells[column]) ?? '';
      const isBelowItself = at > 0 && at < headerRows && rows[at - 1].cells[column] === cells[column];
      return spanning.length > LONGEST_REPEATED || isBelowItself ? text : spanning;
    });
  });
  const header = filled.splice(0, headerRows);
  const headingOf = (column: number): string => header.flatMap((row) => row[column] || []).join('<br>');
  const body = filled.filter((row) => row.some(Boolean)).map((row) => line((column) => row[column]));
  return [line(headingOf), line(() => '---'), ...body].join('\n');
}
