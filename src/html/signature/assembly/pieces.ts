// Lists the pieces of a page, each with its hashes and its place.
import { AMPERSAND, HASH, isLetter, lanesOf, QUESTION } from '../../links/assembly/bytes';
import { sourceStart } from '../../links/assembly/source';
import { Vector } from '../../links/assembly/Vector';
import { LETTERS_SHIFT, OPENING_LETTERS, Piece, Trait } from '../codes';
import { addLetters } from './blocks';
import { containerPlace, containerTraits } from './containers';
import { BASIS, hashOfRange, leadOf, mix, spread } from './hashing';
import { digitMask, firstLanes, letterMask, storeLanes } from './lanes';
import { isPlaceholderText } from './placeholders';

const MOST_LETTERS = 0x7fff;
const SEMICOLON: u8 = 0x3b;
/** Past so many pieces that show something, a page is no app shell. */
const MOST_SHELL_PIECES = 40;

export let pieces = changetype<Vector>(0);
/** How many pieces show something. */
export let shown = 0;
/** The page's letters and digits, in lower case. */
let letters = changetype<Vector>(0);
/** The current text without its white space. */
let printed = changetype<Vector>(0);
/** The traits of the open elements that are no containers. */
let traits = 0;
/** A hash of the tags straight before the next piece. */
let tags = BASIS;

export function startPieces(): void {
  pieces = new Vector();
  letters = new Vector();
  printed = new Vector();
  shown = 0;
  traits = Trait.STARTS_LINE;
  tags = BASIS;
}

export function mayBeShell(): bool {
  return shown <= MOST_SHELL_PIECES;
}

export function countShown(): void {
  shown++;
}

export function setTraits(bits: i32, areOn: bool): void {
  traits = areOn ? traits | bits : traits & ~bits;
}

export function addTag(hash: u32, isFirst: bool): void {
  tags = mix(isFirst ? BASIS : tags, hash);
}

function push(own: i32, hash: u32, opening: u32, start: usize, end: usize): void {
  const at = pieces.extend(Piece.COUNT * 4);
  store<i32>(at, own | traits | containerTraits(), Piece.TRAITS * 4);
  store<u32>(at, hash, Piece.HASH * 4);
  store<u32>(at, opening, Piece.OPENING * 4);
  store<u32>(at, spread(mix(containerPlace(), tags) + (own & (Trait.IN_MENU - 1))), Piece.PLACE * 4);
  store<u32>(at, leadOf(start, end), Piece.LEAD * 4);
  store<u32>(at, start - sourceStart, Piece.START * 4);
  store<u32>(at, end - sourceStart, Piece.END * 4);
  traits &= ~Trait.STARTS_LINE;
}

/** Where the name of the character reference at `ampersand` ends. */
function endOfName(ampersand: usize, end: usize): usize {
  let at = ampersand + 1;
  while (at < end && inline.always(isLetter(load<u8>(at)))) at++;
  return at;
}

/** `trait` is `TEXT`, or `FIELD` for a text that is a field's value. */
export function addText(from: usize, to: usize, trait: i32, isInBlock: bool): void {
  let start = from;
  let end = to;
  while (start < end && load<u8>(start) <= 0x20) start++;
  if (start === end) return;
  while (load<u8>(end - 1) <= 0x20) end--;
  const firstLetter = letters.reserve(end - start + OPENING_LETTERS);
  const firstPrinted = printed.reserve(end - start + 16);
  let nextLetter = firstLetter;
  let nextPrinted = firstPrinted;
  let digits: u32 = 0;
  for (let at = start; at < end; ) {
    const block = v128.load(at);
    const ampersands: u32 = i8x16.bitmask(lanesOf(block, AMPERSAND));
    // A step ends with its first ampersand.
    const within = inline.always(firstLanes(end - at)) & (ampersands ^ (ampersands - 1));
    const ownDigits = inline.always(digitMask(block)) & within;
    const words = (inline.always(letterMask(block)) & within) | ownDigits;
    digits |= ownDigits;
    nextLetter = inline.always(storeLanes(nextLetter, v128.or(block, i8x16.splat(0x20)), words));
    nextPrinted = inline.always(
      storeLanes(nextPrinted, block, i8x16.bitmask(i8x16.gt_u(block, i8x16.splat(0x20))) & within),
    );
    at += popcnt(within);
    if ((ampersands & within) === 0) continue;
    // A named reference is nearly always a space or a sign, so its name is no word.
    for (const nameEnd = endOfName(at - 1, end); at < nameEnd; at++) store<u8>(nextPrinted++, load<u8>(at));
  }
  if (isInBlock) addLetters(firstLetter, nextLetter);
  const count = nextLetter - firstLetter;
  let own = trait | (min(i32(count), MOST_LETTERS) << LETTERS_SHIFT) | (digits === 0 ? 0 : Trait.HAS_DIGIT);
  if (mayBeShell() && isPlaceholderText(start, end)) own |= Trait.IS_PLACEHOLDER;
  else if (!(trait & Trait.IN_NOSCRIPT)) shown++;
  push(own, hashOfRange(firstPrinted, nextPrinted), u32(letters.size), start, end);
  letters.size += count;
}

function endOfPath(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const block = v128.load(at);
    const found = i8x16.bitmask(
      v128.or(v128.or(lanesOf(block, QUESTION), lanesOf(block, HASH)), lanesOf(block, SEMICOLON)),
    );
    if (found !== 0) return min(at + ctz(found), end);
  }
  return end;
}

/** A URL or a script. */
export function addSource(start: usize, end: usize, own: i32): void {
  const hash = hashOfRange(start, end);
  const pathEnd = own & Trait.LINK ? endOfPath(start, end) : start;
  push(own, hash, pathEnd === end ? hash : hashOfRange(start, pathEnd), start, end);
}

/** Until now, a text's `OPENING` was the place of its letters. */
export function endPieces(): void {
  memory.fill(letters.reserve(OPENING_LETTERS), 0, OPENING_LETTERS);
  for (let at = 0; at < pieces.length; at += Piece.COUNT) {
    const isEmpty = pieces.at(at + Piece.START) === pieces.at(at + Piece.END);
    if (isEmpty || !(pieces.at(at + Piece.TRAITS) & (Trait.TEXT | Trait.FIELD))) continue;
    const start = letters.start + pieces.at(at + Piece.OPENING);
    pieces.put(at + Piece.OPENING, hashOfRange(start, start + OPENING_LETTERS));
  }
}
