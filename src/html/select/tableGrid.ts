// The HTML standard's table model: which cell covers each slot.
import type { AnyNode, Element } from 'domhandler';

/** The standard's limit for one cell. */
const MOST_COLUMNS = 1000;
const MOST_SLOTS = 5_000_000;

export interface GridRow {
  element: Element;
  inHead: boolean;
  /** By column. A cell stands in each slot that it spans. */
  cells: (Element | undefined)[];
}

function childrenNamed(parent: Element, ...names: string[]): Element[] {
  return parent.children.filter((child: AnyNode): child is Element => 'name' in child && names.includes(child.name));
}

function spanOf(cell: Element, attribute: string): number {
  const span = Number.parseInt(cell.attribs[attribute], 10);
  return span >= 0 ? span : 1;
}

/** The head comes first and the foot last, wherever they are written. No cell reaches beyond its group of rows. */
export function tableGrid(table: Element): GridRow[] {
  let slots = 0;
  const groups = [table, ...['thead', 'tbody', 'tfoot'].flatMap((name) => childrenNamed(table, name))];
  return groups.flatMap((group) => {
    const rows = childrenNamed(group, 'tr').map(
      (element): GridRow => ({ element, inHead: group.name === 'thead', cells: [] }),
    );
    rows.forEach(({ element, cells }, top) => {
      let column = 0;
      for (const cell of childrenNamed(element, 'td', 'th')) {
        while (cells[column]) column++;
        const end = column + Math.min(spanOf(cell, 'colspan') || 1, MOST_COLUMNS);
        for (const row of rows.slice(top, top + (spanOf(cell, 'rowspan') || rows.length))) {
          for (let at = column; at < end; at++) row.cells[at] ??= cell;
          slots += end - column;
        }
        if (slots > MOST_SLOTS) throw new RangeError(`a table has over ${MOST_SLOTS} cells with its spans filled in`);
        column = end;
      }
    });
    return rows;
  });
}
