// Selectors for given boxes. Each is tried on the page, and the one that is likeliest to last wins.
import { BARE_TAG, type Name } from './names.js';
import { around, type Box, holds, type Outline } from './Outline.js';

const MOST_TRIES = 40;
const MOST_SCOPES = 8;
const END_STEPS = 20;

const byCost = (names: Name[]): string[] => [
  ...new Set(names.sort((a, b) => a.cost - b.cost).map(({ selector }) => selector)),
];

function sharedNames(boxes: (Box | undefined)[]): Name[] {
  const has = (box: Box | undefined, name: Name): boolean =>
    box?.names.some(({ selector }) => selector === name.selector) === true;
  return (boxes[0]?.names ?? []).filter((name) => boxes.every((box) => has(box, name))).slice(0, 4);
}

/** HTML allows signs in a tag's name that a selector does not. */
export const tagOf = ({ tag }: Box): string => (/^[\w-]+$/.test(tag) ? tag : '*');

export function stepTo(box: Box): string {
  const alike = box.parent?.children.filter(({ tag }) => tag === box.tag) ?? [];
  const tag = tagOf(box);
  return alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(box) + 1})` : tag;
}

/** From child to child. A selector has a limit of steps, so a long way leaves out its middle. */
function joined(steps: string[]): string {
  const ends = steps.length > 2 * END_STEPS ? [steps.slice(0, END_STEPS), steps.slice(-END_STEPS)] : [steps];
  return ends.map((end) => end.join(' > ')).join(' ');
}

/** The boxes from below `top` down to `box`. */
const wayDown = (top: Box, box: Box | undefined): Box[] =>
  around(box)
    .filter(({ index }) => index > top.index)
    .reverse();

/** The way from the nearest box with an id, or from the body. */
function stepsTo(box: Box): string[] {
  const idOf = ({ names }: Box): string | undefined => names.find(({ selector }) => selector.startsWith('#'))?.selector;
  const top = around(box).find((above) => idOf(above) || !above.parent) as Box;
  return [idOf(top) ?? 'body', ...wayDown(top, box).map(stepTo)];
}

/** A selector within `scope`, by position. */
export const pathWithin = (scope: Box, box: Box): string => `> ${joined(wayDown(scope, box).map(stepTo))}`;

export function commonAncestor(boxes: Box[]): Box {
  return around(boxes[0]).find((box) => holds(box, boxes.at(-1) as Box)) as Box;
}

function optionsFor(boxes: Box[]): string[] {
  const own = sharedNames(boxes);
  // A bare tag that is right on one page is seldom right on the next.
  const options = own.map(({ selector, cost }) => ({
    selector,
    cost: cost >= BARE_TAG ? cost + 6 : cost === 2 && boxes.length > 1 ? 4 : cost,
  }));
  let [above, steps] = [boxes.map(({ parent }) => parent), ''];
  for (let level = 0; level < MOST_SCOPES && above[0]; level++) {
    for (const scope of sharedNames(above).slice(0, 2)) {
      for (const name of own.slice(0, 2)) {
        const cost = scope.cost + name.cost + level / 4;
        if (level < 3)
          options.push({ selector: `${scope.selector} > ${steps}${name.selector}`, cost: cost + level / 2 });
        if (level > 0 && scope.cost < BARE_TAG)
          options.push({ selector: `${scope.selector} ${name.selector}`, cost: cost + (name.cost < BARE_TAG ? 0 : 2) });
      }
    }
    steps = `${above[0].names.find(({ selector }) => /^[\w*-]+$/.test(selector))?.selector} > ${steps}`;
    above = above.map((box) => box?.parent);
  }
  return byCost(options).slice(0, MOST_TRIES);
}

/** A selector whose first match is the box. */
export function selectorForFirst(outline: Outline, box: Box): string {
  return optionsFor([box]).find((option) => outline.select(option)[0] === box) ?? joined(stepsTo(box));
}

/**
 * A selector for these boxes and no others, or as near to that as can be. One of the `conditions` is appended where it
 * helps. `further` selectors are tried after those by name, and before that by position.
 */
export function selectorForAll(
  outline: Outline,
  boxes: Box[],
  conditions: string[] = [],
  further: string[] = [],
): string {
  const wanted = new Set(boxes);
  const top = commonAncestor(boxes.map(({ parent }) => parent as Box));
  const way = wayDown(top, boxes[0].parent).map(tagOf);
  const last = sharedNames(boxes)[0]?.selector ?? '*';
  let best = { selector: last, fit: 0 };
  for (const option of [...optionsFor(boxes), ...further, joined([...stepsTo(top), ...way, last])]) {
    for (const selector of ['', ...conditions].map((condition) => option + condition)) {
      const found = outline.select(selector);
      const fit = (2 * found.filter((box) => wanted.has(box)).length) / (found.length + wanted.size);
      if (fit === 1) return selector;
      if (fit > best.fit + 0.05) best = { selector, fit };
      if (selector === option && (found.length < wanted.size || found.length > wanted.size * 3 + 5)) break;
    }
  }
  return best.selector;
}
