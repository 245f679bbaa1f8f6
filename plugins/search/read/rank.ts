import type { Database } from 'better-sqlite3';
import { lastNameOf } from '../words.js';
import type { Query } from './query.js';

const LEAST_CANDIDATES = 200;
const WEIGHTS = { title: 3, heading: 5, body: 1 };
/** What is left of the score of a passage that is all links, as in a table of contents. */
const LINK_LIST_WEIGHT = 0.2;
/** Each further passage of a page speaks for that page so much less than the one before. */
const SUPPORT_DECAY = 0.4;
/** And is itself shown so much lower, so that one page does not fill the list. */
const REPEAT_DECAY = 0.5;

export interface Ranked {
  id: number;
  url: string;
  start: number;
  /** Comparable between indexes: about 1 for the best passage that has every term, and more for a definition. */
  score: number;
}

type Candidate = Ranked & { linkShare: number };

const COLUMNS = 'passages.id, url, start, linkShare';

const bestFirst = (a: Ranked, b: Ranked): number =>
  b.score - a.score || Number(a.url > b.url) - Number(a.url < b.url) || a.start - b.start;

function matching(database: Database, terms: string[], count: number): Candidate[] {
  if (terms.length === 0) return [];
  const found = database
    .prepare<[string, number], Candidate>(
      `SELECT ${COLUMNS}, score FROM (
         SELECT rowid, -bm25(texts, ${Object.values(WEIGHTS)}) AS score FROM texts WHERE texts MATCH ?
         ORDER BY score DESC LIMIT ?) AS best
       JOIN passages ON passages.id = best.rowid JOIN pages ON pages.id = page`,
    )
    .all(terms.join(' OR '), count);
  return found.map((passage) => ({
    ...passage,
    score: passage.score * (1 - (1 - LINK_LIST_WEIGHT) * passage.linkShare),
  }));
}

function shareOfTerms(database: Database, terms: string[], id: number): number {
  const has = database.prepare<[string, bigint], number>('SELECT 1 FROM texts WHERE texts MATCH ? AND rowid = ?');
  return terms.filter((term) => has.get(term, BigInt(id))).length / terms.length;
}

/** The best passage of a page gains from its others. Of a section's passages, only the best stays. */
function byPage(passages: Ranked[]): Ranked[] {
  const pages = new Map<string, Map<number, Ranked>>();
  for (const passage of passages.sort(bestFirst)) {
    const sections = pages.get(passage.url) ?? new Map<number, Ranked>();
    if (!sections.has(passage.start)) sections.set(passage.start, passage);
    pages.set(passage.url, sections);
  }
  return [...pages.values()].flatMap((sections) => {
    const found = [...sections.values()];
    const total = found.reduce((sum, { score }, place) => sum + score * SUPPORT_DECAY ** place, 0);
    return found.map((passage, place) => ({
      ...passage,
      score: place === 0 ? total : passage.score * REPEAT_DECAY ** Math.min(place, 3),
    }));
  });
}

function byWords(database: Database, query: Query, count: number): Ranked[] {
  for (const terms of [query.terms, query.words]) {
    const ranked = byPage(matching(database, terms, count)).sort(bestFirst);
    if (ranked.length === 0) continue;
    const scale = shareOfTerms(database, terms, ranked[0].id) / ranked[0].score;
    return ranked.map((passage) => ({ ...passage, score: passage.score * scale }));
  }
  return [];
}

/** From 0 to 1. `Path.glob` names `pathlib.Path.glob`, though less surely than the whole name does. */
function likeness(typed: string, name: string): number {
  const fit = (a: string, b: string): number => (a === b ? 1 : 0.6 * Number(b.endsWith(`.${a}`)));
  return fit(typed, name) || 0.5 * fit(typed.toLowerCase(), name.toLowerCase());
}

function definitions(database: Database, { identifiers, isName }: Query, count: number): Ranked[] {
  const named = database.prepare<[string, string, number], Candidate & { name: string }>(
    `SELECT ${COLUMNS}, name FROM passages JOIN pages ON pages.id = page
     WHERE lastName = ? AND instr(lower(name), lower(?)) ORDER BY length(name), url LIMIT ?`,
  );
  return identifiers.flatMap((typed) =>
    named
      .all(lastNameOf(typed), typed, count)
      .map((passage) => ({ ...passage, score: likeness(typed, passage.name) * (isName ? 3 : 0.7) }))
      .filter(({ score }) => score > 0),
  );
}

/** The best sections first, each as its best passage. */
export function rank(database: Database, query: Query, limit: number): Ranked[] {
  const count = Math.max(LEAST_CANDIDATES, 4 * limit);
  const sections = new Map<string, Ranked>();
  for (const passage of [...byWords(database, query, count), ...definitions(database, query, count)]) {
    const key = `${passage.start} ${passage.url}`;
    sections.set(key, { ...passage, score: passage.score + (sections.get(key)?.score ?? 0) });
  }
  return [...sections.values()].sort(bestFirst).slice(0, limit);
}
