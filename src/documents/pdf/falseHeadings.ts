// What is set as large or as bold as a heading, and is none.
import type { Line } from './Line.js';

export const CAPTION = /^\p{L}+\.? [A-Z]?\d+(?:[.-]\d+)*(?:[:.]| [-–—]) /u;
/** Operators, a loose accent, and the pieces of tall brackets. */
const MATH_SIGN = /[\u2200-\u22ff\u239b-\u23b3ˆ˜\p{Co}]/u;
const WORD = /(?:^| )\p{L}{3,}[.,:]?(?: |$)|[\u2e80-\ud7ff]/u;
const LOOSE_LETTERS = /^\d+(?: \S){2,}$/u;
const LEAST_PROSE_LENGTH = 60;
const MOST_LABELS = 200;

export const isFormula = (text: string): boolean =>
  (MATH_SIGN.test(text) && !WORD.test(text)) || LOOSE_LETTERS.test(text);

/** Whether a caption follows on the page, with no line of prose before it. */
function standsInFigure(lines: Line[], start: number): boolean {
  const next = lines
    .slice(start + 1, start + MOST_LABELS)
    .find(
      ({ text, rows }) =>
        !rows && (CAPTION.test(text) || (text.length > LEAST_PROSE_LENGTH && /\p{Ll}{3}/u.test(text))),
    );
  return next?.page === lines[start].page && CAPTION.test(next.text);
}

/** A real heading may stand right above a figure too, but it shares its font with one that does not. */
export function withoutFigureLabels(lines: Line[], groups: [number, number][]): [number, number][] {
  const fonts = new Set(groups.filter(([start]) => !standsInFigure(lines, start)).map(([start]) => lines[start].font));
  return fonts.size === 0 ? groups : groups.filter(([start], at) => at === 0 || fonts.has(lines[start].font));
}
