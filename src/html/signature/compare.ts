// Measures a page's new answer against its earlier one.

import type { StoredCopy } from '../../model/rows.js';
import { type Blocks, cutoffOf, totalLength } from './blocks.js';
import type { Frame } from './Frame.js';

export interface Comparison {
  /** It has a title or heading of its own that it had before. */
  keepsName: boolean;
  /** Most of the earlier content is still there. */
  keepsContent: boolean;
  /** It shows hardly anything but what it, or another page of the site, showed before. */
  isTrimmed: boolean;
  /** The content is shorter than it was; less than half as long. */
  isShorter: boolean;
  isHalved: boolean;
  /** What is new in it is no longer than a notice. */
  isShort: boolean;
  /** The content is gone, and something short stands in its place; a mere line. */
  isEmptied: boolean;
  isOneLine: boolean;
  lostFrame: boolean;
  /** Nearly all of its frame is still there, and it has no new title or heading. */
  keepsSurroundings: boolean;
  /** It still has a line of text that no other page had. */
  keepsOwnText: boolean;
  /** More than a few words are gone, little is left of them, and it has not merely swapped items with other pages. */
  isReplaced: boolean;
  /** The blocks of its own that it no longer has, and those that it has gained besides its names. The shortest first. */
  lost: number[];
  added: number[];
}

// These count bytes of letters and digits.
export const MOST_NOTICE_LENGTH = 600;
const MOST_LINE_LENGTH = 200;
const LEAST_LINE_LENGTH = 60;
export const LEAST_CONTENT_LENGTH = 150;
const LEAST_FRAME_LENGTH = 4;

// These count bytes of markup.
const LEAST_LOST_BYTES = 400;
export const MOST_BARE_BYTES = 16 << 10;

/** `frame` is the site's, as it was before. */
export function compareBlocks(before: Blocks, after: Blocks, frame: Frame): Comparison {
  const cutoff = Math.max(cutoffOf(before), cutoffOf(after));
  const [old, now] = [before, after].map(({ all }) => [...all].filter((block) => block >= cutoff));
  const [was, is] = [new Set(old), new Set(now)];
  const own = old.filter((block) => !frame.has(block));
  const added = now.filter((block) => !was.has(block) && !frame.has(block));
  const fresh = added.filter((block) => !frame.knows(block));
  const keptBlocks = own.filter((block) => is.has(block) && !before.names.includes(block));
  const lostBlocks = own.filter((block) => !is.has(block));
  const [kept, lost, gained, news] = [
    totalLength(keptBlocks),
    totalLength(lostBlocks),
    totalLength(added),
    totalLength(fresh),
  ];
  const familiar = kept + gained - news;
  const oldFrame = old.filter((block) => frame.has(block) && !before.names.includes(block));
  const [frameLength, keptFrame] = [totalLength(oldFrame), totalLength(oldFrame.filter((block) => is.has(block)))];
  const lostText = totalLength(lostBlocks.filter((block) => !before.names.includes(block)));
  const isShort = news <= MOST_NOTICE_LENGTH;
  return {
    keepsName: before.names.some((name) => !frame.has(name) && after.names.includes(name)),
    keepsContent: kept > 0 && kept >= lost,
    isTrimmed: familiar > 0 && news <= familiar / 4,
    isShorter: gained < lost,
    isHalved: lost >= LEAST_CONTENT_LENGTH && kept + gained < (kept + lost) / 2,
    isShort,
    isEmptied: isShort && lost >= LEAST_CONTENT_LENGTH && gained <= lost / 2 && kept <= lost / 3,
    isOneLine: gained <= Math.min(MOST_LINE_LENGTH, lost / 8),
    lostFrame: frameLength >= LEAST_FRAME_LENGTH && keptFrame < frameLength / 2,
    keepsSurroundings: keptFrame >= frameLength * 0.75 && after.names.every((name) => before.names.includes(name)),
    keepsOwnText: totalLength(keptBlocks.filter((block) => !frame.isOnSeveral(block))) >= LEAST_LINE_LENGTH,
    isReplaced: lostText >= LEAST_LINE_LENGTH && kept <= lost / 3 && (news > gained / 2 || gained <= lost / 2),
    lost: lostBlocks,
    added: added.filter((block) => !after.names.includes(block)),
  };
}

/** Whether the test holds for more than half of the text of these blocks. */
export function isMostly(blocks: number[], test: (block: number) => boolean): boolean {
  return totalLength(blocks.filter(test)) > totalLength(blocks) / 2;
}

/** For answers without blocks: those of a crawl that keeps no content, and anything but HTML. */
export function compareSizes(old: StoredCopy, copy: StoredCopy): Comparison {
  const [before, size] = [old.size ?? 0, copy.size ?? Number.POSITIVE_INFINITY];
  const [linksBefore, links] = [old.signature?.links ?? 0, copy.signature?.links ?? 0];
  const keepsName = old.signature?.outline !== undefined && old.signature.outline === copy.signature?.outline;
  const isHalved = size < before / 4 && before - size >= LEAST_LOST_BYTES;
  const isShort = size <= MOST_BARE_BYTES;
  return {
    keepsName,
    keepsContent: old.signature
      ? keepsName && size >= before && links >= linksBefore
      : Math.abs(size - before) < size / 50,
    isTrimmed: false,
    isShorter: size < before,
    isHalved,
    isShort,
    isEmptied: isHalved && isShort,
    isOneLine: false,
    keepsSurroundings: false,
    keepsOwnText: false,
    isReplaced: false,
    lost: [],
    added: [],
    lostFrame: size < before && linksBefore > 2 && links <= 1,
  };
}
