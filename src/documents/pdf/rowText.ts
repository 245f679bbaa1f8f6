import type { WordBox } from '@llamaindex/liteparse-wasm';
import { raised } from '../raised.js';
import type { Run } from './Line.js';
import { holds, type LinkArea } from './links.js';
import type { Piece, Row } from './Piece.js';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** What a raised figure can follow within one word: a name, a sentence's end, ten, one figure, or a year. */
const WITH_EXPONENT = /^([a-z]+[.,]?|\(?[a-z]+\)[.,]?|10(?!24)|\d(?=\d\b)|(?:19|20)\d\d[.,]?)([1-9]\d?)([.,;)]?)$/i;
/** TeX may print an accent as a sign of its own, before its letter. */
const LOOSE_ACCENT = /([¨´ˆ˜ˇ]) ?([aeiouıAEIOU]|(?<=˜ ?)n|(?<=ˇ ?)[cszrCSZR])/g;
const ACCENTS: Record<string, string> = { '¨': '\u0308', '´': '\u0301', ˆ: '\u0302', '˜': '\u0303', ˇ: '\u030c' };
/** In sizes. */
const LEAST_RISE = 0.06;
const MOST_SPACES = 120;

const bottomOf = ({ y, height }: WordBox): number => y + height;

/** Keeps figures raised, so that 10⁶ does not become 106. Only the word's box shows it, beside those of `plain` words. */
function withExponent(word: WordBox, plain: WordBox[], size: number): string {
  if (plain.length === 0 || plain.some(({ y }) => y - word.y < LEAST_RISE * size)) return word.text;
  const lifts = plain.map((other) => (bottomOf(other) - bottomOf(word)) / size);
  if (lifts.every((lift) => lift > 0.2) && /^\d+$/.test(word.text)) return raised(word.text);
  const [, base, digits, end] = (lifts.some((lift) => Math.abs(lift) < 0.02) && WITH_EXPONENT.exec(word.text)) || [];
  return base ? base + raised(digits) + end : word.text;
}

/** The piece's text, parted where a word is a link or has a raised figure. */
function markedRuns({ text, words, size }: Piece, areas: LinkArea[], plain: WordBox[]): Run[] {
  const runs: Run[] = [];
  let copied = 0;
  let read = 0;
  words.forEach((word) => {
    const url = areas.find(({ box }) => holds(box, word))?.url;
    const shown = /\d/.test(word.text) ? withExponent(word, plain, size) : word.text;
    const start = text.indexOf(word.text, read);
    if (start >= 0) read = start + word.text.length;
    if (start < 0 || (!url && shown === word.text)) return;
    if (start > copied) runs.push({ text: text.slice(copied, start) });
    runs.push({ text: shown, url });
    copied = read;
  });
  return copied < text.length ? runs.concat({ text: text.slice(copied) }) : runs;
}

function runsOfPiece(piece: Piece, areas: LinkArea[]): Run[] {
  const { text, words, top, bottom, size } = piece;
  const middle = (top + bottom) / 2;
  const near = areas.filter(({ box }) => middle >= box.y && middle <= box.y + box.height);
  const mayBeRaised = piece.fixedShare < 0.3 && /\d/.test(text) && words.some(({ y }) => y - top > LEAST_RISE * size);
  if (near.length === 0 && !mayBeRaised) return [{ text }];
  return markedRuns(piece, near, mayBeRaised ? words.filter((word) => /^[a-z]+$/i.test(word.text)) : []);
}

/** The words stand in the order of the page. Those of other scripts keep it among themselves. */
function rightToLeft(row: Row): string {
  const words = row.flatMap((piece) => piece.words).sort((a, b) => a.x - b.x);
  const groups: string[] = [];
  words.forEach(({ text }, at) => {
    if (RIGHT_TO_LEFT.test(text)) groups.push(text.replace(/^([.,:;!?،]+)(.+)/, '$2$1'));
    else if (at > 0 && /[a-z]/i.test(words[at - 1].text)) groups[groups.length - 1] += ` ${text}`;
    else groups.push(text);
  });
  return groups.reverse().join(' ');
}

function isRightToLeft(row: Row): boolean {
  const words = row.flatMap(({ text }) => text.split(' '));
  return words.filter((word) => RIGHT_TO_LEFT.test(word)).length >= words.length / 2;
}

function isExponent(piece: Piece, before: Piece, after: Piece | undefined): boolean {
  const isRaised = piece.size < 0.85 * before.size && piece.bottom < before.bottom - 0.2 * before.size;
  if (!isRaised || piece.left < before.right - 1 || !/^\d+$/.test(piece.text)) return false;
  return !after || after.left > piece.right + 1 || !/^\.?\d/.test(after.text);
}

function joinedRuns(row: Row, areas: LinkArea[]): Run[] {
  return row.flatMap((piece, at): Run[] => {
    if (at === 0) return runsOfPiece(piece, areas);
    const before = row[at - 1];
    if (piece.left - before.right > 0.12 * Math.max(piece.size, before.size))
      return [{ text: ' ' } as Run].concat(runsOfPiece(piece, areas));
    return isExponent(piece, before, row.at(at + 1)) ? [{ text: raised(piece.text) }] : runsOfPiece(piece, areas);
  });
}

const withAccents = ({ text, url }: Run): Run => ({
  text: text.replace(LOOSE_ACCENT, (_, accent, letter) => (letter.replace('ı', 'i') + ACCENTS[accent]).normalize()),
  url,
});

export function runsOf(row: Row, areas: LinkArea[]): Run[] {
  if (row.some(({ text }) => RIGHT_TO_LEFT.test(text)) && isRightToLeft(row)) return [{ text: rightToLeft(row) }];
  const runs = row.length === 1 ? runsOfPiece(row[0], areas) : joinedRuns(row, areas);
  return row.some(({ text }) => /[¨´ˆ˜ˇ]/.test(text)) ? runs.map(withAccents) : runs;
}

export const textOf = (runs: Run[]): string => runs.reduce((all, { text }) => all + text, '');

/** The text of code, with as many spaces as the page shows. */
export function spacedText(row: Row, pitch: number): string {
  let spaced = '';
  let right = row[0].left;
  row.forEach(({ text, words }) => {
    let read = 0;
    words.forEach((word) => {
      const least = text.startsWith(' ', read) ? 1 : 0;
      const spaces = Math.max(least, Math.round((word.x - right) / pitch + 0.2));
      spaced += ' '.repeat(Math.min(spaces, MOST_SPACES)) + word.text;
      right = word.x + word.width;
      read += least + word.text.length;
    });
  });
  return spaced;
}
