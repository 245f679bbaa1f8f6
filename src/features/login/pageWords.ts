// Runs on a thinker.
import { blocksOf, proseOf } from '../../html/signature/roughText.js';

const MOST_WORDS = 20_000;

/** What a page says, to compare with another view of it. */
export interface PageWords {
  all: string[];
  /** The words outside links, so that a trail of visited pages does not count. */
  unlinked: string[];
  /** The length of the page's text outside forms, links and menus. */
  proseLength: number;
}

function wordsIn(html: string): string[] {
  return [
    ...new Set(
      blocksOf(html)
        .join(' ')
        .match(/[\p{L}\p{M}\p{N}]+/gu),
    ),
  ].slice(0, MOST_WORDS);
}

export function pageWordsOf(html: string): PageWords {
  const pieces = html.split(/<\/a\s*>/i);
  const unlinked = pieces.map((piece, index) => (index < pieces.length - 1 ? piece.split(/<a\s/i, 1)[0] : piece));
  return { all: wordsIn(html), unlinked: wordsIn(unlinked.join(' ')), proseLength: proseOf(html).length };
}

/** The `words` that are in none of the `others`. */
export function lackingIn(words: string[], ...others: string[][]): string[] {
  const known = new Set(others.flat());
  return words.filter((word) => !known.has(word));
}
