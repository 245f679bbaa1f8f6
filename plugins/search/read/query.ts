import { identifierIn } from '../text/names.js';
import { termsOf } from '../text/terms.js';
import { Words } from '../text/Words.js';

const MOST_QUERY_LENGTH = 1000;
const MOST_WORDS = 32;

const STOP_TERMS = new Set(
  `a an and are as at be by can could do does for from has have how i if in into is it its me my no of on or s should
  that the there this to was we what when where which who why will with would you your`
    .split(/\s+/)
    .map((word) => termsOf(word)[0]),
);

export interface QueryWord {
  term: string;
  /** Those of a name such as `getElementById`. */
  parts: string[];
  /** In a script without spaces: the terms of this character with the one before it and the one after it. */
  pairs: string[];
  /** Whether it counts by itself, and not merely in a phrase. */
  isTelling: boolean;
}

export interface Phrase {
  /** Two or more, in a row. */
  terms: string[];
  isQuoted: boolean;
}

export interface Query {
  words: QueryWord[];
  /** What stands in quotes, and what stands together as `us-east-1` does. */
  phrases: Phrase[];
  /** Names to look for among the defined ones, each with its terms. */
  identifiers: { name: string; terms: string[] }[];
  /** Whether the query is one name and nothing else. */
  isName: boolean;
}

function wordsIn(text: string): QueryWord[] {
  const found: QueryWord[] = [];
  for (const words = new Words(text); found.length < MOST_WORDS && words.next(); ) {
    const [term, ...parts] = termsOf(words.word);
    if (term === undefined) continue;
    const before = words.isPaired ? found.at(-1) : undefined;
    const pairs = before ? [before.term + term] : [];
    before?.pairs.push(...pairs);
    found.push({ term, parts: parts.filter((part) => !STOP_TERMS.has(part)), pairs, isTelling: !STOP_TERMS.has(term) });
  }
  return found;
}

export function parseQuery(typed: string): Query {
  const text = typed.slice(0, MOST_QUERY_LENGTH).normalize('NFC').trim();
  const bare = (chunk: string): string => chunk.replace(/^["'`]+|["'`?,.]+$/g, '');
  const name = identifierIn(bare(text));
  const query: Query = { words: [], phrases: [], identifiers: [], isName: name !== undefined };
  for (const chunk of text.match(/"[^"]+"|“[^“”]+”|\S+/g) ?? []) {
    const words = wordsIn(chunk).slice(0, MOST_WORDS - query.words.length);
    const terms = words.map(({ term }) => term);
    query.words.push(...words);
    if (terms.length > 1) query.phrases.push({ terms, isQuoted: /^["“].*["”]$/s.test(chunk) });
    const inCode = !name && /[._(]|::|\p{Ll}\p{Lu}/u.test(bare(chunk)) && identifierIn(bare(chunk));
    if (inCode && terms.length > 0) query.identifiers.push({ name: inCode, terms });
  }
  if (name) query.identifiers.push({ name, terms: query.words.map(({ term }) => term) });
  if (!query.words.some(({ isTelling }) => isTelling)) for (const word of query.words) word.isTelling = true;
  return query;
}
