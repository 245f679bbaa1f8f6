import { identifierIn, isUnspaced, withBreaks } from '../words.js';

const MOST_QUERY_LENGTH = 1000;
const MOST_TERMS = 32;

const STOP_WORDS = new Set(
  `a an and are as at be by can could do does for from how i in into is it its me my no of on or should that the there
  this to was we what when where which who why will with would you your`.split(/\s+/),
);

export interface Query {
  /** Phrases in the syntax of FTS5. A passage needs only one of them. */
  terms: string[];
  /** The single words of those phrases, for when none of them is found. */
  words: string[];
  /** The beginnings of the query's significant words. */
  stems: Set<string>;
  /** Names to look for among the defined ones. */
  identifiers: string[];
  /** Whether the query is one name and nothing else. */
  isName: boolean;
}

const wordsIn = (text: string): string[] => withBreaks(text.toLowerCase()).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/** Far cruder than the index's stemmer, which cannot be called by itself. It only weighs what the index has found. */
export function stemsIn(text: string): Set<string> {
  const telling = text
    .toLowerCase()
    .split(/[ -`{-~]+/)
    .filter((word) => word !== '' && !STOP_WORDS.has(word));
  return new Set(telling.map((word) => word.replace(/(?<=...)(?:ing|e?s|ed|e)$/, '').slice(0, 5)));
}

/** `os.path.join` is one phrase. Where words cannot be told apart, each pair of characters is one. */
function phrasesIn(text: string): string[][] {
  const words = wordsIn(text);
  if (words.length < 2 || !words.some(isUnspaced)) return words.length > 0 ? [words] : [];
  const pairs = words.flatMap((word, index) => {
    if (!isUnspaced(word)) return [[word]];
    return isUnspaced(words[index + 1] ?? '') ? [[word, words[index + 1]]] : [];
  });
  return [words, ...pairs];
}

/** Only letters and digits reach FTS5, in quotes, so no text can be taken for its syntax. */
function termsOf(phrases: string[][]): string[] {
  const telling = phrases.filter((words) => !STOP_WORDS.has(words.join(' ')));
  const terms = (telling.length > 0 ? telling : phrases).map((words) => `"${words.slice(0, MOST_TERMS).join(' ')}"`);
  return [...new Set(terms)].slice(0, MOST_TERMS);
}

export function parseQuery(typed: string): Query {
  const text = typed.slice(0, MOST_QUERY_LENGTH).trim();
  const parts = text.match(/"[^"]+"|\S+/g) ?? [];
  const bare = (part: string): string => part.replace(/^["'`]+|["'`?,.]+$/g, '');
  const name = identifierIn(bare(text));
  const inCode = parts.map(bare).filter((part) => /[._(]|::|\p{Ll}\p{Lu}/u.test(part));
  return {
    terms: termsOf(parts.flatMap(phrasesIn)),
    words: termsOf(wordsIn(text).map((word) => [word])),
    stems: stemsIn(text),
    identifiers: name ? [name] : inCode.flatMap((part) => identifierIn(part) ?? []).slice(0, MOST_TERMS),
    isName: name !== undefined,
  };
}
