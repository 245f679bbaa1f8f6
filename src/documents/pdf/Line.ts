/** A stretch of text, which may be a link. */
export interface Run {
  text: string;
  url?: string;
}

/** In points, from the top left of the page. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** One printed line, or a whole table. */
export interface Line extends Box {
  /** Counts from 1. */
  page: number;
  text: string;
  runs: Run[];
  font: string;
  size: number;
  isBold: boolean;
  /** False for turned text, such as the label of an axis. */
  isUpright: boolean;
  /** The share of its characters that are in a fixed-width font. */
  fixedShare: number;
  /** The width of one such character, or 0. */
  pitch: number;
  /** The text with as many spaces as the page shows. */
  spaced: string;
  /** It has a gap as between the cells of a table. */
  isSpread: boolean;
  /** The library takes it for a heading. */
  isMarked: boolean;
  /** A table's rows. */
  rows?: string[][];
}

export interface PdfPage {
  height: number;
  /** In the order of reading. */
  lines: Line[];
}

/** How most of the document's text is set. */
export interface BodyStyle {
  font: string;
  size: number;
  /** From one line of a paragraph to the next, in sizes. */
  leading: number;
  isBold: boolean;
  isFixed: boolean;
}

/** The dots between an entry of a table of contents and its page. */
export const LEADER = /(?:[.·…] ?){5}|\. \. ?\d+$/;

export const isFixed = ({ fixedShare }: Pick<Line, 'fixedShare'>): boolean => fixedShare >= 0.7;

export const isSameSize = (a: { size: number }, b: { size: number }): boolean =>
  Math.abs(a.size - b.size) <= 0.07 * Math.max(a.size, b.size);

/** How far `next` stands below `line`, in sizes. Undefined on another page, or back up in another column. */
export function stepBetween(line: Line, next: Line): number | undefined {
  const step = (next.bottom - line.bottom) / Math.max(line.size, next.size);
  return next.page === line.page && step > -0.5 ? step : undefined;
}

/** The key for which the weights add up to most. */
export function commonest<Key>(weighted: Iterable<[Key, number]>): Key | undefined {
  const sums = new Map<Key, number>();
  for (const [key, weight] of weighted) sums.set(key, (sums.get(key) ?? 0) + weight);
  let best: [Key, number] | undefined;
  for (const entry of sums) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}
