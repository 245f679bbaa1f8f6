// Passes over markup that holds no link, 32 bytes at a step, without making its tokens. In doubt it stops, and leaves
// the rest to the tokenizer.

import { Name } from '../html/Name';
import { APOSTROPHE, CLOSE, DASH, EQUALS, isSpace, lanesOf, OPEN, QUOTE, SLASH } from './bytes';
import { groups, HAS_BACKGROUND, HOLDS_URLS, OPENS_CONTEXT, RAW_TEXT } from './groups';
import { spellingOf } from './names';
import { sourceEnd } from './source';

/** By the `keyOf` of what follows a `<`: whether it may begin a comment, or a tag that counts for its name. */
const TELLING_STARTS = memory.data(1 << 15);
let isDefined = false;

/** Where the last search found something that may count. */
export let doubt: usize = 0;

/** Five bits of each of three bytes, which is all that tells letters apart. */
function keyOf(bytes: u32): usize {
  return (bytes & 0x1f) | ((bytes >> 3) & 0x3e0) | ((bytes >> 6) & 0x7c00);
}

function defineStart(spelling: u32): void {
  if (spelling > 0xffff) store<u8>(TELLING_STARTS + keyOf(spelling), 1);
  else if (spelling > 0xff) for (let any: u32 = 0x40; any < 0x60; any++) defineStart(spelling | (any << 16));
  else for (let end: u32 = 0; end <= CLOSE; end++) if (endsName(end)) defineStart(spelling | (end << 8));
}

function endsName(code: u32): bool {
  return isSpace(code) || code === SLASH || code === CLOSE;
}

/** Whether a start tag counts whatever its attributes. */
export function isTelling(name: Name): bool {
  return groups.has(RAW_TEXT | OPENS_CONTEXT | HOLDS_URLS, name) || name === Name.H1;
}

function defineStarts(): void {
  isDefined = true;
  defineStart(0x2d2d21);
  for (let name = 1; name < Name.COUNT; name++) {
    if (isTelling(name) && !groups.has(HAS_BACKGROUND, name)) defineStart(load<u32>(spellingOf(name)) & 0xffffff);
  }
}

function isBeforeValue(block: v128): v128 {
  return v128.or(i8x16.le_u(block, i8x16.splat(0x20)), lanesOf(block, EQUALS));
}

/** A quote may open a value where it follows white space or `=`. */
function openQuotesAt(at: usize): u32 {
  return i8x16.bitmask(v128.and(lanesOf(v128.load(at), QUOTE), inline.always(isBeforeValue(v128.load(at - 1)))));
}

/** An apostrophe that may open a value, and letters of `style`, `background` and `data-`. */
function doubtsAt(at: usize): u32 {
  const block = v128.load(at);
  const letter = v128.or(block, i8x16.splat(0x20));
  const last = v128.or(v128.load(at - 1), i8x16.splat(0x20));
  const apostrophes = v128.and(lanesOf(block, APOSTROPHE), inline.always(isBeforeValue(v128.load(at - 1))));
  const style = v128.and(lanesOf(last, 0x79), lanesOf(letter, 0x6c));
  const background = v128.and(lanesOf(last, 0x6b), lanesOf(letter, 0x67));
  const data = v128.and(v128.and(lanesOf(last, 0x74), lanesOf(letter, 0x61)), lanesOf(v128.load(at, 1), DASH));
  return i8x16.bitmask(v128.or(v128.or(apostrophes, style), v128.or(background, data)));
}

function startsAt(at: usize): u32 {
  return i8x16.bitmask(v128.andnot(lanesOf(v128.load(at), OPEN), lanesOf(v128.load(at, 1), SLASH)));
}

function placesOf(code: u8, at: usize): u32 {
  return i8x16.bitmask(lanesOf(v128.load(at), code)) | (i8x16.bitmask(lanesOf(v128.load(at, 16), code)) << 16);
}

/**
 * Takes a place outside any tag. Returns the place after the last `>` before `doubt`, which lies outside any tag too,
 * since a `>` that may be quoted is itself a doubt.
 */
export function skipPlainMarkup(from: usize): usize {
  if (!isDefined) defineStarts();
  const end = sourceEnd;
  let outside = from;
  let isQuoted: u64 = 0;
  for (let at = from; at < end; at += 32) {
    const closes = inline.always(placesOf(CLOSE, at));
    const stops = closes | inline.always(placesOf(QUOTE, at));
    const opens = inline.always(openQuotesAt(at)) | (inline.always(openQuotesAt(at + 16)) << 16);
    // The carry of a sum takes each opening quote to the next stop.
    const sum = ((u64(opens) << 1) | isQuoted) + u64(~stops);
    isQuoted = sum >> 32;
    let doubts = (u32(sum) & closes) | inline.always(doubtsAt(at)) | (inline.always(doubtsAt(at + 16)) << 16);
    let starts = inline.always(startsAt(at)) | (inline.always(startsAt(at + 16)) << 16);
    do {
      const isTellingStart = load<u8>(TELLING_STARTS + inline.always(keyOf(load<u32>(at + ctz(starts), 1))));
      doubts |= starts & -starts & -u32(isTellingStart);
      starts &= starts - 1;
    } while (starts !== 0);
    const passed = closes & ~doubts & (doubts - 1);
    outside = select<usize>(at + 32 - clz(passed), outside, passed !== 0);
    if (doubts === 0) continue;
    doubt = at + ctz(doubts);
    return min(outside, end);
  }
  doubt = end;
  return min(outside, end);
}
