import { FIELD_MASK, Field, Passage, weightOfLinks } from '../format.js';
import type { HitFinder, Hits } from './HitFinder.js';
import type { Plan } from './plan.js';

const [K1, B, USUAL_WORDS] = [1.2, 0.4, 100];
/** What a word counts beside one in the text. */
const FIELDS = { heading: 1.5, title: 0.7 };
/** What each kind of evidence counts beside a passage's BM25. */
const GAINS = { neighbours: 0.8, sentence: 0.8, opening: 1.2, phrase: 0.4, heading: 0.4, title: 0.4 };
const SENTENCE_WORDS = 20;
/** BM25 favours short texts, but a few words seldom answer anything. */
const [FULL_WORDS, EMPTY_WEIGHT] = [60, 0.7];

export interface SectionMatch {
  section: number;
  /** Where its best passage lies in the Markdown. The last one has no end. */
  start: number;
  end: number | undefined;
  score: number;
  hasQuoted: boolean;
  /** The plan's names whose last part its heading defines. */
  names: Plan['names'];
  /** What the best of the plan's names gains, of those that the passage defines in a list. */
  listed: number;
}

/** The hits of one passage, of its section's heading, and of its page's title and path. */
type Context = Record<'body' | 'heading' | 'top', Hits | undefined>;

function bm25({ terms }: Plan, { body, heading, top }: Context, words: number): number {
  const length = 1 - B + (B * words) / USUAL_WORDS;
  let score = 0;
  for (let term = 0; term < terms.length; term++) {
    let count = body ? body.counts[term] / length : 0;
    if (heading) count += FIELDS.heading * heading.counts[term];
    if (top) count += FIELDS.title * Math.min(1, top.counts[term]);
    score += (terms[term].weight * count) / (count + K1);
  }
  return score;
}

function nearness({ terms, neighbours }: Plan, { body, heading, top }: Context): number {
  let score = 0;
  for (let index = 0; index < neighbours.length; index++) {
    let count = body ? body.near[index] : 0;
    if (heading) count += FIELDS.heading * heading.near[index];
    if (top) count += FIELDS.title * top.near[index];
    const pair = neighbours[index];
    score += (Math.min(terms[pair[0]].weight, terms[pair[1]].weight) * count) / (count + 1);
  }
  return score;
}

/** How much of the query one sentence has, with the heading and the title. Half of it is worth a quarter. */
function densest({ terms, weight: whole }: Plan, { body, heading, top }: Context): number {
  const counts: number[] = [];
  let weight = 0;
  for (let term = 0; term < terms.length; term++) {
    counts.push(heading?.counts[term] || top?.counts[term] ? 1 : 0);
    weight += terms[term].weight * counts[term];
  }
  let most = weight;
  const places = body?.places ?? [];
  for (let from = 0, to = 0; to < places.length; to += 2) {
    if (counts[places[to + 1]]++ === 0) weight += terms[places[to + 1]].weight;
    for (; places[to] - places[from] >= SENTENCE_WORDS; from += 2) {
      if (--counts[places[from + 1]] === 0) weight -= terms[places[from + 1]].weight;
    }
    most = Math.max(most, weight);
  }
  return most && (most * most) / whole;
}

/** How much of the query the first words of a section have, which say what it is about. */
function opening({ terms, weight: whole }: Plan, { places }: Hits): number {
  const found = new Set<number>();
  for (let at = 0; places[at] <= SENTENCE_WORDS; at += 2) found.add(places[at + 1]);
  const weight = [...found].reduce((sum, term) => sum + terms[term].weight, 0);
  return found.size > 1 ? weight * (weight / whole) ** 2 : 0;
}

/** BM25 cannot tell a heading that is about the query from one that has its words among many. */
function fit({ terms }: Plan, hits: Hits | undefined): number {
  if (!hits) return 0;
  const weight = terms.reduce((sum, term, at) => sum + term.weight * Math.min(1, hits.counts[at]), 0);
  return (weight * hits.matched) / Math.max(1, hits.words);
}

function phrasesIn({ phrases }: Plan, { body, heading, top }: Context): Plan['phrases'] {
  return phrases.filter((_, index) => [body, heading, top].some((hits) => hits?.phrases.includes(index)));
}

function endOfField(tokens: Uint32Array, start: number, limit: number, field: number): number {
  let end = start;
  while (end < limit && (tokens[end] & FIELD_MASK) === field) end++;
  return end;
}

/** The page's sections that match, each by its best passage, and what the page gains by its title. */
export function rankSections(
  plan: Plan,
  finder: HitFinder,
  tokens: Uint32Array,
  passages: Uint32Array,
): { gain: number; sections: SectionMatch[] } {
  const firstToken = (at: number): number => (at < passages.length ? passages[at + Passage.token] : tokens.length);
  const topEnd = firstToken(Passage.size);
  const top = finder.find(tokens, 0, topEnd);
  const sections: SectionMatch[] = [];
  let heading: Hits | undefined;
  let best = 0;
  for (let at = Passage.size; at < passages.length; at += Passage.size) {
    const section = passages[at + Passage.section];
    const end = firstToken(at + Passage.size);
    const bodyStart = endOfField(tokens, firstToken(at), end, Field.heading);
    const startsPage = at === Passage.size;
    const startsSection = startsPage || passages[at - Passage.size + Passage.section] !== section;
    if (startsSection) heading = finder.find(tokens, firstToken(at), bodyStart);
    const body = finder.find(tokens, bodyStart, end);
    if (!body && !(startsSection && heading) && !(startsPage && top)) continue;

    const context = { body, heading, top };
    const words = passages[at + Passage.words];
    const phrases = phrasesIn(plan, startsPage ? context : { ...context, top: undefined });
    let score = bm25(plan, context, words) + GAINS.neighbours * nearness(plan, context);
    score += GAINS.sentence * densest(plan, context) + GAINS.heading * fit(plan, heading);
    for (const { terms } of phrases) for (const term of terms) score += GAINS.phrase * plan.terms[term].weight;
    const links = weightOfLinks(passages[at + Passage.linked], words);
    score *= links * (EMPTY_WEIGHT + (1 - EMPTY_WEIGHT) * Math.min(1, words / FULL_WORDS));
    best = Math.max(best, score);
    if (startsSection && body) score += links * GAINS.opening * opening(plan, body);

    const hasQuoted = phrases.some(({ isQuoted }) => isQuoted);
    const names = plan.names.filter(({ term }) => heading?.counts[term]);
    const isListed = ({ name, term }: Plan['names'][number]): boolean => !name.includes('.') && !!body?.counts[term];
    const listed = Math.max(0, ...plan.names.filter(isListed).map(({ gain }) => gain));
    if (score === 0 && names.length === 0) continue;
    const last = sections.at(-1);
    if (last?.section === section) {
      // A definition is shown from its start.
      if (names.length > 0 && !hasQuoted) continue;
      if ((Number(last.hasQuoted) - Number(hasQuoted) || last.listed - listed || last.score - score) >= 0) continue;
      sections.pop();
    }
    const [start, next] = [passages[at + Passage.offset], passages.at(at + Passage.size + Passage.offset)];
    sections.push({ section, start, end: next, score, hasQuoted, names, listed });
  }
  // An opening only tells a page's sections apart. Between pages it would favour those with the most sections.
  const raised = sections.reduce((most, { score }) => Math.max(most, score), best);
  for (const match of sections) match.score *= best / raised || 0;
  const title = finder.find(tokens, 0, endOfField(tokens, 0, topEnd, Field.title));
  return { gain: GAINS.title * fit(plan, title), sections };
}
