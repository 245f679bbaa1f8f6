import type { WordBox } from '@llamaindex/liteparse-wasm';
import type { Run } from './Line.js';
import { holds, type LinkArea } from './links.js';
import type { Piece, Row } from './Piece.js';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
/** What a raised figure can follow within one word: a name, a sentence's end, ten, one figure, or a year. */
const WITH_EXPONENT = /^([a-z]+[.,]?|\(?[a-z]+\)[.,]?|10(?!24)|\d(?=\d\b)|(?:19|20)\d\d[.,]?)([1-9]\d?)([.,;)]?)$/i;
/** TeX may print an accent as a sign of its own, before its letter. */
const LOOSE_ACCENT = /([¨´ˆ˜ˇ]) ?([aeiouıAEIOU]|(?<=˜ ?)n|(?<=ˇ ?)[cszrCSZR])/g;
const ACCENTS: Record<string, string> = { '¨': '\u0308', '´': '\u0301', ˆ: '\u0302', '˜': '\u0303', ˇ: '\u030c' };
const MOST_SPACES = 120;

const raised = (digits: string): string => digits.replace(/\d/g, (digit) => RAISED_DIGITS[+digit]);
const bottomOf = ({ y, height }: WordBox): number => y + height;

/** Keeps figures raised, so that 10⁶ does not become 106. Only the word's box shows it, beside those of `plain` words. */
function withExponent(word: WordBox, plain: WordBox[], size: number): string {
  if (plain.length === 0 || plain.some(({ y }) => y - word.y < 0.06 * size)) return word.text;
  const lifts = plain.map((other) => (bottomOf(other) - bottomOf(word)) / size);
  if (lifts.every((lift) => lift > 0.2) && /^\d+$/.test(word.text)) return raised(word.text);
  const [, base, digits, end] = (lifts.some((lift) => Math.abs(lift) < 0.02) && WITH_EXPONENT.exec(word.text)) || [];
  return base ? base + raised(digits) + end : word.text;
}

function runsOfPiece({ item, size, top, bottom, fixedShare }: Piece, areas: LinkArea[]): Run[] {
  const { text, words = [] } = item;
  const near = areas.filter(({ box }) => (top + bottom) / 2 >= box.y && (top + bottom) / 2 <= box.y + box.height);
  const plain = fixedShare < 0.3 && /\d/.test(text) ? words.filter((word) => /^[a-z]+$/i.test(word.text)) : [];
  if (near.length === 0 && plain.length === 0) return [{ text }];
  const runs: Run[] = [];
  let [copied, read] = [0, 0];
  for (const word of words) {
    const url = near.find(({ box }) => holds(box, word))?.url;
    const shown = withExponent(word, plain, size);
    const start = text.indexOf(word.text, read);
    if (start >= 0) read = start + word.text.length;
    if (start < 0 || (!url && shown === word.text)) continue;
    if (start > copied) runs.push({ text: text.slice(copied, start) });
    runs.push({ text: shown, url });
    copied = read;
  }
  return copied < text.length ? [...runs, { text: text.slice(copied) }] : runs;
}

/** The words stand in the order of the page. Those of other scripts keep it among themselves. */
function rightToLeft(row: Row): string {
  const words = row.flatMap(({ item }) => item.words ?? [item]).sort((a, b) => a.x - b.x);
  const groups: string[] = [];
  words.forEach(({ text }, at) => {
    if (RIGHT_TO_LEFT.test(text)) groups.push(text.replace(/^([.,:;!?،]+)(.+)/, '$2$1'));
    else if (at > 0 && /[a-z]/i.test(words[at - 1].text)) groups[groups.length - 1] += ` ${text}`;
    else groups.push(text);
  });
  return groups.reverse().join(' ');
}

export function runsOf(row: Row, areas: LinkArea[]): Run[] {
  if (row.some(({ item }) => RIGHT_TO_LEFT.test(item.text))) {
    const words = row.flatMap(({ item }) => item.text.split(' '));
    if (words.filter((word) => RIGHT_TO_LEFT.test(word)).length >= words.length / 2)
      return [{ text: rightToLeft(row) }];
  }
  const runs = row.flatMap((piece, at): Run[] => {
    const before = row[at - 1];
    if (before && piece.left - before.right > 0.12 * Math.max(piece.size, before.size))
      return [{ text: ' ' }, ...runsOfPiece(piece, areas)];
    const isRaised =
      before &&
      piece.left > before.right - 1 &&
      piece.size < 0.85 * before.size &&
      piece.bottom < before.bottom - 0.2 * before.size;
    const isWhole =
      !row[at + 1] || row[at + 1].left > piece.right + 1 || /^[^\d.]|^\.(?!\d)/.test(row[at + 1].item.text);
    return isRaised && isWhole && /^\d+$/.test(piece.item.text)
      ? [{ text: raised(piece.item.text) }]
      : runsOfPiece(piece, areas);
  });
  for (const run of runs)
    if (/[¨´ˆ˜ˇ]/.test(run.text))
      run.text = run.text.replace(LOOSE_ACCENT, (_, accent, letter) =>
        (letter.replace('ı', 'i') + ACCENTS[accent]).normalize(),
      );
  return runs;
}

export const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join('');

/** The text of code, with as many spaces as the page shows. */
export function spacedText(row: Row, pitch: number): string {
  let [text, right] = ['', row[0].left];
  for (const { item } of row) {
    let read = 0;
    for (const word of item.words ?? [item]) {
      const isAfterSpace = item.text[read] === ' ';
      const spaces = Math.max(+isAfterSpace, Math.round((word.x - right) / pitch + 0.2));
      text += ' '.repeat(Math.min(spaces, MOST_SPACES)) + word.text;
      right = word.x + word.width;
      read += +isAfterSpace + word.text.length;
    }
  }
  return text;
}
