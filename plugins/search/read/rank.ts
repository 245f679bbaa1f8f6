import { definitionOf, LISTED_AUTHORITY } from '../text/names.js';
import { HitFinder } from './HitFinder.js';
import { planOf } from './plan.js';
import type { Query } from './query.js';
import { likelyPages, scorePages } from './rankPages.js';
import { rankSections, type SectionMatch } from './rankSections.js';
import type { PageRow, Tables } from './Tables.js';

/** The passages of so many pages are read, or of as many as there are to be results. */
const CANDIDATES = 30;
/** So many may be read in search of a quoted phrase. */
const MOST_CANDIDATES = 1000;
/** Each further section of a page is ranked so much lower, so that one page does not fill the list. */
const REPEAT_DECAY = 0.85;
/** How much the score of the whole page counts, beside that of its best section. */
const PAGE_WEIGHT = 0.7;

export interface Ranked {
  match: SectionMatch;
  page: PageRow;
  /** What it gains as the definition of a name in the query. */
  defines: number;
  /** Comparable between indexes: about 1 for the best section if it has every term, and more for a definition. */
  score: number;
}

const bestFirst = (a: Ranked, b: Ranked): number =>
  b.score - a.score ||
  Number(a.page.url > b.page.url) - Number(a.page.url < b.page.url) ||
  a.match.section - b.match.section;

/**
 * From 0 to 1. `Path.glob` names `pathlib.Path.glob`, though less surely than the whole name does. `String.format` also
 * names `format` on a page with `String` in its title.
 */
function likeness(typed: string, name: string, title: string): number {
  const fit = (a: string, b: string): number => (a === b ? 1 : 0.6 * Number(b.endsWith(`.${a}`)));
  const owner =
    typed.endsWith(`.${name}`) &&
    typed
      .slice(0, -name.length - 1)
      .split('.')
      .at(-1);
  if (owner) return 0.6 * Number(title.split(/[^\p{L}\p{N}_$]+/u).includes(owner));
  return fit(typed, name) || 0.5 * fit(typed.toLowerCase(), name.toLowerCase());
}

function gainOfDefinition(tables: Tables, page: PageRow, { section, names, listed }: SectionMatch): number {
  const definition = names.length > 0 && definitionOf(tables.headings(page.id)[section - 1]);
  if (!definition) return listed * LISTED_AUTHORITY;
  const fit = Math.max(...names.map(({ name, gain }) => gain * likeness(name, definition.name, page.title)));
  return fit * definition.authority;
}

/** The best sections first. A page that is the same at several URLs comes once. */
export function rank(tables: Tables, query: Query, limit: number): { terms: Map<string, number>; sections: Ranked[] } {
  const measures = tables.measures();
  const plan = planOf(tables, query, measures.pages);
  const scores = scorePages(plan, measures);
  const isQuoted = plan.phrases.some((phrase) => phrase.isQuoted);
  const wanted = Math.max(CANDIDATES, limit);
  const finders: HitFinder[] = [];
  const digests = new Set<string>();
  const found: Ranked[] = [];
  let taken = 0;
  for (const id of likelyPages(plan, scores, measures, Math.max(4 * wanted, isQuoted ? MOST_CANDIDATES : 0))) {
    const page = tables.page(id);
    if (digests.has(page.digest)) continue;
    digests.add(page.digest);
    const segment = plan.segments.findLastIndex(({ firstPage }) => firstPage <= id);
    finders[segment] ??= new HitFinder(plan, segment);
    const { tokens, passages } = tables.content(id);
    const { gain, sections } = rankSections(plan, finders[segment], tokens, passages);
    const weight = measures.weights[id];
    sections.sort((a, b) => b.score - a.score);
    const shown = sections.filter(
      ({ names, listed, hasQuoted }, place) => place < limit || listed > 0 || names.length > 0 || hasQuoted,
    );
    for (const [place, match] of shown.entries()) {
      const whole = (PAGE_WEIGHT * scores[id] + gain) * (match.score / sections[0].score || 0);
      const score = (whole + match.score) * weight * REPEAT_DECAY ** Math.min(place, 3);
      // The power leaves a definition almost nothing on a page that weighs little, such as an index of names.
      found.push({ match, page, score, defines: gainOfDefinition(tables, page, match) * weight ** 8 });
    }
    if ((!isQuoted || sections.some(({ hasQuoted }) => hasQuoted)) && ++taken === wanted) break;
  }
  const quoted = found.filter(({ match }) => match.hasQuoted);
  const kept = quoted.length > 0 ? quoted : found;
  const best = kept.reduce((most, { score }) => Math.max(most, score), Number.MIN_VALUE);
  // A section with every term scores about twice their weight.
  const scale = Math.min(1, 0.1 + best / plan.weight / 2);
  for (const section of kept) section.score = (section.score / best + section.defines) * scale;
  return {
    terms: new Map(plan.terms.map(({ text, weight }) => [text, weight])),
    sections: kept.sort(bestFirst).slice(0, limit),
  };
}
