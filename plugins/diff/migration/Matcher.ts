import { LABELS, type Label, type Profile } from './Profile.js';
import { similarity } from './sketch.js';

/** A label or a run that more pages have leads to none of them, which keeps the work for each page bounded. */
const MOST_HOLDERS = 8;
/** So many hashes of a sketch are looked up. Texts that are 40% the same nearly always share one. */
const SOUGHT_RUNS = 12;
const WEIGHTS: Record<Label, number> = { path: 1, text: 1, title: 0.4, heading: 0.35, slug: 0.3 };
/** So a title that each site has once is enough, and a heading or a slug needs a little more. */
export const LEAST_SCORE = 0.4;

export interface Match {
  old: Profile;
  now: Profile;
  score: number;
}

function add<Key>(holders: Map<Key, Profile[]>, key: Key, profile: Profile): void {
  const known = holders.get(key);
  if (!known) holders.set(key, [profile]);
  else if (known.length <= MOST_HOLDERS) known.push(profile);
}

function byLabel(profiles: Iterable<Profile>): Record<Label, Map<string, Profile[]>> {
  const holders = Object.fromEntries(LABELS.map((label) => [label, new Map()]));
  for (const profile of profiles) {
    for (const label of LABELS) if (profile.labels[label]) add(holders[label], profile.labels[label], profile);
  }
  return holders as Record<Label, Map<string, Profile[]>>;
}

const wordsOf = ({ labels }: Profile): string[] => labels.path.split(/[^\p{L}\p{N}]+/u);

/** Finds the new pages that are like an old one, without comparing it with them all. */
export class Matcher {
  readonly #old: Record<Label, Map<string, Profile[]>>;
  readonly #new: Record<Label, Map<string, Profile[]>>;
  readonly #byRun = new Map<number, Profile[]>();
  readonly #hasContent: boolean;

  constructor(old: Profile[], now: Profile[]) {
    [this.#old, this.#new] = [byLabel(old), byLabel(now)];
    this.#hasContent = now.some(({ labels }) => labels.text);
    for (const profile of now)
      for (const run of profile.sketch.subarray(0, SOUGHT_RUNS)) add(this.#byRun, run, profile);
  }

  /** The share of the text that is the same, and more for each label. A label that several pages have counts little. */
  score(old: Profile, now: Profile): number {
    let score = similarity(old.sketch, now.sketch);
    for (const label of LABELS) {
      const value = old.labels[label];
      if (value === '' || value !== now.labels[label]) continue;
      const isUnique = this.#old[label].get(value)?.length === 1 && this.#new[label].get(value)?.length === 1;
      if (!this.#hasContent) score += isUnique ? WEIGHTS[label] + LEAST_SCORE : 0;
      else score += WEIGHTS[label] * (isUnique || label === 'text' ? 1 : 0.25);
    }
    return old.page.isContent === now.page.isContent ? score : score / 2;
  }

  matchesOf(old: Profile): Match[] {
    const lists = [
      ...LABELS.map((label) => this.#new[label].get(old.labels[label])),
      ...Array.from(old.sketch.subarray(0, SOUGHT_RUNS), (run) => this.#byRun.get(run)),
    ];
    const candidates = new Set<Profile>();
    for (const list of lists) if (list && list.length <= MOST_HOLDERS) for (const now of list) candidates.add(now);
    const matches = Array.from(candidates, (now) => ({ old, now, score: this.score(old, now) })).filter(
      ({ score }) => score >= LEAST_SCORE,
    );
    // Between pages that are alike, as in two versions of a manual, the words of the path decide.
    const own = new Set(matches.length > 1 ? wordsOf(old) : []);
    for (const match of matches.length > 1 ? matches : []) {
      const words = wordsOf(match.now);
      match.score += (0.3 * words.filter((word) => own.has(word)).length) / Math.max(own.size, words.length);
    }
    return matches;
  }
}
