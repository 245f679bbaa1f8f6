// Searches that take 16 bytes at a step. They may read up to 16 bytes past their range.

export const QUOTE: u8 = 0x22;
export const HASH: u8 = 0x23;
export const AMPERSAND: u8 = 0x26;
export const APOSTROPHE: u8 = 0x27;
export const DASH: u8 = 0x2d;
export const DOT: u8 = 0x2e;
export const SLASH: u8 = 0x2f;
export const OPEN: u8 = 0x3c;
export const EQUALS: u8 = 0x3d;
export const CLOSE: u8 = 0x3e;
export const QUESTION: u8 = 0x3f;

export function isSpace(code: u32): bool {
  return code <= 0x20 && ((u64(0x100003600) >> code) & 1) !== 0;
}

export function isLetter(code: u32): bool {
  return (code | 0x20) - 0x61 < 26;
}

export function isDigit(code: u32): bool {
  return code - 0x30 < 10;
}

export function lanesOf(block: v128, code: u8): v128 {
  return i8x16.eq(block, i8x16.splat(code));
}

export function lanesBetween(block: v128, least: u8, most: u8): v128 {
  return i8x16.lt_s(i8x16.add(block, i8x16.splat(i8(0x80 - least))), i8x16.splat(i8(0x81 + most - least)));
}

export function lowerCase(block: v128): v128 {
  return v128.or(block, v128.and(lanesBetween(block, 0x41, 0x5a), i8x16.splat(0x20)));
}

/** The first `code` from `from` on. The caller knows that there is one. */
export function find(from: usize, code: u8): usize {
  let at = from;
  let found = i8x16.bitmask(lanesOf(v128.load(at), code));
  while (found === 0) {
    at += 16;
    found = i8x16.bitmask(lanesOf(v128.load(at), code));
  }
  return at + ctz(found);
}

/** Whether the range holds one of three bytes. */
export function holdsAny(start: usize, end: usize, first: u8, second: u8, third: u8): bool {
  for (let at = start; at < end; at += 16) {
    const block = v128.load(at);
    const found = i8x16.bitmask(v128.or(v128.or(lanesOf(block, first), lanesOf(block, second)), lanesOf(block, third)));
    if (found !== 0) return at + ctz(found) < end;
  }
  return false;
}

/** Whether the range is ASCII without `&` and NUL. */
export function isVerbatim(start: usize, end: usize): bool {
  for (let at = start; at < end; at += 16) {
    const block = v128.load(at);
    const found = i8x16.bitmask(v128.or(i8x16.le_s(block, i8x16.splat(0)), lanesOf(block, AMPERSAND)));
    if (found !== 0) return at + ctz(found) >= end;
  }
  return true;
}

export function areEqual(one: usize, other: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(one + at), v128.load(other + at)));
    if (differing !== 0) return at + ctz(differing) >= length;
  }
  return true;
}

/** Also writes up to 15 bytes too many. For short ranges it is quicker than `memory.copy`, which leaves the module. */
export function copy(to: usize, from: usize, length: usize): void {
  for (let at: usize = 0; at < length; at += 16) v128.store(to + at, v128.load(from + at));
}

export function spells(at: usize, word: string): bool {
  for (let index = 0; index < word.length; index++)
    if (i32(load<u8>(at + index)) !== word.charCodeAt(index)) return false;
  return true;
}

/** `word` is lower-case letters. */
export function spellsInAnyCase(at: usize, word: string): bool {
  for (let index = 0; index < word.length; index++) {
    if (i32(load<u8>(at + index) | 0x20) !== word.charCodeAt(index)) return false;
  }
  return true;
}
