// Lists the pieces of a page, each with its hashes and its place.
import { AMPERSAND, HASH, isDigit, isLetter, QUESTION } from '../../links/assembly/bytes';
import { sourceStart } from '../../links/assembly/source';
import { Vector } from '../../links/assembly/Vector';
import { LETTERS_SHIFT, OPENING_LETTERS, Piece, Trait } from '../codes';
import { addLetters } from './blocks';
import { containerPlace, containerTraits } from './containers';
import { BASIS, hashOfRange, isWordByte, leadOf, mix, spread } from './hashing';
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
/** The traits of the open elements that are no containers. */
let traits = 0;
/** A hash of the tags straight before the next piece. */
let tags = BASIS;

export function startPieces(): void {
  pieces = new Vector();
  letters = new Vector();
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

/** `trait` is `TEXT`, or `FIELD` for a text that is a field's value. */
export function addText(from: usize, to: usize, trait: i32, isInBlock: bool): void {
  let start = from;
  let end = to;
  while (start < end && load<u8>(start) <= 0x20) start++;
  if (start === end) return;
  while (load<u8>(end - 1) <= 0x20) end--;
  const first = letters.reserve(end - start + OPENING_LETTERS);
  let next = first;
  let hash = BASIS;
  let own: i32 = trait;
  for (let at = start; at < end; at++) {
    const code: u32 = load<u8>(at);
    if (code <= 0x20) continue;
    hash = inline.always(mix(hash, code));
    if (inline.always(isWordByte(code))) {
      store<u8>(next++, code | 0x20);
      if (inline.always(isDigit(code))) own |= Trait.HAS_DIGIT;
    } else if (code === AMPERSAND && load<u8>(at, 1) !== HASH) {
      // A named reference is nearly always a space or a sign.
      while (at + 1 < end && isLetter(load<u8>(at, 1))) hash = mix(hash, load<u8>(++at));
    }
  }
  if (isInBlock) addLetters(first, next);
  if (mayBeShell() && isPlaceholderText(start, end)) own |= Trait.IS_PLACEHOLDER;
  else if (!(trait & Trait.IN_NOSCRIPT)) shown++;
  push(own | (min(i32(next - first), MOST_LETTERS) << LETTERS_SHIFT), spread(hash), u32(letters.size), start, end);
  letters.size += next - first;
}

/** A URL or a script. */
export function addSource(start: usize, end: usize, own: i32): void {
  let pathEnd = start;
  while (own & Trait.LINK && pathEnd < end) {
    const code = load<u8>(pathEnd);
    if (code === QUESTION || code === HASH || code === SEMICOLON) break;
    pathEnd++;
  }
  push(own, hashOfRange(start, end), hashOfRange(start, pathEnd), start, end);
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
