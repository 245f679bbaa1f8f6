// A table's columns are named by its headings.

import { select } from '../../../src/index.js';
import { holdsMoney } from '../price.js';
import { rowsOf } from '../table.js';
import type { Group } from './groups.js';
import type { Items } from './Items.js';
import { nameForLabel } from './labels.js';
import { around, type Box, holds, type Outline } from './Outline.js';
import { typeFor } from './otherFields.js';
import { type FoundField, unusedName } from './plan.js';
import { shareOf } from './statistics.js';

export interface HeadedTable {
  table: Box;
  headings: string[];
  /** The rows that hold data. */
  rows: Set<Box>;
  /** Whether cells span rows, so that a cell's place in its row does not tell its column. */
  hasSpans: boolean;
}

/** The table with headings whose rows the group's items are. */
export function tableOf(outline: Outline, { items }: Group): HeadedTable | undefined {
  const [first] = items[items.length >> 1];
  const table = around(first, 3).find(({ tag }) => tag === 'table');
  if (first.tag !== 'tr' || !table || items[0].length > 1) return undefined;
  const all = rowsOf(table.element, new Set());
  const headings = [...(all[0]?.columns.keys() ?? [])];
  if (headings.every((heading, index) => heading === `column ${index + 1}`)) return undefined;
  const hasSpans = select(table.element, 'td[rowspan], tbody th[rowspan]').some(
    ({ attribs }) => Number(attribs.rowspan) > 1,
  );
  const rows = all
    .flatMap(({ element }) => outline.boxOf(element) ?? [])
    .filter((row) => row.parent?.tag !== 'tfoot' && (hasSpans || row.children.length > 1));
  return { table, headings, rows: new Set(rows), hasSpans };
}

/** Adds a field for each column that is not yet one of the usual fields. */
export function findCellFields(items: Items, { headings }: HeadedTable): void {
  const { fields, taken, outline } = items;
  const rows = items.items.map(([row]) => row);
  // What has a heading of its own is no summary.
  if (taken.delete('text')) delete fields.text;
  let at = 0;
  rows[rows.length >> 1].children.forEach((cell, index) => {
    const heading = headings[at] ?? '';
    at += Number(cell.element.attribs.colspan) || 1;
    const cells = rows.map(({ children }) => children[index]);
    const texts = cells.flatMap((box) => (box && outline.textOf(box)) || []);
    const isTaken = ['title', 'price', 'date', 'author'].some(
      (name) =>
        shareOf(
          taken.get(name)?.cells ?? [],
          (own, row) =>
            own && cells[row] && holds(cells[row], own) && (name !== 'author' || own.text * 2 > cells[row].text),
        ) > 0.5,
    );
    if (texts.length === 0 || isTaken) return;
    const named = nameForLabel(heading) || `column_${index + 1}`;
    const name = unusedName(named === 'url' ? 'url_text' : named, fields);
    const field = { select: `> :nth-child(${index + 1})` };
    const read = (type: FoundField['type']): unknown[] =>
      rows.map(({ element }) => items.read(element, { ...field, type }));
    fields[name] = {
      ...field,
      ...(texts.every((text) => text.length < 16 && holdsMoney(text)) ? { type: 'price' } : typeFor(name, texts, read)),
    };
  });
}
