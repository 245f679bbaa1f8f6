import type { Database } from 'better-sqlite3';
import { lastNameOf } from '../words.js';
import { type Query, stemsIn } from './query.js';

const LEAST_CANDIDATES = 200;
const WEIGHTS = { title: 3, heading: 5, body: 1 };
/** What a page or a definition gains each time that the links to it double. */
const LINK_GAIN = 0.02;
/** What a section gains if its heading says just what the query does. */
const HEADING_GAIN = 0.5;
/** Each further passage of a page speaks for that page so much less than the one before. */
const SUPPORT_DECAY = 0.4;
/** Each further passage of a page is ranked so much lower, so that one page does not fill the list. */
const REPEAT_DECAY = 0.5;

export interface Ranked {
  id: number;
  url: string;
  /** The same for pages with the same content. */
  digest: string;
  start: number;
  /** Comparable between indexes: about 1 for the best passage that has every term, and more for a definition. */
  score: number;
}

type Candidate = Ranked & { inlinks: number };

const renown = ({ inlinks }: Candidate): number => 1 + LINK_GAIN * Math.log2(1 + inlinks);

const bestFirst = (a: Ranked, b: Ranked): number =>
  b.score - a.score || Number(a.url > b.url) - Number(a.url < b.url) || a.start - b.start;

/** From 0 to 1. BM25 cannot tell a heading that is about the query from one that has its words among many. */
function headingFit(heading: string, { stems }: Query): number {
  const own = stemsIn(heading);
  const shared = [...own].filter((stem) => stems.has(stem)).length;
  return shared && shared / (own.size + stems.size - shared);
}

function matching(database: Database, query: Query, terms: string[], count: number): Ranked[] {
  if (terms.length === 0) return [];
  return database
    .prepare<[string, number], Candidate & { heading: string }>(
      `SELECT passages.id, url, digest, start, heading, pages.inlinks, relevance * weight AS score FROM (
         SELECT rowid, -bm25(texts, ${Object.values(WEIGHTS)}) AS relevance FROM texts WHERE texts MATCH ?
         ORDER BY relevance DESC LIMIT ?) AS best
       JOIN passages ON passages.id = best.rowid JOIN pages ON pages.id = page`,
    )
    .all(terms.join(' OR '), count)
    .map((passage) => ({
      ...passage,
      score: passage.score * renown(passage) * (1 + HEADING_GAIN * headingFit(passage.heading, query)),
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
    const ranked = byPage(matching(database, query, terms, count)).sort(bestFirst);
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
    `SELECT passages.id, url, digest, start, passages.inlinks, authority AS score, name
     FROM passages JOIN pages ON pages.id = page
     WHERE lastName = ? AND instr(lower(name), lower(?)) ORDER BY length(name), url LIMIT ?`,
  );
  return identifiers.flatMap((typed) =>
    named
      .all(lastNameOf(typed), typed, count)
      .map((passage) => ({
        ...passage,
        score: passage.score * likeness(typed, passage.name) * renown(passage) ** 4 * (isName ? 3 : 0.7),
      }))
      .filter(({ score }) => score > 0),
  );
}

/** The best sections first, each as its best passage. A page that is the same at several URLs comes once. */
export function rank(database: Database, query: Query, limit: number): Ranked[] {
  const count = Math.max(LEAST_CANDIDATES, 4 * limit);
  const sections = new Map<string, Ranked>();
  for (const passage of [...byWords(database, query, count), ...definitions(database, query, count)]) {
    const key = `${passage.start} ${passage.url}`;
    sections.set(key, { ...passage, score: passage.score + (sections.get(key)?.score ?? 0) });
  }
  const distinct = new Map<string, Ranked>();
  for (const section of [...sections.values()].sort(bestFirst)) {
    const key = `${section.start} ${section.digest}`;
    if (!distinct.has(key)) distinct.set(key, section);
  }
  return [...distinct.values()].slice(0, limit);
}
