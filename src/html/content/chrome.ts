// The first cut, before the page's landmarks are known: what is hidden, and what is plainly the site around the page.

import type { AnyNode } from 'domhandler';
import { isElement, nextElement, previousElement } from '../select/tree.js';
import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';
import type { Genre } from './genre.js';
import type { Outline, Test } from './Outline.js';
import { total } from './Outline.js';
import { join, Role, readNames } from './roles.js';
import { CELLS, words } from './tags.js';

const LINK_TARGETS = words('body dt li p tr');
const MOST_SKIP_LINKS = 4;
const SKIPS = /^\s*(?:skip|jump) (?:to (?:the )?)?(?:main|content|nav|search|footer|primary)/i;
export const NOTICES = words('cookie cookies consent gdpr dialog');

/** The id of a section is mostly its heading over again: `id="cookie-objects"` is no banner. */
function isSectionAddress(box: Box, role: Role, genre: Genre): boolean {
  if (genre === 'manual' && role === Role.EXTRA) return true;
  if (!box.heading) return false;
  if (genre === 'manual')
    return !box.isMostlyLinks || (box.element.attribs.class !== undefined && role !== Role.CONTENTS);
  return box.prose > 200 && (role & (Role.COMMENTS | Role.SIDEBAR)) === 0;
}

/** Adds to each block's naming what its id says. */
export function readIds({ boxes }: Outline, genre: Genre): void {
  for (const box of boxes) {
    const { id } = box.element.attribs;
    if (!id || !box.isBlock || box.inCode || box.isHeading || LINK_TARGETS.has(box.name)) continue;
    if (genre === 'manual' && box.name === 'section') continue;
    const naming = readNames(id);
    if (!isSectionAddress(box, naming.role, genre)) box.naming = join(box.naming, naming);
  }
}

export function dropChrome(outline: Outline): void {
  const [page] = outline.boxes;
  const landmarks = outline.holders((box) => box.is(Role.MAIN) || (box.name === 'h1' && box.linkText < box.text));
  const isWrapper: Test = (box) => {
    if (box.is(Role.MAIN)) return true;

    if (landmarks.has(box)) return box.prose > 0.2 * page.prose || box.text > 0.5 * page.text;
    // A notice can be far longer than the page behind it.
    if (landmarks.size > 0 && NOTICES.has(box.naming.cue)) return false;
    return box.prose > Math.max(1000, 0.8 * page.prose);
  };
  // A table's wrapper may be named for the table's own footer.
  const wrappers = new Set<Box>();
  for (const table of outline.boxes.filter((box) => box.name === 'table' && box.exhibits > 0 && !box.isMostlyLinks))
    for (let up = table.parent; up && !wrappers.has(up) && up.text < 2 * table.text; up = up.parent) wrappers.add(up);
  const isData: Test = (box) => box.naming.cue === 'footer' && box.name !== 'footer' && wrappers.has(box);
  const isAttribution: Test = (box) => box.parent?.name === 'blockquote';
  const isChrome: Test = (box) =>
    box.is(Role.CHROME) &&
    !(box.isWording && box.naming.cue !== 'editsection') &&
    !isAttribution(box) &&
    !isWrapper(box) &&
    !isData(box);
  outline.drop(outline.outermost(page, isChrome));
}

/** Whether a text for screen readers says what the eye gets from a drawing or from the layout, such as a tick or a fraction. */
function isValue(box: Box): boolean {
  const { block, element } = box;
  if (box.inLink || box.links > 0 || box.isHeading || !block || block.name === 'button') return false;
  if (box.text === 1) return true;
  let cell = block;
  while (!CELLS.has(cell.name) && cell.block?.text === box.text) cell = cell.block;
  if (cell.text === box.text && (CELLS.has(cell.name) || cell.name === 'dd' || cell.name === 'dt')) return true;
  const drawn = [previousElement(element), nextElement(element)].find(
    (other) => other?.attribs['aria-hidden'] === 'true' || other?.name === 'svg',
  );
  const isPicture =
    drawn != null &&
    (drawn.name === 'svg' ||
      !drawn.children.some(
        (child) => (child.type === 'text' && /\w/.test(child.data)) || (isElement(child) && child.name !== 'svg'),
      ));
  return isPicture && (block.name === 'li' || block.table !== undefined || /\d/.test(textOf(element)));
}

function firstText({ element }: Box): string {
  let node: AnyNode | undefined = element;
  while (node && isElement(node)) node = node.children[0];
  return node?.type === 'text' ? node.data : '';
}

/** A link to a place on the page that comes before all its text, or is named for skipping. */
export function dropSkipLinks(outline: Outline): void {
  const { boxes } = outline;
  const links: Box[] = [];
  for (const box of boxes) {
    if (box.jumps === 1 && box.href !== undefined && !box.block?.isHeading && box.block?.name !== 'li') links.push(box);
    else if (box.ownText > 0 && !links.at(-1)?.holds(box)) break;
  }
  const isNamed: Test = (box) =>
    box.href !== undefined &&
    box.text < 40 &&
    box.block?.runText === box.text &&
    box.href.includes('#') &&
    (box.naming.cue === 'skip' || SKIPS.test(firstText(box)));
  outline.drop([...(links.length <= MOST_SKIP_LINKS ? links : []), ...boxes.filter(isNamed)]);
}

/** What stays: panels, formulas that are hidden behind their picture, and a page that is hidden until a script runs. */
export function dropHidden(outline: Outline): void {
  const { boxes } = outline;
  const [page] = boxes;
  const controlled = new Set<string>();
  for (const { element } of boxes)
    if (element.attribs['aria-controls']) controlled.add(element.attribs['aria-controls']);
  const isPanel: Test = (box) =>
    box.is(Role.PANEL) ||
    controlled.has(box.element.attribs.id) ||
    (box.prose > 0 && [box.parent, box.parent?.parent].some((around) => around?.is(Role.PANEL)));
  const isFormula: Test = (box) => box.end > box.index + 1 && boxes[box.index + 1].name === 'math';
  const shown =
    page.weight -
    total(
      outline.outermost(page, (box) => box.is(Role.HIDDEN)),
      'weight',
    );
  // The content for readers without scripts may be all that a page has.
  const isPage: Test = (box) =>
    box.text > 200 && box.weight > (box.name === 'noscript' ? 2 * shown : 0.7 * page.weight);
  const isSpoken: Test = (box) => box.is(Role.SPOKEN) && isValue(box);
  outline.drop(
    outline.outermost(
      page,
      (box) => box.is(Role.HIDDEN) && !isPanel(box) && !isFormula(box) && !isPage(box) && !isSpoken(box),
    ),
  );
}
