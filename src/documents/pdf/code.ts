import { type BodyStyle, isFixed, isSameSize, LEADER, type Line, stepBetween } from './Line.js';
import { endsShort, startsItem } from './paragraphs.js';

/** Up to so many sizes apart, two lines of code are of one block, with blank lines between them. */
const MOST_STEP = 3.9;
/** Sphinx and the like mark a line that was too long for the page. */
const WRAP_MARK = /␣?\n *(?:[,˓] ?→|↪)/g;
const MOST_INDENT = 100;
const SENTENCE_WORD = /^["'(]?\p{L}[\p{Ll}'’-]*[.,;:?!)"']{0,2}$/u;

function readsAsProse({ text }: Line): boolean {
  const words = text.split(' ');
  return words.length >= 5 && words.filter((word) => SENTENCE_WORD.test(word)).length >= 0.75 * words.length;
}

const isClose = (line: Line, next: Line, most: number): boolean => (stepBetween(line, next) ?? most) < most;

/** A long name or address can fill a line of a paragraph, which the line before it then fills too. */
function wraps(lines: Line[], at: number, body: BodyStyle): boolean {
  const line = lines[at];
  const next = lines[at + 1];
  if (!line || !next || line.rows || !isClose(line, next, 1.12 * body.leading) || !isSameSize(line, next)) return false;
  const isAligned = next.left < line.left + (startsItem(line) ? 2 * line.size : 1);
  return isAligned && line.text.length > 30 && !line.text.endsWith(':') && !line.isSpread && !endsShort(lines, at);
}

/** The lines of paragraphs in which at least one line is plainly prose. */
function wrappedProse(lines: Line[], body: BodyStyle): Set<Line> {
  const prose = new Set<Line>();
  const isPlain = (line: Line): boolean => line.fixedShare < 0.5 && line.text.length > 30 && !line.isSpread;
  for (let at = 0; at < lines.length - 1; at++) {
    if ((isPlain(lines[at]) || prose.has(lines[at])) && lines[at + 1].pitch > 0 && wraps(lines, at, body))
      prose.add(lines[at + 1]);
  }
  for (let at = lines.length - 2; at >= 0; at--) {
    const isMixed = lines[at].pitch > 0 && lines[at].fixedShare < 0.95;
    if (isMixed && (lines[at + 1].fixedShare < 0.5 || prose.has(lines[at + 1])) && wraps(lines, at, body))
      prose.add(lines[at]);
  }
  return prose;
}

/** A heading may name a file or an option in the font of code. */
function isHeadingLike(lines: Line[], at: number, body: BodyStyle): boolean {
  const { isBold, isMarked, size, text } = lines[at];
  const standsAlone = [lines[at - 1], lines[at + 1]].every((other) => !other || !isFixed(other) || other.isBold);
  return size > 1.25 * body.size || (isBold && standsAlone && (isMarked || /^\d+(?:\.\d+)+\.? /.test(text)));
}

/** In a typewritten document, the font tells nothing. Its paragraphs are those that read as prose. */
function typedProse(lines: Line[], body: BodyStyle): Set<Line> {
  const groups: Line[][] = [];
  lines.forEach((line, at) => {
    if (at === 0 || !isClose(lines[at - 1], line, 1.3 * body.leading)) groups.push([]);
    groups[groups.length - 1].push(line);
  });
  const isTypewritten = lines.filter(readsAsProse).length > lines.length / 4;
  const isCode = (group: Line[]): boolean =>
    group.filter(({ spaced }) => /[{}=<>|\\]|\);?$|\S {3}/.test(spaced)).length >= group.length / 2;
  return new Set(isTypewritten ? groups.filter((group) => !isCode(group)).flat() : []);
}

/** The lines that are code. */
export function codeLines(lines: Line[], body: BodyStyle): Set<Line> {
  const prose = body.isFixed ? typedProse(lines, body) : wrappedProse(lines, body);
  lines.forEach((line, at) => {
    const isEntry = line.text.startsWith('•') || (/\d$/.test(line.text) && LEADER.test(line.text));
    if (line.rows || isEntry || isHeadingLike(lines, at, body)) prose.add(line);
  });
  const code = new Set(lines.filter((line) => isFixed(line) && !prose.has(line)));
  // Code may have comments and signs in other fonts.
  const joins = (line: Line, neighbour: Line | undefined, other: Line | undefined): boolean => {
    if (!neighbour || !code.has(neighbour) || prose.has(line) || !isSameSize(line, neighbour)) return false;
    if (line.page !== neighbour.page || Math.abs(line.top - neighbour.top) > 2.6 * line.size) return false;
    if (line.font !== body.font && !line.isBold && /^[^\p{L}\p{N}•]/u.test(line.text) && !readsAsProse(line))
      return true;
    const isBetween =
      other !== undefined && code.has(other) && Math.abs(line.top - other.top) < 1.1 * body.leading * line.size;
    return (
      line.fixedShare > 0.1 &&
      Math.abs(line.top - neighbour.top) < 1.1 * body.leading * line.size &&
      line.left > neighbour.left - 1 &&
      (isBetween || !readsAsProse(line))
    );
  };
  for (let at = 0; at < lines.length; at++) if (joins(lines[at], lines[at - 1], lines[at + 1])) code.add(lines[at]);
  for (let at = lines.length - 1; at >= 0; at--)
    if (joins(lines[at], lines[at + 1], lines[at - 1])) code.add(lines[at]);
  return code;
}

export function continuesCode(line: Line, next: Line): boolean {
  return isSameSize(line, next) && (stepBetween(line, next) ?? 0) < MOST_STEP;
}

/** The text of a block, with its indentation and blank lines. */
export function codeText(lines: Line[]): string {
  const pitch = lines.find(isFixed)?.pitch || 0.6 * lines[0].size;
  const steps = lines.map((line, at) => (at > 0 ? stepBetween(lines[at - 1], line) : undefined));
  const leading = steps.reduce((least: number, step) => (step && step > 0.8 ? Math.min(least, step) : least), 1.5);
  const lefts = new Map<number, number>();
  for (const { page, left } of lines) lefts.set(page, Math.min(left, lefts.get(page) ?? left));
  const leftmost = [...lefts.values()].reduce((a, b) => Math.min(a, b));
  return lines
    .map(({ page, left, spaced }, at) => {
      // Facing pages may have different margins, which shows as an indent of no whole number of characters.
      const shift = ((lefts.get(page) as number) - leftmost) / pitch;
      const margin = Math.abs(shift - Math.round(shift)) < 0.1 ? leftmost : (lefts.get(page) as number);
      const indent = ' '.repeat(Math.min(MOST_INDENT, Math.round((left - margin) / pitch)));
      return `${(steps[at] ?? 0) > 1.6 * leading ? '\n' : ''}${indent}${spaced}`;
    })
    .join('\n')
    .replace(WRAP_MARK, (mark) => (mark.startsWith('␣') ? ' ' : ''));
}
