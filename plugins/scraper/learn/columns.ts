import { select } from '../../../src/index.js';
import type { Parts } from './likeItems.js';
import { BARE_TAG, type Name } from './names.js';
import type { Box, Outline } from './Outline.js';
import { stepTo, tagOf } from './selectors.js';

export interface Column {
  /** By item. */
  cells: (Box | undefined)[];
  found: Box[];
  /** The share of the items that have it. */
  fill: number;
  /** The selectors that seem to find it, best first. The empty one stands for the item itself. */
  options: Name[];
}

const MOST_BOXES = 400;
const MOST_STEPS = 7;
const MOST_LEVELS = 50;
const MOST_CHILDREN = 40;

/** `lead` is the way from the item to this part of it. */
function eachSelector(part: Box, lead: string, visit: (box: Box, selector: string, cost: number) => void): void {
  let left = MOST_BOXES;
  const walk = (box: Box, path: string, steps: number, scope: Name | undefined): void => {
    if (left-- <= 0 || steps > MOST_LEVELS) return;
    if (steps <= MOST_STEPS) visit(box, path, steps === 0 ? 3 : 4 + steps + path.split(':nth').length);
    const prefix = lead && `${lead} `;
    const parent = steps > 1 ? box.parent?.names[0] : undefined;
    for (const { selector, cost } of steps > 0 || !lead ? box.names.slice(0, 4) : []) {
      if (selector.startsWith('#') && steps === 0) continue;
      visit(box, prefix + selector, cost + (steps === 0 ? 3 : 0));
      if (parent) visit(box, `${prefix}${parent.selector} > ${selector}`, parent.cost + cost);
      if (scope && scope !== parent) visit(box, `${prefix}${scope.selector} ${selector}`, scope.cost + cost + 0.2);
    }
    if (steps > 1 && scope && scope === parent)
      visit(box, `${prefix}${scope.selector} > ${stepTo(box)}`, scope.cost + 5);
    const inner = steps > 0 && box.names[0].cost < BARE_TAG ? box.names[0] : scope;
    for (const child of box.children.slice(0, MOST_CHILDREN))
      walk(child, `${path} > ${stepTo(child)}`.trim(), steps + 1, inner);
  };
  walk(part, lead, 0, undefined);
}

/** The columns that at least `least` of the items have. */
export function columnsOf(items: Parts[], least: number): Column[] {
  const bySelector = new Map<string, { cost: number; cells: (Box | undefined)[] }>();
  items.forEach((parts, index) => {
    parts.forEach((part, count) => {
      const lead = parts
        .slice(1, count + 1)
        .map((box) => `+ ${tagOf(box)}`)
        .join(' ');
      eachSelector(part, lead, (box, selector, cost) => {
        if (!bySelector.has(selector))
          bySelector.set(selector, { cost, cells: new Array(items.length).fill(undefined) });
        (bySelector.get(selector) as Column & { cost: number }).cells[index] ??= box;
      });
    });
  });
  const columns = new Map<string, Column>();
  for (const [selector, { cost, cells }] of bySelector) {
    const found = cells.filter((cell) => cell !== undefined);
    if (found.length < Math.min(items.length, least)) continue;
    const key = found.map(({ index }) => index).join();
    if (!columns.has(key)) columns.set(key, { cells, found, fill: found.length / items.length, options: [] });
    columns.get(key)?.options.push({ selector, cost });
  }
  for (const { options } of columns.values()) options.sort((a, b) => a.cost - b.cost);
  return [...columns.values()];
}

/** The best of the column's selectors that really finds its cells. Null for the item itself. */
export function selectorOf({ cells, options }: Column, items: Parts[], outline: Outline): string | null {
  const finds = ({ selector }: Name): boolean =>
    selector === '' ||
    items.every(([item], index) => outline.boxOf(select(item.element, selector)[0]) === cells[index]);
  return (options.find(finds) ?? options[0]).selector || null;
}
