// Hashes each paragraph, item, cell and image of a page, in one pass. Spaces, signs and ASCII case do not count.
import { AMPERSAND, HASH, isDigit, isLetter } from '../../links/assembly/bytes';
import { NameGroups } from '../../links/assembly/names';
import * as tag from '../../links/assembly/tokenizer';
import { Vector } from '../../links/assembly/Vector';
import { Token } from '../../links/html/codes';
import { Name as N } from '../../links/html/Name';
import { IN_LANDMARK, LENGTH_SHIFT } from '../codes';

const UNSEEN: u32 = 1 << 0;
const INLINE: u32 = 1 << 1;
const LANDMARK: u32 = 1 << 2;

const LONGEST: u32 = (1 << (32 - LENGTH_SHIFT)) - 1;
/** An image weighs as much as a line of text. */
const IMAGE_LENGTH: u32 = 40;
const MOST_NAMES = 4;
const FNV_BASIS: u32 = 0x811c9dc5;
const FNV_PRIME: u32 = 0x01000193;

const roles = NameGroups.at(memory.data(256 * 4, 4));
roles.add(UNSEEN, [N.SCRIPT, N.STYLE, N.NOSCRIPT, N.TEMPLATE, N.SVG, N.SELECT]);
roles.add(INLINE, [N.OTHER, N.A, N.B, N.BIG, N.CODE, N.EM, N.FONT, N.I, N.S, N.SMALL, N.SPAN, N.STRONG, N.SUB, N.SUP]);
roles.add(INLINE, [N.TT, N.U, N.VAR, N.WBR]);
roles.add(LANDMARK, [N.NAV, N.ASIDE, N.FOOTER]);

let blocks = changetype<Vector>(0);
let names = changetype<Vector>(0);
let hash = FNV_BASIS;
let length: u32 = 0;
let total: u32 = 0;
let landmarks = 0;
let isName = false;

function endBlock(): void {
  if (length === 0) return;
  const block = (length << LENGTH_SHIFT) | ((hash >>> (32 - LENGTH_SHIFT)) & ~IN_LANDMARK) | u32(landmarks > 0);
  blocks.push(block);
  if (isName && names.length < MOST_NAMES) names.push(block);
  total += length;
  hash = FNV_BASIS;
  length = 0;
}

function addText(start: usize, end: usize): void {
  for (let at = start; at < end; at++) {
    const code: u32 = load<u8>(at);
    if (code >= 0x80 || inline.always(isLetter(code)) || inline.always(isDigit(code))) {
      hash = (hash ^ (code | 0x20)) * FNV_PRIME;
      if (++length === LONGEST) endBlock();
    } else if (code === AMPERSAND && load<u8>(at, 1) !== HASH) {
      // A named reference is nearly always a space or a sign.
      while (at + 1 < end && isLetter(load<u8>(at, 1))) at++;
    }
  }
}

function addImage(): void {
  const source = tag.findAttribute(N.SRC);
  if (!source) return;
  for (let at = source.start; at < source.end; at++) hash = (hash ^ load<u8>(at)) * FNV_PRIME;
  length = IMAGE_LENGTH;
  endBlock();
}

function readTag(name: N, isStart: bool): void {
  const role = roles.of(name);
  if (role === INLINE) return;
  endBlock();
  if (name === N.TITLE || name === N.H1) isName = isStart;
  else if (role === LANDMARK) landmarks = isStart ? landmarks + 1 : max(0, landmarks - 1);
  else if (isStart && name === N.IMG) addImage();
  else if (isStart && role === UNSEEN && !tag.selfClosing) tag.skipRawText(name);
}

/** Answers with the address of the fields of ../codes.ts. */
export function readBlocks(): usize {
  blocks = new Vector();
  names = new Vector();
  total = landmarks = 0;
  isName = false;
  tag.startTokenizer();
  for (let token = Token.COMMENT; token !== Token.FINISHED; ) {
    const textStart = tag.tokenEnd;
    token = inline.always(tag.nextToken(false));
    if (textStart < tag.tokenStart) addText(textStart, tag.tokenStart);
    if (token <= Token.END_TAG) readTag(inline.always(tag.tagName()), token === Token.START_TAG);
  }
  endBlock();
  const fields = new Vector();
  fields.push(total);
  fields.push(i32(blocks.start));
  fields.push(i32(blocks.end));
  fields.push(i32(names.start));
  fields.push(i32(names.end));
  return fields.start;
}
