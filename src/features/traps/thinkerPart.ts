import { NUMBERS_PER_LINK, urlAt } from '../../model/url/PackedLinks.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { familyOf } from './family.js';
import { YIELD } from './slots.js';
import { yieldOf } from './yieldOf.js';

/** A larger page is taken to bring something new. */
const MOST_JUDGED_BYTES = 2 << 20;

export default {
  inspect({ task: { url, depth }, document }, parseResult): void {
    const family = familyOf(url, depth);
    if (!family || document.utf8.length > MOST_JUDGED_BYTES) return;
    const { links } = parseResult;
    const urls = Array.from({ length: links.numbers.length / NUMBERS_PER_LINK }, (_, index) => urlAt(links, index));
    YIELD.put(parseResult, yieldOf(document.utf8.toString('latin1'), url, family, urls));
  },
} satisfies ThinkerPart;
