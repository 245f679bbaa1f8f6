import { Slot } from '../../model/featureData.js';

/** What a page that could be part of a trap has to say, as checksums of its paragraphs, rows and links. */
export interface PageChecksums {
  blocks: number[];
  /** The blocks that repeat a number of the page's address. */
  reflected: number[];
  checksum: number;
}

/** With a page that has just been read. */
export const PAGE_CHECKSUMS = new Slot<PageChecksums>('traps');
/** With a stored page: a checksum of its text, in any order. */
export const TEXT_CHECKSUM = new Slot<number>('traps');
/** With a run: how many lists of variants are held back. */
export const WAITING_LISTS = new Slot<number>('traps');
