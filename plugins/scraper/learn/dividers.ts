// A timeline or a calendar writes each day once, above its entries.
import { type Box, isShort, type Outline } from './Outline.js';
import type { FoundField, ReadField } from './plan.js';

const kindOf = ({ hints, shape }: Box): string => `${hints} ${shape}`;

/** Whether a date is all that the box shows. */
export function isDivider(box: Box): boolean {
  const isWhole = (box.dated ?? box).text === box.text;
  return box.dates > 0 && box.text > 0 && isShort(box, 30) && box.linkText === 0 && box.images === 0 && isWhole;
}

/** A short entry that is marked up as the long ones are stays. */
export function withoutDividers(set: Box[]): Box[] {
  const kinds = new Set(set.filter((box) => !isDivider(box)).map(kindOf));
  return set.filter((box) => kinds.has(kindOf(box)));
}

/** The field that gives each item the date that stands above it. */
export function dateAbove(outline: Outline, items: Box[], read: ReadField): FoundField | undefined {
  const gaps = items.slice(1).map((item, index) => outline.boxes.slice(items[index].end, item.index));
  const first = gaps.flatMap((gap) => gap.find(isDivider) ?? [])[0];
  const select = first?.names.find(({ selector }) => outline.select(selector).every(isDivider))?.selector;
  const field: FoundField = { select, part: 'above', type: 'date' };
  return select && read(items[0].element, field) !== null ? field : undefined;
}
