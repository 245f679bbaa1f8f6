// A class or an id is only a hint. What a box holds and where it stands may show it to be a part of the text.

import { previousElement } from '../select/tree.js';
import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';
import { NOTICES } from './chrome.js';
import { leadsAway } from './clutter.js';
import { heaviest, type Outline } from './Outline.js';
import { CLUTTER, Role } from './roles.js';
import { words } from './tags.js';

const TEXT_PARTS = words('p ul ol dl table pre blockquote');
/** These name something to click or fill in. */
const INTERACTIVE = words(`nav navigation menu submenu pagination pager paging share sharing social socials newsletter
  subscribe subscription signup login signin filter filters facet facets sort actions controls buttons feedback vote votes
  voting toolbar dropdown related recommended recommendations popular trending widget`);
const PAID = words('ad ads advert advertisement advertising sponsor sponsored promo');
/** A label such as "Share this" is shorter. */
const LEAST_TEXT = 15;
const LONGEST_HEADING = 100;
/** No section is looked for inside these. */
const APART = Role.DECLARED | Role.SIDEBAR | Role.COMMENTS | Role.CHROME;

/** The text that the unnamed children of a box make up. */
interface Flow {
  /** The tags of the headings that start them. */
  headings: Set<string>;
  /** The indexes of the first and the last of its paragraphs, lists and sections. */
  first: number;
  last: number;
  /** The children that follow a bare heading. */
  headed: Set<Box>;
}

function flowOf(outline: Outline, parent: Box): Flow {
  const flow: Flow = { headings: new Set(), first: Infinity, last: -1, headed: new Set() };
  let before: Box | undefined;
  for (const child of outline.childrenOf(parent)) {
    const isHeaded = before?.isHeading && before.name !== 'h1' && previousElement(child.element) === before.element;
    if (isHeaded && before && !before.inLink && before.links === before.jumps && !leadsAway(before))
      flow.headed.add(child);
    before = child;
    if (child.is(CLUTTER | Role.HIDDEN) || child.text === 0 || child.isMostlyLinks) continue;
    if (child.heading) flow.headings.add(child.heading.name);
    else if (!TEXT_PARTS.has(child.name)) continue;
    flow.first = Math.min(flow.first, child.index);
    flow.last = child.index;
  }
  return flow;
}

const isInert = (box: Box): boolean => box.links === 0 && box.controls === 0;
const isAmid = (box: Box, { first, last }: Flow): boolean => first < box.index && box.index < last;

/** The name only repeats the heading, as `id="cookies"` does above "Cookies". */
const isNamedForHeading = ({ naming }: Box, { text, element }: Box): boolean =>
  text < LONGEST_HEADING && textOf(element).toLowerCase().replace(/\W/g, '').includes(naming.cue);

/** Readers' comments, and boxes about a writer, have dates and names in them. */
function hasSignedParts(outline: Outline, box: Box): boolean {
  const isSigned = (part: Box): boolean => part.name === 'time' || part.is(Role.COMMENTS | Role.DETAILS | Role.PROFILE);
  return box.is(Role.COMMENTS | Role.DETAILS | Role.SIDEBAR) && outline.outermost(box, isSigned).length > 0;
}

function isPassage(box: Box, flow: Flow): boolean {
  if (PAID.has(box.naming.cue) && !flow.headed.has(box)) return false;
  if (flow.headed.has(box)) return box.isBlock && (box.prose > 0 || !box.is(Role.DETAILS) || isAmid(box, flow));
  return isInert(box) && isAmid(box, flow) && box.is(Role.EXTRA) && box.prose > 0;
}

function isSection(box: Box, heading: Box, flow: Flow): boolean {
  if (box.text - heading.text < LEAST_TEXT || box.is(Role.PROFILE | Role.SIGNATURE) || leadsAway(heading)) return false;
  if (isAmid(box, flow)) return true;
  const isNamedSo = isNamedForHeading(box, heading);
  if (!isNamedSo && (box.is(Role.SIDEBAR) || box.naming.cue === 'footer')) return false;
  return (
    flow.headings.has(heading.name) ||
    (flow.headings.has('h1') && (isNamedSo || (isInert(box) && !box.is(Role.COMMENTS))))
  );
}

/** Takes the name off a section, and off those of its parts that repeat it or offer nothing to click. */
function unname({ boxes }: Outline, section: Box): void {
  const { cue } = section.naming;
  for (const part of boxes.slice(section.index, section.end)) {
    const { naming } = part;
    if (part.is(Role.DECLARED) || (naming.cue !== cue && !isInert(part))) continue;
    part.naming = { role: (naming.role & ~CLUTTER) | (part === section ? Role.SECTION : Role.NONE), cue: naming.cue };
  }
}

/** Finds the boxes after the page's title that are named like clutter and read as text, and keeps them from all cuts. */
export function keepSections(outline: Outline): void {
  const { boxes } = outline;
  const [page] = boxes;
  const main = heaviest(outline.outermost(page, (box) => box.is(Role.MAIN)));
  const [title] = outline.outermost(main ?? page, (box) => box.name === 'h1' && box.linkText < box.text);
  const flows = new Map<Box, Flow>();
  const isText = (box: Box, parent: Box): boolean => {
    if (box.is(Role.DECLARED | Role.HIDDEN) || box.text === 0 || box.linkText > 0.3 * box.text) return false;
    const isInText = main !== undefined || parent.holds(title);
    if (isInText && isInert(box) && (INTERACTIVE.has(box.naming.cue) || (main && NOTICES.has(box.naming.cue)))) {
      if (box.text >= LEAST_TEXT || /\d[.,]\d|\p{Sc}|%/u.test(textOf(box.element))) return true;
    }
    // A block of code may have a button to copy it.
    if (box.controls > box.exhibits || box.isHeading) return false;
    const flow = flows.get(parent) ?? flowOf(outline, parent);
    flows.set(parent, flow);
    const isPart = box.heading
      ? (isInText || box.index < flow.last) && isSection(box, box.heading, flow)
      : isPassage(box, flow);
    return isPart && !hasSignedParts(outline, box);
  };
  for (let index = ((title ?? main)?.index ?? page.end) + 1; index < (main ?? page).end; ) {
    const box = boxes[index++];
    if (!box.is(CLUTTER) || box.dropped || !box.parent) continue;
    const isKept = isText(box, box.parent);
    if (isKept) unname(outline, box);
    if (isKept || (box.is(APART) && box.weight < page.weight / 2)) index = box.end;
  }
}
