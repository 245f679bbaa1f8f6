import { Slot } from '../../model/featureData.js';

/** Checksums of the paragraphs, rows and links of a page that could be part of a trap. */
export interface PageChecksums {
  blocks: number[];
  /** The blocks that repeat a number of the page's URL. */
  reflected: number[];
  checksum: number;
}

/** In a parse result. */
export const PAGE_CHECKSUMS = new Slot<PageChecksums>('traps');
/** In a stored copy: a checksum of the page's text, whatever the order of its blocks. */
export const TEXT_CHECKSUM = new Slot<number>('traps');
