import { Counts, PAGE_SHIFT } from '../format.js';
import { LISTED_AUTHORITY } from '../text/names.js';
import type { Plan, Term } from './plan.js';
import type { Measures } from './Tables.js';

const [K1, B] = [2, 0.75];
/** A term with less than this share of the rarest one's weight hardly changes the order, so a long list of it is left unread. */
const LEAST_SHARE = 0.2;
const SHORT_LIST = 10_000;
const { body: IN_BODY, heading: IN_HEADING, title: IN_TITLE } = Counts;
/** A word in a heading or a title counts as three in the text. The counts are in halves, and not yet shifted. */
const [PER_HEADING, PER_TITLE] = [IN_HEADING, IN_TITLE].map((mask) => 3 / 2 / (mask & -mask));

function eachSegment({ segments }: Plan, term: Term, work: (postings: Uint32Array, firstPage: number) => void): void {
  for (const [index, entry] of term.entries.entries()) if (entry) work(entry.postings(), segments[index].firstPage);
}

function addScores(scores: Float32Array, lengths: Float32Array, postings: Uint32Array, weight: number): void {
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at];
    const page = posting >>> PAGE_SHIFT;
    const length = 1 - B + B * lengths[page];
    const inText = (posting & IN_BODY) * 0.5 + (posting & IN_HEADING) * PER_HEADING;
    const count = inText + (posting & IN_TITLE) * PER_TITLE * length;
    scores[page] += (weight * count) / (count + K1 * length);
  }
}

/** Each page's BM25F over its title with its path, its headings and its text. */
export function scorePages(plan: Plan, { lengths }: Measures): Float32Array {
  const scores = new Float32Array(lengths.length);
  const found = plan.terms.filter(({ pages, weight }) => pages > 0 && weight > 0);
  const least = LEAST_SHARE * Math.max(...found.map(({ weight }) => weight));
  for (const term of found.filter(({ pages, weight }) => weight >= least || pages < SHORT_LIST)) {
    eachSegment(plan, term, (postings, firstPage) =>
      addScores(scores.subarray(firstPage), lengths.subarray(firstPage), postings, term.weight),
    );
  }
  return scores;
}

/** How much each page promises: its score, and more if it defines a name of the query or has all its quoted words. */
function prospectsOf(plan: Plan, scores: Float32Array, { weights }: Measures): Float32Array {
  const promised = scores.slice();
  const raise = (terms: Set<number>, gain: number, shareInText = 1): void => {
    const counts = new Uint8Array(scores.length);
    for (const term of terms) {
      eachSegment(plan, plan.terms[term], (postings, firstPage) => {
        for (let at = 0; at < postings.length; at++) {
          const page = firstPage + (postings[at] >>> PAGE_SHIFT);
          if (++counts[page] === terms.size) promised[page] += postings[at] & IN_HEADING ? gain : gain * shareInText;
        }
      });
    }
  };
  for (const { term, gain } of plan.names) raise(new Set([term]), gain * plan.weight, LISTED_AUTHORITY);
  for (const { terms, isQuoted } of plan.phrases) if (isQuoted) raise(new Set(terms), 2 * plan.weight);
  for (let page = 0; page < promised.length; page++) promised[page] *= weights[page];
  return promised;
}

/** At most `count` pages, the most promising first. */
export function likelyPages(plan: Plan, scores: Float32Array, measures: Measures, count: number): number[] {
  const promised = prospectsOf(plan, scores, measures);
  const best: number[] = [];
  const prune = (): void => {
    best.sort((a, b) => promised[b] - promised[a] || measures.places[a] - measures.places[b]).splice(count);
  };
  for (let page = 0, least = Number.MIN_VALUE; page < promised.length; page++) {
    if (promised[page] < least || best.push(page) < 2 * count) continue;
    prune();
    least = promised[best[count - 1]];
  }
  prune();
  return best;
}
