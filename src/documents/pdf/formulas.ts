// A displayed formula may be set as large or as bold as a heading.

/** Operators, a loose accent, and the pieces of tall brackets. */
const MATH_SIGN = /[\u2200-\u22ff\u239b-\u23b3ˆ˜\p{Co}]/u;
const WORD = /(?:^| )\p{L}{3,}[.,:]?(?: |$)|[\u2e80-\ud7ff]/u;
const LOOSE_LETTERS = /^\d+(?: \S){2,}$/u;

export const isFormula = (text: string): boolean =>
  (MATH_SIGN.test(text) && !WORD.test(text)) || LOOSE_LETTERS.test(text);
