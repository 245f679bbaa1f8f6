// The tokenizer of the HTML standard, over UTF-8. It stops at everything but text. All places are addresses.
import { Token } from '../html/codes';
import { Name } from '../html/Name';
import {
  APOSTROPHE,
  CLOSE,
  EQUALS,
  find,
  isLetter,
  isSpace,
  lanesOf,
  OPEN,
  QUESTION,
  QUOTE,
  SLASH,
  spells,
} from './bytes';
import { hasInitialOf, knownName, otherName } from './names';
import { commentEnd, rawTextEnd } from './rawText';
import { sourceEnd, sourceStart } from './source';
import { Vector } from './Vector';

@unmanaged
export class Attribute {
  nameStart: usize;
  nameEnd: usize;
  start: usize;
  end: usize;

  @inline
  get name(): Name {
    return knownName(this.nameStart, this.nameEnd);
  }
}

/** The range of the current token. The next one is looked for from `tokenEnd` on. */
export let tokenStart: usize = 0;
export let tokenEnd: usize = 0;
export let nameStart: usize = 0;
export let nameEnd: usize = 0;
export let selfClosing = false;
export let attributes = changetype<Vector>(0);

export function startTokenizer(): void {
  tokenStart = tokenEnd = sourceStart;
  attributes = new Vector();
}

export function skipTo(place: usize): void {
  tokenEnd = place;
}

export function tagName(): Name {
  return knownName(nameStart, nameEnd);
}

/** Also tells apart the names that are not known. */
export function tagNumber(known: Name): i32 {
  return known === Name.OTHER ? otherName(nameStart, nameEnd) : known;
}

export function attributeCount(): i32 {
  return i32(attributes.size >> 4);
}

export function attributeAt(index: i32): Attribute {
  return changetype<Attribute>(attributes.start + (index << 4));
}

/** The current tag's first attribute of that name. */
export function findAttribute(name: Name): Attribute | null {
  for (let index = 0; index < attributeCount(); index++) {
    const attribute = attributeAt(index);
    if (hasInitialOf(attribute.nameStart, name) && attribute.name === name) return attribute;
  }
  return null;
}

/** Takes what follows the current start tag as text, up to its end tag. */
export function skipRawText(name: Name): void {
  tokenEnd = rawTextEnd(tokenEnd, name);
}

/** The first white space, `>`, `one` or `other`. */
function wordEnd(from: usize, one: u8, other: u8): usize {
  let at = from;
  while (true) {
    const block = v128.load(at);
    const marks = v128.or(v128.or(lanesOf(block, one), lanesOf(block, other)), lanesOf(block, CLOSE));
    // Each white space has low bits of its own, by which it finds itself in this table.
    const spaces = i8x16(0x20, 0, 0, 0, 0, 0, 0, 0, 0, 0x09, 0x0a, 0, 0x0c, 0x0d, 0, 0);
    const blanks = i8x16.eq(block, i8x16.swizzle(spaces, v128.and(block, i8x16.splat(0x0f))));
    const found = i8x16.bitmask(v128.or(marks, blanks));
    if (found !== 0) return at + ctz(found);
    at += 16;
  }
}

function skipSpaces(from: usize): usize {
  let at = from;
  while (inline.always(isSpace(load<u8>(at)))) at++;
  return at;
}

/** Returns the place of the tag's `>`, which lies past the document where that ends inside the tag. */
function readAttributes(from: usize): usize {
  let slashEnd: usize = 0;
  let at = from;
  for (let first = load<u8>(at); first !== CLOSE && at < sourceEnd; first = load<u8>(at)) {
    at++;
    if (first === SLASH) slashEnd = at;
    if (first === SLASH || inline.always(isSpace(first))) continue;
    const attribute = changetype<Attribute>(attributes.extend(16));
    attribute.nameStart = at - 1;
    at = inline.always(wordEnd(at, SLASH, EQUALS));
    attribute.nameEnd = attribute.start = attribute.end = at;
    if (load<u8>(at) !== EQUALS) at = skipSpaces(at);
    if (load<u8>(at) !== EQUALS) continue;
    if (load<u8>(++at) !== QUOTE) at = skipSpaces(at);
    const quote = load<u8>(at);
    if (quote === QUOTE || quote === APOSTROPHE) {
      attribute.start = ++at;
      at = inline.always(find(at, quote));
      attribute.end = at++;
    } else {
      attribute.start = at;
      attribute.end = at = wordEnd(at, CLOSE, CLOSE);
    }
  }
  selfClosing = slashEnd === at;
  return at;
}

/** A tag in which the document ends is no token, and no text either. */
function readTag(start: usize, token: Token): Token {
  let at = inline.always(wordEnd(start, SLASH, SLASH));
  nameStart = start;
  nameEnd = at;
  attributes.size = 0;
  selfClosing = false;
  if (load<u8>(at) !== CLOSE) at = readAttributes(at);
  tokenEnd = min(at + 1, sourceEnd);
  return at < sourceEnd ? token : Token.FINISHED;
}

function readDeclaration(at: usize, hasCdata: bool): Token {
  if (spells(at, '<!--')) {
    tokenEnd = commentEnd(at);
    return Token.COMMENT;
  }
  const isCdata = hasCdata && spells(at, '<![CDATA[');
  let close = find(at, CLOSE);
  while (isCdata && close < sourceEnd && !spells(close - 2, ']]')) close = find(close + 1, CLOSE);
  tokenEnd = min(close + 1, sourceEnd);
  return isCdata ? Token.CDATA : Token.DECLARATION;
}

/** `hasCdata` tells whether `<![CDATA[` opens a section, as in SVG and XML. */
export function nextToken(hasCdata: bool): Token {
  for (let at = inline.always(find(tokenEnd, OPEN)); at < sourceEnd; at = find(at + 1, OPEN)) {
    tokenStart = at;
    const first = load<u8>(at, 1);
    const slashes = usize(first === SLASH);
    if (isLetter(load<u8>(at + slashes, 1))) return inline.always(readTag(at + slashes + 1, i32(slashes)));
    if (first === 0x21 || first === QUESTION || (first === SLASH && at + 2 < sourceEnd)) {
      return readDeclaration(at, hasCdata);
    }
  }
  tokenStart = tokenEnd = sourceEnd;
  return Token.FINISHED;
}
