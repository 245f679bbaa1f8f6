import { Trait } from '../../html/signature/codes.js';
import { isSharedByMost } from '../../html/signature/Frame.js';
import type { Page } from './Pages.js';

/** A label such as "Posted by" stands on so many pages. */
const LEAST_PAGES_OF_LABEL = 3;

function fieldsOf({ pieces }: Page): number {
  return pieces.where(Trait.FIELD).length;
}

/** What is usual on a site, by a sample of its pages. */
export class SiteNorms {
  readonly #pagesByPiece = new Map<number, number>();
  readonly #size: number;
  readonly #fields: number;
  /** Where nearly all pages say `noindex`, as on a staging site, or most have a login box, that tells nothing. */
  readonly isIndexed: boolean;
  readonly hasLoginBox: boolean;

  constructor(sample: Page[]) {
    for (const { hashes } of sample) for (const hash of hashes) this.#pagesByPiece.set(hash, this.#pagesWith(hash) + 1);
    this.#size = sample.length;
    this.#fields = sample.map(fieldsOf).sort((a, b) => a - b)[(sample.length - 1) >> 1] ?? 0;
    this.isIndexed = sample.filter(({ signature }) => !signature.noindex).length > sample.length / 10;
    this.hasLoginBox =
      sample.filter(({ signature }) => signature.shows === 'login').length > Math.max(2, sample.length / 2);
  }

  readonly isFrame = (hash: number): boolean => isSharedByMost(this.#pagesWith(hash), this.#size);

  isLabel(hash: number): boolean {
    return this.#pagesWith(hash) >= LEAST_PAGES_OF_LABEL;
  }

  /** Whether the page has more fields than the search box or the comment form that most have. */
  hasOwnForm(page: Page): boolean {
    return fieldsOf(page) > this.#fields;
  }

  #pagesWith(hash: number): number {
    return this.#pagesByPiece.get(hash) ?? 0;
  }
}
