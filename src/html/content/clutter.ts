// What lies among the content without a name that gives it away.
import type { Box } from './Box.js';
import { dropMinor } from './extras.js';
import type { Layout } from './layout.js';
import type { Test } from './Outline.js';
import { plainText } from './plainText.js';
import { Role } from './roles.js';

const LEADS_AWAY = new RegExp(
  `^(?:${[
    '(?:related|similar|recommended|popular|recent|latest|more|other) (?:posts|articles|stories|products|items|news)',
    'related(?: content| reading|:?$)|recommended for you|recently viewed|trending(?: now|$)|more (?:from|like this)',
    'you (?:may|might) (?:also|like)|(?:customers|people) also|read (?:more|next)|keep reading|explore more',
    'leave a (?:reply|comment)|share this|subscribe|sign up for|follow us|about the author',
    'table of contents|on this page|in this article',
  ].join('|')})`,
  'i',
);
const LONGEST_HEADING = 50;
/** Shorter texts are labels and values, which repeat with good reason. */
const SHORTEST_COPY = 50;
const SHORTEST_COPY_IN_THREAD = 200;
const MANY_LABELS = 4;

/** Sections under such headings as "You may also like". */
function sectionsLeadingAway({ outline }: Layout, top: Box): Test {
  const unread = new Set(outline.unread);
  const leadsAway: Test = ({ text, element }) =>
    text < LONGEST_HEADING && LEADS_AWAY.test(plainText([element], unread));
  const headings = new Set<Box | undefined>(outline.outermost(top, (box) => box.isHeading).filter(leadsAway));
  return (box) => headings.has(box.heading) && box !== box.heading && box.weight < 0.3 * top.weight;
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
  const isProse = top.prose > top.text / 2;
  if (isProse && genre !== 'thread') dropMinor(layout, top, 0.2, (box) => isDetail(box, layout));
  drop(sectionsLeadingAway(layout, top));
  // In a thread, a link on its own is the writer's name.
  if (isProse) drop((box) => isLinkBox(box) && (genre !== 'thread' || box.links > 2));
  drop(repeats(layout, top));
}
