// White space in text, which a character reference may spell too.
import { AMPERSAND, HASH, isDigit, isSpace, spells } from '../../links/assembly/bytes';

const TAB = 0x09;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SEMICOLON = 0x3b;

/** Where the character that `characterAt` last read ends. */
let characterEnd: usize = 0;

function digitAt(at: usize, base: u32): i32 {
  const code: u32 = load<u8>(at);
  if (isDigit(code)) return code - 0x30;
  return base === 16 && (code | 0x20) - 0x61 < 6 ? (code | 0x20) - 0x61 + 10 : -1;
}

function numberedCharacter(start: usize): u32 {
  const base: u32 = (load<u8>(start) | 0x20) === 0x78 ? 16 : 10;
  let at = start + usize(base === 16);
  let code: u32 = 0;
  for (; digitAt(at, base) >= 0; at++) code = min<u32>(code * base + digitAt(at, base), 0xff);
  characterEnd = at + usize(load<u8>(at) === SEMICOLON);
  // Unlike the character itself, a reference to it is not turned into a line feed.
  return code === RETURN ? 0 : code;
}

function namedCharacter(at: usize, reference: string, code: u32): u32 {
  characterEnd = at + reference.length;
  return spells(at, reference) ? code : 0;
}

/** Exact for white space only. */
function characterAt(at: usize): u32 {
  const code = load<u8>(at);
  characterEnd = at + 1 + usize(code === RETURN && load<u8>(at, 1) === LINE_FEED);
  if (code !== AMPERSAND) return code === RETURN ? LINE_FEED : code;
  if (load<u8>(at, 1) === HASH) return numberedCharacter(at + 2);
  return namedCharacter(at, '&Tab;', TAB) || namedCharacter(at, '&NewLine;', LINE_FEED);
}

export function spaceEnd(start: usize, end: usize): usize {
  let at = start;
  while (at < end && isSpace(characterAt(at))) at = characterEnd;
  return at;
}

export function afterLineFeed(at: usize): usize {
  return characterAt(at) === LINE_FEED ? characterEnd : at;
}
