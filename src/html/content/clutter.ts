// What lies among the content without a name that gives it away.

import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';
import { dropMinor } from './extras.js';
import type { Layout } from './layout.js';
import type { Test } from './Outline.js';
import { Role } from './roles.js';

const LEADS_AWAY = new RegExp(
  `^(?:${[
    '(?:related|similar|recommended|popular|recent|latest|more|other) (?:posts|articles|stories|products|items|news)',
    'related(?: content| reading|:?$)|recommended for you|recently viewed|trending(?: now|$)|more (?:from|like this)',
    'you (?:may|might) (?:also|like)|(?:customers|people) also|read (?:more|next)|keep reading|explore more',
    'frequently bought|pairs well|(?:shop|complete) the look|most (?:read|popular)|up next|next up|don.t miss|what.s trending',
    'leave a (?:reply|comment)|share this|subscribe|sign up for|follow us|about the author',
    'table of contents|on this page|in this article',
  ].join('|')})`,
  'i',
);
const LONGEST_HEADING = 50;
/** Shorter texts are labels and values, which repeat with good reason. */
const SHORTEST_COPY = 50;
const SHORTEST_COPY_IN_THREAD = 200;
const COMMAND =
  /^(?:advertisement|loading(?: \w+)?|share(?: this(?: \w+)?)?|back to top|(?:show|see|view|load) (?:more|less)|add to (?:cart|bag|basket|wishlist|compare)|quick (?:view|add|shop)|click to expand|reply|quote|report|like|close|select all)\W*$/i;
const LONG_COPY = 1000;
const LONGEST_COMMAND = 25;
const MANY_LABELS = 4;

export const leadsAway = ({ text, element }: Box): boolean =>
  text < LONGEST_HEADING && LEADS_AWAY.test(textOf(element));

/** Sections under such headings as "You may also like". */
function sectionsLeadingAway({ outline }: Layout, top: Box): Test {
  const headings = new Set<Box | undefined>(outline.outermost(top, (box) => box.isHeading).filter(leadsAway));
  return (box) =>
    headings.has(box.heading) && box !== box.heading && box.weight < 0.3 * top.weight && box.links + box.controls > 0;
}

/** A bare `<ul>` or `<p>` of links is the author's, and so is a list under a heading. */
function isLinkBox(box: Box): boolean {
  if (!box.isBlock || !box.isMostlyLinks || box.links === 0) return false;
  if (box.jumps === box.links && box.jumps >= 3) return true;
  return box.name === 'div' && box.prose < 100 && !box.heading && !box.table && box.exhibits === 0;
}

/** Second copies, as for another screen size or a carousel's loop, and links that every item has, such as "Reply". */
function repeats({ outline, genre }: Layout, top: Box): Test {
  const mayRepeat: Test = (box) =>
    box.isBlock && box.text > 0 && !box.table && !box.inCode && box.parent?.hash !== box.hash;
  const groups = new Map<number, { first: Box; targets: number }>();
  for (const box of outline.boxes.slice(top.index + 1, top.end).filter(mayRepeat)) {
    const group = groups.get(box.hash);
    if (!group) groups.set(box.hash, { first: box, targets: 1 });
    else if (box.target !== group.first.target) group.targets++;
  }
  return (box) => {
    const group = groups.get(box.hash);
    if (!group || group.first.text !== box.text || !mayRepeat(box)) return false;
    // A name leads to the same place each time, and a command to a new one.
    if (box.text < SHORTEST_COPY)
      return group.targets >= MANY_LABELS && box.isMostlyLinks && !box.heading && box.images === 0;
    const names = box.element.attribs.class;
    if (box === group.first || names === undefined || (genre === 'thread' && box.text < SHORTEST_COPY_IN_THREAD))
      return false;
    // The same field of two items may well say the same.
    return names !== group.first.element.attribs.class || box.runText < box.text;
  };
}

/** A card may have its link twice: on its picture and below it. */
function saidTwice({ outline }: Layout, top: Box): Test {
  const isLine = (link: Box): boolean => link.block?.runText === link.text && !link.table;
  const links = outline.outermost(top, (box) => box.href !== undefined && box.text > 0);
  const again = links.filter((link, at) => {
    const last = links[at - 1];
    return last?.hash === link.hash && last.href === link.href && link.images === 0 && isLine(link) && isLine(last);
  });
  const found = new Set(again);
  return (box) => found.has(box);
}

