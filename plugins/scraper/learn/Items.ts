import type { Value } from '../collections.js';
import { type Column, columnsOf, selectorOf } from './columns.js';
import type { Group } from './groups.js';
import type { Parts } from './likeItems.js';
import { around, type Box, type holds, type Outline, overlap } from './Outline.js';
import type { FoundField, FoundFields, ReadField } from './plan.js';
import { mean, shareOf, spread } from './statistics.js';

const MOST_ITEMS = 30;

/** A sample of a group's items, their columns, and the fields that have been found in them so far. */
export class Items {
  readonly items: Parts[];
  readonly links: (Box | undefined)[];
  readonly columns: Column[];
  readonly fields: FoundFields = {};
  readonly taken = new Map<string, Column>();

  constructor(
    readonly outline: Outline,
    group: Group,
    readonly read: ReadField,
    least: number = 2,
  ) {
    this.items = spread(group.items, MOST_ITEMS);
    this.links = spread(group.links, MOST_ITEMS);
    this.columns = columnsOf(this.items, least);
  }

  texts({ found }: Column): string[] {
    return found.map((box) => this.outline.textOf(box));
  }

  values({ found }: Column, field: FoundField): (Value | null)[] {
    return found.map(({ element }) => this.read(element, field));
  }

  /** The share of the cells with such a hint, on themselves or on the boxes close around them within the item. */
  hinted({ cells, found }: Column, pattern: RegExp, levels: number = 2): number {
    const isHinted = (cell: Box | undefined, index: number): boolean =>
      around(cell, levels).some((box) => box.index > this.items[index][0].index && pattern.test(box.hints));
    return cells.filter(isHinted).length / found.length;
  }

  /** The share of the cells that hold, or lie in, that of a field. */
  overlapWith({ cells, found }: Column, name: string, test: typeof holds = overlap): number {
    const other = this.taken.get(name)?.cells ?? [];
    return cells.filter((cell, index) => cell && other[index] && test(cell, other[index])).length / found.length;
  }

  /** How much text an item has before the column, up to a limit. */
  offsetOf({ cells }: Column): number {
    return Math.min(
      200,
      mean(cells.flatMap((cell, index) => (cell ? [cell.offset - this.items[index][0].offset] : []))),
    );
  }

  isFree(column: Column): boolean {
    return [...this.taken.keys()].every(
      (name) => name === 'url' || name === 'image' || this.overlapWith(column, name) < 0.5,
    );
  }

  /** The column with the highest score above 0. Of equals, that with the better selector. */
  best(score: (column: Column) => number): Column | undefined {
    let best: [Column | undefined, number] = [undefined, 0];
    for (const column of this.columns) {
      const value =
        score(column) *
        (1 - Math.min(column.options[0].cost, 12) / 80) *
        (shareOf(column.found, (box) => box.isHidden && !this.items[0][0].isHidden) > 0.5 ? 0.3 : 1);
      if (value > best[1]) best = [column, value];
    }
    return best[0];
  }

  take(name: string, column: Column | undefined, field: FoundField = {}): void {
    if (!column) return;
    this.taken.set(name, column);
    this.fields[name] = { select: selectorOf(column, this.items, this.outline), ...field };
  }
}
