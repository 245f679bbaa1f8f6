import { NUMBERS_PER_LINK, urlAt } from '../../model/url/PackedLinks.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { pageChecksumsOf } from './pageChecksums.js';
import { PAGE_CHECKSUMS } from './slots.js';
import { urlPatternOf } from './urlPattern.js';

/** A larger page is taken to bring something new. */
const MOST_JUDGED_BYTES = 2 << 20;

export default {
  inspect({ task: { url, depth }, document }, parseResult): void {
    const pattern = urlPatternOf(url, depth);
    if (!pattern || document.utf8.length > MOST_JUDGED_BYTES) return;
    const { links } = parseResult;
    const urls = Array.from({ length: links.numbers.length / NUMBERS_PER_LINK }, (_, index) => urlAt(links, index));
    PAGE_CHECKSUMS.put(parseResult, pageChecksumsOf(document.utf8.toString('latin1'), url, pattern, urls));
  },
} satisfies ThinkerPart;