/** A button that is made of other elements. */
function isCommand(box: Box): boolean {
  const { text, block, element } = box;
  if (text === 0 || text >= LONGEST_COMMAND || box.inCode || box.isWording || block?.isHeading) return false;
  if (element.attribs.role === 'button') return !('aria-expanded' in element.attribs);
  const standsAlone = /^(?:a|div|span)$/.test(box.name) && !box.table && (box.inLink || block?.name === 'div');
  return standsAlone && text === box.ownText && COMMAND.test(textOf(element));
}

/** In a long part that nearly repeats what came before, as a second layout does: whatever says nothing new. */
function secondLayouts({ outline }: Layout, top: Box): Test {
  const boxes = outline.boxes.slice(top.index, top.end);
  const said = new Set<number>();
  /** How many new letters lie before each box. */
  const before = [0];
  for (const box of boxes) {
    const isNew = !box.dropped && !said.has(box.ownHash);
    before.push(before[before.length - 1] + (isNew ? box.ownText : 0));
    if (isNew) said.add(box.ownHash);
  }
  const newIn = (box: Box): number => before[box.end - top.index] - before[box.index - top.index];
  const isCopy: Test = (box) =>
    box.prose > LONG_COPY && box.exhibits === 0 && !box.is(Role.PANEL) && newIn(box) < 0.1 * box.text;
  const isOld: Test = (box) => box.isBlock && !box.table && newIn(box) === 0;
  const found = new Set(
    outline.outermost(top, isCopy).flatMap((copy) => (isOld(copy) ? copy : outline.outermost(copy, isOld))),
  );
  return (box) => found.has(box);
}

/** In a thread: the jumps, and the paragraphs of a long quote that an earlier post has. */
function echoes({ outline }: Layout, top: Box): Test {
  const said = new Set<number>();
  const quoted = new Set<Box>();
  let quote: Box | undefined;
  for (const box of outline.boxes.slice(top.index, top.end)) {
    if (box.name === 'blockquote' && box.text > SHORTEST_COPY_IN_THREAD && !quote?.holds(box)) quote = box;
    if (box.dropped || box.ownText < SHORTEST_COPY) continue;
    if (quote?.holds(box) && said.has(box.ownHash)) quoted.add(box);
    said.add(box.ownHash);
  }
  return (box) => quoted.has(box) || isJump(box);
}

/** A post's number, or its "Top". */
const isJump: Test = (box) =>
  box.isBlock && box.jumps > 0 && box.text < 30 && box.isMostlyLinks && !box.table && !box.inCode;

/** Boxes of links after the last paragraph. A bare list or paragraph is the author's. */
function teasersAtEnd({ outline }: Layout, top: Box): Test {
  const isParagraph: Test = (box) => !box.dropped && box.isBlock && box.runText - box.runLinkText > 120;
  const last = outline.boxes.slice(top.index, top.end).findLast(isParagraph)?.index ?? top.end;
  return (box) =>
    box.index > last && box.isMostlyLinks && box.images > 0 && box.isBlock && !box.table && box.text < 0.3 * top.text;
}

function isDetail(box: Box, { genre }: Layout): boolean {
  const isPhotoCaption = box.is(Role.CAPTION) && box.images === 0 && box.parent?.exhibits === 0;
  return box.is(Role.DETAILS) || (genre === 'article' && isPhotoCaption);
}

export function dropClutter(layout: Layout, top: Box): void {
  const { outline, genre, title } = layout;
  const drop = (test: Test): void => outline.drop(outline.outermost(top, (box) => !box.holds(title) && test(box)));
  if (title && top.holds(title) && !(genre === 'manual' && top.is(Role.MAIN))) {
    outline.drop(outline.outermost(top, (box) => box.end <= title.index).filter((box) => box.isMostlyLinks));
  }
  if (genre === 'manual') return;

  // In a listing, the links and the dates are the content.
  const isProse = top.prose > 0.42 * top.text;
  if (top.prose > top.text / 2 && genre !== 'thread') dropMinor(layout, top, 0.2, (box) => isDetail(box, layout));
  drop(sectionsLeadingAway(layout, top));
  // In a thread, a link on its own is the writer's name.
  if (isProse) drop((box) => isLinkBox(box) && (genre !== 'thread' || box.links > 2));
  drop(repeats(layout, top));
  drop(saidTwice(layout, top));

  drop(isCommand);
  if (genre !== 'thread') drop(secondLayouts(layout, top));

  if (genre === 'thread') drop(echoes(layout, top));
  else if (isProse) drop(teasersAtEnd(layout, top));
}
