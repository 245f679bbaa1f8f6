// Like items under several headings. They may be one list in parts, or several lists of one shape.
import { firsts, type Group } from './groups.js';
import { quotedPattern } from './names.js';
import { around, type Box, holds, isHeading, type Outline } from './Outline.js';
import { commonAncestor } from './selectors.js';
import { shareOf } from './statistics.js';

export interface Section extends Group {
  /** What sets it apart: its heading, or else the box with an id that holds it. */
  mark: Box;
}

const isCaption = (box: Box): boolean =>
  box.text > 0 && box.text < 100 && !box.isHidden && (isHeading(box) || /^(caption|legend|summary)$/.test(box.tag));

/** `gap` is what stands between the item and the one before it. */
function markOf(gap: Box[], item: Box): Box | undefined {
  const isNamedFrame = (box: Box): boolean => holds(box, item) && box.names.some(({ selector }) => selector[0] === '#');
  return gap.findLast(isCaption) ?? gap.findLast(isNamedFrame);
}

/** Selectors by the heading's words, which outlast a change in the order of the sections. */
function selectorsByHeading(outline: Outline, boxes: Box[], mark: Box, next: Box | undefined): string[] {
  const named = (heading: Box): string => {
    // A number in brackets counts the items.
    const words = quotedPattern(outline.textOf(heading))
      .replace(/(?<=\()\d+/g, '\\d+')
      .replace(/['"]/g, '.');
    return `${heading.tag}:matches(^${words}$)`;
  };
  if (!isCaption(mark)) return [];
  const [heading, item] = [named(mark), boxes[0].names[0].selector];
  const frame = commonAncestor([mark, boxes.at(-1) as Box]);
  const way = around(mark.parent).indexOf(frame);
  return [
    `${heading} + * ${item}`,
    `${frame.names[0].selector}:has(${'> * '.repeat(Math.min(way, 5))}> ${heading}) ${item}`,
    `${heading} ~ ${item}${next && isCaption(next) ? `:not(${named(next)} ~ *)` : ''}`,
  ];
}

/** None, unless there are several and they are more than a heading for each item. */
export function sectionsOf(outline: Outline, group: Group): Section[] {
  const { items, links } = group;
  const starts = items.flatMap(([item], index) => {
    const from = index === 0 ? 0 : (items[index - 1].at(-1) as Box).end;
    const mark = markOf(outline.boxes.slice(from, item.index), item);
    return mark || index === 0 ? [{ index, mark: mark ?? outline.boxes[0] }] : [];
  });
  if (group.isThread || starts.length < 2 || starts.length * 2 > items.length) return [];
  return starts.map(({ index, mark }, count) => {
    const next = starts.at(count + 1);
    const section = { ...group, mark, items: items.slice(index, next?.index), links: links.slice(index, next?.index) };
    return { ...section, selectors: selectorsByHeading(outline, firsts(section), mark, next?.mark) };
  });
}

/** Two sections of like size are two lists, unless they are parts of a series, as years and initials are. */
export function areRivals(outline: Outline, sections: Section[]): boolean {
  const sizes = sections.map(({ items }) => items.length);
  const isSerial = ({ mark }: Section): boolean => isCaption(mark) && /^.$|\d/u.test(outline.textOf(mark));
  return sections.length === 2 && Math.min(...sizes) * 2 >= Math.max(...sizes) && shareOf(sections, isSerial) < 1;
}
