// Judges the pages of one path together: a list with its filters and orders, or a calendar with its empty days.

import { Trait } from '../../html/signature/codes.js';
import type { Noise } from '../../html/signature/Noise.js';
import { partsOf, type UrlParts } from '../../model/url/parts.js';
import { SENTENCE_LETTERS } from './measure.js';
import type { Page } from './Pages.js';
import { DOUBT } from './slots.js';

const MOST_COMPARED = 50;
/** So many empty pages of a trap show what such a page is like. */
const LEAST_EMPTY_PAGES = 5;
const MOST_FIGURE_LINES = 2;

/** What the pages of one group share: their path, without its numbers. */
export function groupOf(url: string): string {
  return partsOf(url).path.replace(/\d+/g, '#');
}

/** The pieces that a reader sees. */
function shownOf({ pieces }: Page): number[] {
  return [...pieces.keys.keys()].filter((index) => !pieces.is(index, Trait.LINK | Trait.DATA | Trait.CODE));
}

type KeptPage = Pick<Page, 'signature' | 'hashes'> & { parts: UrlParts };

/** Finds the pages that only filter, sort or restyle another. Give it the pages of a group, the shortest URL first. */
export class Variants {
  readonly #kept: KeptPage[] = [];
  readonly #shown = new Set<number>();

  constructor(private readonly noise: Noise) {}

  isOne(page: Page): boolean {
    const { path, parameters } = partsOf(page.row.url);
    const pairs = new Set(parameters.map((pair) => pair.join('=')));
    const isRefined = ({ signature, parts }: KeptPage): boolean =>
      signature.outline === page.signature.outline &&
      parts.path === path &&
      parts.parameters.length < pairs.size &&
      parts.parameters.every((pair) => pairs.has(pair.join('=')));
    return !page.signature.shell && this.#kept.some(isRefined) && this.#addsNothing(page);
  }

  keep(page: Page): void {
    const { row, signature, hashes } = page;
    if (this.#kept.length < MOST_COMPARED) this.#kept.push({ signature, hashes, parts: partsOf(row.url) });
    for (const hash of hashes) this.#shown.add(hash);
  }

  /** A list may take its items from several pages, and count them. Any other page must stand whole on one. */
  #addsNothing(page: Page): boolean {
    const { pieces, row } = page;
    const shown = shownOf(page).filter((index) => !this.noise.has(pieces.keys[index]));
    if (this.#kept.some(({ hashes }) => shown.every((index) => hashes.has(pieces.hashes[index])))) return true;
    const news = shown.filter((index) => !this.#shown.has(pieces.hashes[index]));
    const isCount = (index: number): boolean =>
      pieces.is(index, Trait.HAS_DIGIT) && pieces.lettersOf(index) < SENTENCE_LETTERS;
    const linksToSeen = pieces.where(Trait.IN_LINK).length >= shown.length / 3;
    return (
      DOUBT.in(row.notes.copy)?.mayList === true &&
      linksToSeen &&
      news.length <= MOST_FIGURE_LINES &&
      news.every((index) => isCount(index) && !pieces.is(index, Trait.IN_LINK))
    );
  }
}

/** What the pages of a trap are like once they bring nothing: the pieces that most have, and those that differ on each. */
export class EmptyPage {
  readonly #usual = new Set<number>();
  /** By key, the hashes that the sample has there. */
  readonly #varying = new Map<number, Set<number>>();

  constructor(
    sample: Page[],
    private readonly noise: Noise,
  ) {
    if (sample.length < LEAST_EMPTY_PAGES) return;
    const byKey = new Map<number, number[]>();
    for (const page of sample) {
      const { keys, hashes } = page.pieces;
      for (const index of shownOf(page)) byKey.set(keys[index], [...(byKey.get(keys[index]) ?? []), hashes[index]]);
    }
    for (const [key, hashes] of byKey) {
      const different = new Set(hashes).size;
      if (different === 1 && hashes.length >= (sample.length * 2) / 3) this.#usual.add(hashes[0]);
      else if (hashes.length > 1 && different >= hashes.length * 0.8) this.#varying.set(key, new Set(hashes));
    }
  }

  /** What the sample shares with a page that was new is a copy of content, and no echo of an address. */
  discount({ pieces: { keys, hashes } }: Page): void {
    for (const [index, key] of keys.entries())
      if (this.#varying.get(key)?.has(hashes[index])) this.#varying.delete(key);
  }

  /** For a page that came before the trap was known. */
  fits(page: Page): boolean {
    const { keys, hashes } = page.pieces;
    const isEmpty = (index: number): boolean =>
      this.#usual.has(hashes[index]) || this.#varying.has(keys[index]) || this.noise.has(keys[index]);
    return this.#usual.size > 0 && shownOf(page).every(isEmpty);
  }
}
