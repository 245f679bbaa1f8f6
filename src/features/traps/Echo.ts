import { partsOf } from '../../model/url/parts.js';
import { dateWords } from './dateWords.js';
import type { UrlPattern } from './urlPattern.js';

const TOKEN = /\d+|[\p{L}\p{M}]+/gu;
const DATE =
  /(?<!\d)(?:\d{4}[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|1\d{9}(?:000)?)(?!\d)|\d{1,4} ?[年月日년월일]/g;
const ORDINAL = /(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:de|of)\b/g;
const RANGE = /(?<!\d)(\d{1,9}) ?(?:[-–]|\p{L}{1,7}) ?(\d{1,9})(?!\d)/gu;
const [MOST_WEEKS, MOST_TOTAL, MOST_DATE_TOKENS] = [53, 100_000, 8];

export const isNumber = (token: string): boolean => token.charCodeAt(0) <= 0x39;
const isYear = (token: string): boolean => token.length === 4 && +token > 1900 && +token < 2200;

function tokensOf(text: string): string[] {
  return text.toLowerCase().match(TOKEN) ?? [];
}

/** Tells what a page says of itself from what its address says already: its numbers, its words and its dates. */
export class Echo {
  readonly #numbers = new Set<number>();
  readonly #words: Set<string>;
  readonly #isCalendar: boolean;

  constructor(url: string, { parameters, isCalendar }: UrlPattern) {
    const values = [...new URLSearchParams(parameters.map((pair) => pair.join('=')).join('&')).values()];
    const tokens = tokensOf([partsOf(url).path.replace(/%../g, ''), ...values].join(' '));
    // An address may count from 0, and a page names its neighbours.
    for (const token of tokens.filter(isNumber)) for (const step of [-1, 0, 1]) this.#numbers.add(+token + step);
    this.#words = new Set(tokens.filter((token) => !isNumber(token)));
    this.#isCalendar = isCalendar;
  }

  /** The words and numbers of the text that are no echo. */
  strip(text: string): string[] {
    const lower = text.toLowerCase();
    if (!this.#isCalendar && !/\d/.test(lower)) return tokensOf(lower).filter((token) => !this.#words.has(token));
    const undated = lower.replace(DATE, ' ');
    if (this.#statesItsEnd(undated)) return tokensOf(undated);
    const tokens = tokensOf(undated.replace(RANGE, withoutPagerRange).replace(ORDINAL, ' '));
    const names = this.#isCalendar || tokens.some(isYear) ? dateWords() : undefined;
    const isName = (at: number): boolean => names?.has(tokens[at]) === true;
    const isDateLine = tokens.length <= MOST_DATE_TOKENS && tokens.some((token) => +token <= MOST_WEEKS);
    return tokens.filter((token, at) => {
      if (!isNumber(token)) return !this.#words.has(token) && !isName(at);
      if (this.#numbers.has(+token)) return false;
      if (isYear(token)) return !(this.#isCalendar || isDateLine || isName(at - 1) || isName(at + 1));
      return !(+token <= 31 && (isName(at - 1) || isName(at + 1)));
    });
  }

  /** As "Photo 17 of 800" does. */
  #statesItsEnd(text: string): boolean {
    const [, place, total] =
      (!this.#isCalendar && /(?<!\d)(\d{1,6}) ?(?:\/|\p{L}{1,4}) ?(\d{1,6})\W*$/u.exec(text.slice(-60))) || [];
    return (
      this.#numbers.has(+place) &&
      +total > +place * 1.05 + 1 &&
      +total <= MOST_TOTAL &&
      !isYear(total) &&
      !isPagerRange(+place, +total)
    );
  }
}

/** "701 to 710" follows from the address alone, even where the list has run dry. */
function isPagerRange(first: number, last: number): boolean {
  return last > first && first > 1 && last % (last - first + 1) === 0;
}

function withoutPagerRange(whole: string, first: string, last: string): string {
  return isPagerRange(+first, +last) ? ' ' : whole;
}
