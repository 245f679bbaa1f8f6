// Resolves the URLs that the URL parser would leave as they are written, which are nearly all.
import {
  AMPERSAND,
  APOSTROPHE,
  areEqual,
  copy,
  DASH,
  DOT,
  EQUALS,
  HASH,
  isDigit,
  isLetter,
  lanesBetween,
  lanesOf,
  QUESTION,
  SLASH,
  spells,
  spellsInAnyCase,
} from './bytes';

const COLON: u8 = 0x3a;
const SEMICOLON: u8 = 0x3b;
const PERCENT: u8 = 0x25;

/** An HTTP URL without a fragment, and the lengths of it up to the end of each part. */
let base: usize = 0;
let schemeLength: usize = 0;
let originLength: usize = 0;
let folderLength: usize = 0;
let pathLength: usize = 0;
export let baseLength: usize = 0;

/** Whether each URL with parameters is left to the host, which strips some. */
let leavesParams = false;

export function setBase(start: usize, length: usize, stripsParams: bool): void {
  leavesParams = stripsParams;
  base = start;
  baseLength = length;
  schemeLength = load<u8>(start, 4) === COLON ? 5 : 6;
  originLength = schemeLength + 2;
  while (originLength < length && load<u8>(start + originLength) !== SLASH) originLength++;
  for (pathLength = originLength; pathLength < length && load<u8>(start + pathLength) !== QUESTION; pathLength++) {
    if (load<u8>(start + pathLength) === SLASH) folderLength = pathLength + 1;
  }
}

/** Whether the character is one of `!$()*+,;=@~`, which mean nothing to the parser in a path or a query. */
function isInert(code: u32): bool {
  return code === 0x7e || (code - 0x21 < 32 && ((u32(0x94000f89) >> (code - 0x21)) & 1) !== 0);
}

/** In an attribute, `&name=` is never a character reference. */
function startsParameter(ampersand: usize): bool {
  let at = ampersand + 1;
  while (isLetter(load<u8>(at)) || isDigit(load<u8>(at))) at++;
  return load<u8>(at) === EQUALS;
}

/** Each session id of sessionIds.ts is a folder in brackets, or has a name that ends in one of these ways. */
function mayStartSessionId(at: usize): bool {
  if (load<u8>(at) !== EQUALS) return load<u16>(at - 1) === 0x282f;
  return spellsInAnyCase(at - 3, 'sid') || spellsInAnyCase(at - 3, 'nid') || spellsInAnyCase(at - 7, 'cftoken');
}

/** Copies a path and a query up to the fragment. Returns the end of the copy, or 0 if they are not plain. */
function copyRest(target: usize, start: usize, end: usize, mayHaveScheme: bool): usize {
  let inQuery = false;
  let to = target;
  let at = start;
  while (true) {
    const block = v128.load(at);
    v128.store(to, block);
    const letters = lanesBetween(v128.or(block, i8x16.splat(0x20)), 0x61, 0x7a);
    const plain = v128.or(v128.or(letters, lanesBetween(block, DASH, 0x39)), lanesOf(block, 0x5f));
    const leadingDots = v128.and(lanesOf(block, DOT), lanesOf(v128.load(at - 1), SLASH));
    const run = usize(ctz(~i8x16.bitmask(v128.andnot(plain, leadingDots))));
    if (at + run >= end) return to + (end - at);
    at += run;
    to += run;
    if (run === 16) continue;
    const code = load<u8>(at);
    if (code === HASH) return to;
    if (mayStartSessionId(at) || (leavesParams && (code === QUESTION || code === SEMICOLON))) return 0;
    if (code === QUESTION) inQuery = true;
    else if (code === AMPERSAND) {
      if (spells(at, '&amp;')) at += 4;
      else if (!inQuery || !startsParameter(at)) return 0;
    } else if (code === PERCENT) {
      if (!inQuery && load<u8>(at, 1) === 0x32 && spellsInAnyCase(at + 2, 'e')) return 0;
    } else if (code === COLON) {
      if (mayHaveScheme && !inQuery) return 0;
    } else if (!(isInert(code) || (inQuery ? code === DOT : code === APOSTROPHE))) return 0;
    at++;
    to++;
  }
}

/** The end of a name in lower case, without a port, that is neither an IP address nor Punycode; else 0. */
function plainHostEnd(start: usize, end: usize): usize {
  let label = start;
  let at = start;
  for (; at < end && load<u8>(at) !== SLASH; at++) {
    const code: u32 = load<u8>(at);
    if (code === DOT && at > label) label = at + 1;
    else if (code === DASH ? load<u8>(at, 1) === DASH : code - 0x61 >= 26 && !isDigit(code)) return 0;
  }
  return label < at && isLetter(load<u8>(label)) ? at : 0;
}

/** Copies a URL from its host on. `host` follows the `//`, and `to` has all that comes before. */
function copyFromHost(to: usize, host: usize, end: usize): usize {
  const path = plainHostEnd(host, end);
  if (path === 0) return 0;
  copy(to, host, path - host);
  const rest = to + (path - host);
  if (path < end) return copyRest(rest, path, end, false);
  store<u8>(rest, SLASH);
  return rest + 1;
}

function copyAfterBase(to: usize, kept: usize, start: usize, end: usize, mayHaveScheme: bool): usize {
  copy(to, base, kept);
  return copyRest(to + kept, start, end, mayHaveScheme);
}

function copyRelative(to: usize, start: usize, end: usize): usize {
  let kept = folderLength;
  let at = start;
  if (load<u16>(at) === 0x2f2e) at += 2;
  for (; (load<u32>(at) & 0xffffff) === 0x2f2e2e; at += 3) {
    if (kept > originLength + 1) for (kept--; load<u8>(base + kept - 1) !== SLASH; ) kept--;
  }
  return at < end && load<u8>(at) === DOT ? 0 : copyAfterBase(to, kept, at, end, at === start);
}

/**
 * Writes the target of an attribute's value, which takes at most `baseLength` more bytes than that, to `to`.
 * Returns its end, or 0 where only the URL parser can tell.
 */
export function resolvePlain(to: usize, start: usize, end: usize): usize {
  const first = load<u8>(start);
  if (start === end || first === HASH) return copyAfterBase(to, baseLength, end, end, false);
  if (first === QUESTION) return copyAfterBase(to, pathLength, start, end, false);
  if (first === SLASH) {
    if (load<u8>(start, 1) !== SLASH) return copyAfterBase(to, originLength, start, end, false);
    copy(to, base, schemeLength + 2);
    return copyFromHost(to + schemeLength + 2, start + 2, end);
  }
  const prefix: usize = first !== 0x68 ? 0 : spells(start, 'https://') ? 8 : spells(start, 'http://') ? 7 : 0;
  if (prefix === 0) return copyRelative(to, start, end);
  if (end - start > originLength && areEqual(start, base, originLength + 1)) {
    return copyAfterBase(to, originLength, start + originLength, end, false);
  }
  copy(to, start, prefix);
  return copyFromHost(to + prefix, start + prefix, end);
}
