import { termOfName } from '../text/names.js';
import type { Query } from './query.js';
import type { Entry, SegmentRow, Tables } from './Tables.js';

/** What the parts of a name count together, beside the name, in a question. */
const PARTS_SHARE = 0.4;
/** What a definition gains if the query is its name and nothing else. */
const NAME_GAIN = 3;
/** In a question, a name counts only by its share of the weight, so that a product's name does not take over. */
const MENTION_GAIN = 0.5;

export interface Term {
  text: string;
  /** By segment. */
  entries: (Entry | undefined)[];
  /** On how many pages it stands. */
  pages: number;
  /** BM25's inverse document frequency, times the term's share in its word. It is 0 for one that only a phrase needs. */
  weight: number;
}

/** A query as one index can answer it. The numbers in its lists are places in `terms`. */
export interface Plan {
  segments: SegmentRow[];
  terms: Term[];
  /** The sum of their weights. */
  weight: number;
  /** Telling terms that follow each other. */
  neighbours: [number, number][];
  phrases: { terms: number[]; isQuoted: boolean }[];
  /** `gain` is what the name's definition gains, where 1 is the score of the best section. */
  names: { name: string; term: number; gain: number }[];
}

export function planOf(tables: Tables, query: Query, allPages: number): Plan {
  const segments = tables.segments();
  const terms: Term[] = [];
  const placeOf = (text: string): number => {
    const known = terms.findIndex((term) => term.text === text);
    if (known >= 0) return known;
    const entries = segments.map((segment) => tables.entry(segment, text));
    const pages = entries.reduce((sum, entry) => sum + (entry?.pages ?? 0), 0);
    return terms.push({ text, entries, pages, weight: 0 }) - 1;
  };
  const isFound = (text: string): boolean => terms[placeOf(text)].pages > 0;
  const seek = (text: string, share: number): number => {
    const place = placeOf(text);
    const { pages, weight } = terms[place];
    terms[place].weight = Math.max(weight, share * Math.log(1 + (allPages - pages + 0.5) / (pages + 0.5)));
    return place;
  };

  const telling = query.words.filter(({ isTelling }) => isTelling);
  const hasPairs = telling.some(({ pairs }) => pairs.some(isFound));
  const sequence = telling.flatMap(({ term, parts, pairs }) => {
    if (hasPairs && pairs.length > 0) {
      for (const pair of pairs) seek(pair, 1);
      return [];
    }
    if (parts.length > 0 && !isFound(term)) return parts.map((part) => seek(part, 1));
    // Parts that stand in no other words would only count the name twice.
    const isApart = (part: string): boolean => terms[placeOf(part)].pages > terms[placeOf(term)].pages;
    if (telling.length > 1 && parts.every(isApart)) for (const part of parts) seek(part, PARTS_SHARE / parts.length);
    return [seek(term, 1)];
  });
  const phrases = query.phrases.map((phrase) => ({ ...phrase, terms: phrase.terms.map(placeOf) }));
  const weightOf = (some: Term[]): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const weight = weightOf(terms);
  const names = query.identifiers.map(({ name, terms: own }) => ({
    name,
    term: placeOf(termOfName(name)),
    gain: query.isName ? NAME_GAIN : (MENTION_GAIN * weightOf(terms.filter(({ text }) => own.includes(text)))) / weight,
  }));
  const neighbours = sequence.slice(1).map((term, at): [number, number] => [sequence[at], term]);
  return { segments, terms, weight, neighbours, phrases, names };
}
