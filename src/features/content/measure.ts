import { Trait } from '../../html/signature/codes.js';
import type { StoredPieces } from '../../html/signature/StoredPieces.js';

/** A run of text with so many letters is a sentence. */
export const SENTENCE_LETTERS = 50;
/** An image weighs as much as a line of text. */
export const IMAGE_LETTERS = 40;

/** How much of each sort some pieces of a page hold, in letters. Its title and `h1` do not count. */
export interface Amounts {
  /** Text outside links and controls, and images. `prose` is the part of it that is sentences. */
  plain: number;
  prose: number;
  links: number;
  controls: number;
  values: number;
}

export function measure(pieces: StoredPieces, counts: (hash: number, index: number) => boolean): Amounts {
  const amounts: Amounts = { plain: 0, prose: 0, links: 0, controls: 0, values: 0 };
  for (let index = 0; index < pieces.count; index++) {
    if (pieces.is(index, Trait.IS_NAME | Trait.IS_PLACEHOLDER) || !counts(pieces.hashes[index], index)) continue;
    const letters = pieces.is(index, Trait.IMAGE) ? IMAGE_LETTERS : pieces.lettersOf(index);
    if (pieces.is(index, Trait.FIELD)) amounts.values += letters;
    else if (pieces.is(index, Trait.IN_CONTROL)) amounts.controls += letters;
    else if (pieces.is(index, Trait.IN_LINK)) amounts.links += letters;
    else {
      amounts.plain += letters;
      if (letters >= SENTENCE_LETTERS && pieces.is(index, Trait.TEXT)) amounts.prose += letters;
    }
  }
  return amounts;
}
