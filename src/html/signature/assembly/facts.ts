// What is noted of every page: it costs nothing between the few tags that matter.
import { find, OPEN, SLASH, spellsInAnyCase } from '../../links/assembly/bytes';

import { sourceEnd, sourceStart } from '../../links/assembly/source';
import { Attribute, findAttribute, tokenEnd } from '../../links/assembly/tokenizer';
import { isRefresh } from '../../links/assembly/urlAttributes';
import { Vector } from '../../links/assembly/Vector';
import { Name } from '../../links/html/Name';
import { Range, Sign } from '../codes';

const MOST_HEADINGS = 3;
const MOST_HEADING_BYTES: usize = 1000;
const MOST_RANGES = 500;

export let ranges = changetype<Vector>(0);
export let signs = 0;
export let anchors = 0;
let headings = 0;
let hasTitle = false;

export function startFacts(): void {
  ranges = new Vector();
  signs = anchors = headings = 0;
  hasTitle = false;
}

export function addSign(sign: Sign): void {
  signs |= sign;
}

export function addRange(range: Range, start: usize, end: usize): void {
  ranges.push(range);
  ranges.push(i32(start - sourceStart));
  ranges.push(i32(end - sourceStart));
}

export function addValue(range: Range, attribute: Attribute | null): void {
  addRange(range, attribute ? attribute.start : sourceStart, attribute ? attribute.end : sourceStart);
}

/** Whether there is room for more of the ranges of which a page may have any number. */
export function hasRoom(): bool {
  return ranges.length < MOST_RANGES * 3;
}

/** Whether one of the value's words is `word`, which is lower-case letters. */
export function hasWord(attribute: Attribute | null, word: string): bool {
  if (!attribute) return false;
  for (let at = attribute.start; at + word.length <= attribute.end; at++) {
    const isWhole = at + word.length === attribute.end || load<u8>(at + word.length) <= 0x20;
    if (isWhole && (at === attribute.start || load<u8>(at - 1) <= 0x20) && spellsInAnyCase(at, word)) return true;
  }
  return false;
}

/** Where the current element's end tag stands, or where its text is cut off. */
function endOf(name: string): usize {
  const last = min(sourceEnd, tokenEnd + MOST_HEADING_BYTES);
  let at = find(tokenEnd, OPEN);
  while (at < last && !(load<u8>(at, 1) === SLASH && spellsInAnyCase(at + 2, name))) at = find(at + 1, OPEN);
  return min(at, last);
}

/** For the current start tag, of an HTML element. */
export function noteElement(name: Name): void {
  if (name === Name.A) anchors++;
  else if (name === Name.SCRIPT) addSign(Sign.SCRIPT);
  else if (name === Name.TITLE && !hasTitle) {
    hasTitle = true;
    addRange(Range.TITLE, tokenEnd, endOf('title'));
  } else if (name === Name.H1 && headings++ < MOST_HEADINGS) {
    addRange(Range.HEADING, tokenEnd, endOf('h1'));
  } else if (name === Name.INPUT && hasWord(findAttribute(Name.TYPE), 'password')) addSign(Sign.PASSWORD);
  else if (name === Name.LINK && hasWord(findAttribute(Name.REL), 'canonical') && hasRoom()) {
    addValue(Range.CANONICAL, findAttribute(Name.HREF));
  } else if (name === Name.META) {
    if (hasWord(findAttribute(Name.NAME), 'robots') && hasRoom()) addValue(Range.ROBOTS, findAttribute(Name.CONTENT));
    if (isRefresh()) addSign(Sign.REFRESH);
  }
}
