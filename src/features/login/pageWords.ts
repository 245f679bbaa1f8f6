// Runs on a thinker.
import { Trait } from '../../html/signature/codes.js';
import type { PageText } from '../../html/signature/PageText.js';

const MOST_WORDS = 20_000;

/** What a page says, to compare with another view of it. */
export interface PageWords {
  all: string[];
  /** The words outside links, so that a trail of visited pages does not count. */
  unlinked: string[];
  /** The length of the page's text outside forms, links and menus. */
  proseLength: number;
}

function wordsIn(text: string): string[] {
  return [...new Set(text.match(/[\p{L}\p{M}\p{N}]+/gu))].slice(0, MOST_WORDS);
}

export function pageWordsOf(text: PageText): PageWords {
  const wordsOutside = (traits: number): string[] => wordsIn(text.join(text.where(Trait.TEXT | Trait.DATA, traits)));
  return { all: wordsOutside(0), unlinked: wordsOutside(Trait.IN_LINK), proseLength: text.prose.length };
}

/** The `words` that are in none of the `others`. */
export function lackingIn(words: string[], ...others: string[][]): string[] {
  const known = new Set(others.flat());
  return words.filter((word) => !known.has(word));
}
