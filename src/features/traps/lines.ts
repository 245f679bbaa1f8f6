import { crc32 } from 'node:zlib';
import type { Noise } from '../../html/signature/Noise.js';
import { HAS_FIGURE, STARTS_LINE, type Statements } from './slots.js';

/** A paragraph, a row or a link, without its noise. */
export interface Line {
  /** Its lowest bit says that the line has a figure. Thirty-one bits stay small integers, which need no memory of their own. */
  hash: number;
  keys: number[];
}

/** The same line has another hash under each prefix. */
export function linesOf({ keys, hashes, marks }: Statements, noise: Noise, prefix: string): Line[] {
  const [salt, lines]: [number, Line[]] = [crc32(prefix), []];
  let [hash, figure, own]: [number, number, number[]] = [salt, 0, []];
  for (let at = 0; at <= keys.length; at++) {
    if (own.length > 0 && (at === keys.length || marks[at] & STARTS_LINE)) {
      lines.push({ hash: ((hash >> 2) << 1) | figure, keys: own });
      [hash, figure, own] = [salt, 0, []];
    }
    if (!hashes[at] || noise.has(keys[at])) continue;
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + hashes[at];
    own.push(keys[at]);
    if (marks[at] & HAS_FIGURE) figure = 1;
  }
  return lines;
}
