// Finds the panel of each tab, so that the tab's label can stand above it.
import type { Element } from 'domhandler';
import { previousElement } from '../select/tree.js';
import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';
import type { Outline } from './Outline.js';
import { join, Role } from './roles.js';

const LONGEST_LABEL = 100;
/** How many wrappers may lie around a tab, its row, or its panels. */
const WRAPPERS = 3;
/** A longer row of panels is not searched, so that many rows cost no more than the page. */
const MOST_PANELS = 50;

const isNamedTabs = (box: Box | undefined): boolean =>
  box?.is(Role.PANEL) === true && /tab/i.test(box.element.attribs.class ?? '');

function isTab(box: Box): boolean {
  const { name, element, parent } = box;
  if (box.text === 0 || box.text > LONGEST_LABEL || box.inCode) return false;
  const { attribs } = element;
  if (attribs.role === 'tab') return true;
  if (name === 'label')
    return (
      'for' in attribs && (isNamedTabs(parent) || (isNamedTabs(box) && previousElement(element)?.name === 'input'))
    );
  if (name !== 'a' && name !== 'button') return false;
  if (/^(?:tab|pill)$/.test(attribs['data-bs-toggle'] ?? attribs['data-toggle'])) return true;
  return (
    (name === 'button' || box.jumps > 0) &&
    box.naming.cue !== 'toggle' &&
    isNamedTabs(parent?.name === 'li' ? parent.parent : parent)
  );
}

/** The box that holds a tab together with the others of its row. */
function rowOf(tab: Box): Box {
  let row = tab.parent ?? tab;
  for (let left = WRAPPERS; left > 0 && row.parent && row.text === tab.text; left--) {
    if (row.element.attribs.role === 'tablist') break;
    row = row.parent;
  }
  return row;
}

/** The boxes with content among a parent's children, from the one at `index` on. */
function filledFrom({ boxes }: Outline, index: number, parent: Box | undefined): Box[] {
  const found: Box[] = [];
  for (let at = index, seen = 0; at < (parent?.end ?? 0) && seen < 3 * MOST_PANELS; at = boxes[at].end, seen++) {
    if (boxes[at].text > 0 || boxes[at].images > 0) found.push(boxes[at]);
  }
  return found;
}

/** The panels of tabs that do not name them: each after its tab, or all after the row. */
function panelsInOrder(outline: Outline, row: Box, tabs: Box[]): Box[] {
  if (row.text > tabs.reduce((sum, tab) => sum + tab.text, 0)) {
    const inside = filledFrom(outline, tabs[0].end, row).filter((box) => !tabs.some((tab) => box.holds(tab)));
    if (inside.length === tabs.length) return inside;
  }
  let bar = row;
  for (let left = WRAPPERS; left > 0 && bar.parent && bar.parent.text === bar.text; left--) bar = bar.parent;
  let panels = filledFrom(outline, bar.end, bar.parent);
  for (let left = WRAPPERS; left > 0 && panels.length === 1 && panels[0].element.attribs.role !== 'tabpanel'; left--) {
    panels = filledFrom(outline, panels[0].index + 1, panels[0]);
  }
  const named = panels.filter((box) => box.is(Role.PANEL));
  if (named.length === tabs.length) return named;
  return panels.length === tabs.length && !panels.some((box) => box.isHeading || box.name === 'p') ? panels : [];
}

function targetOf({ element: { attribs } }: Box): string | undefined {
  return attribs['aria-controls'] ?? (attribs['data-bs-target'] ?? attribs['data-target'] ?? attribs.href)?.slice(1);
}

/** Drops the tabs that have a panel, and returns their labels by panel. */
export function pairTabs(outline: Outline): Map<Element, string> {
  const labels = new Map<Element, string>();
  const rows = new Map<Box, Box[]>();
  for (const tab of outline.outermost(outline.boxes[0], isTab)) {
    const row = rowOf(tab);
    rows.get(row)?.push(tab) ?? rows.set(row, [tab]);
  }
  if (rows.size === 0) return labels;
  const [byId, byLabel] = [new Map<string | undefined, Box>(), new Map<string | undefined, Box>()];
  for (const box of outline.boxes) {
    const { id, role, 'aria-labelledby': label } = box.element.attribs;
    if (id && box.isBlock && !box.isHeading) byId.set(id, box);
    if (label && role === 'tabpanel') byLabel.set(label, box);
  }
  const paired: Box[] = [];
  for (const [row, tabs] of rows) {
    if (tabs.length > MOST_PANELS) continue;
    const named = tabs.map((tab) => byId.get(targetOf(tab)) ?? byLabel.get(tab.element.attribs.id));
    const panels =
      named.some(Boolean) && new Set(named).size > named.length / 2 ? named : panelsInOrder(outline, row, tabs);
    tabs.forEach((tab, at) => {
      const isShown = tab.element.attribs['aria-selected'] === 'true';
      const panel = panels[at] ?? (isShown ? named[at] : undefined);
      if (!panel || panel.holds(tab) || (panel.text === 0 && panel.images === 0)) return;
      panel.naming = join(panel.naming, { role: Role.PANEL, cue: '' });
      if (panel.heading?.hash !== tab.hash) labels.set(panel.element, textOf(tab.element));
      paired.push(tab);
    });
  }
  outline.drop(paired);
  return labels;
}
