import type { Config } from './settings.js';
import { BINS, EMPTY, mixed, similarityOf } from './sketch.js';

const BANDS = 32;
const BINS_PER_BAND = BINS / BANDS;
/** Texts that are 90% alike share a key of this many bins in one band of three. */
const BINS_PER_KEY = 5;
/** A template can give thousands of pages one key, so each meets only this many of them. */
const MOST_COMPARED = 3;

export const NO_PARTNER = -1;

/** 0 for a band whose bins are all empty. */
function keyOf(sketches: Uint8Array, text: number, band: number): number {
  const start = text * BINS + band * BINS_PER_BAND;
  let key = 0;
  for (let bin = 0, taken = 0; bin < BINS_PER_BAND && taken < BINS_PER_KEY; bin++) {
    if (sketches[start + bin] === EMPTY) continue;
    key = mixed(key ^ ((bin << 8) | sketches[start + bin]));
    taken++;
  }
  return key;
}

/**
 * Gives each text the number of one that is like it, or NO_PARTNER. Only texts that agree in a band of their sketches
 * are compared (locality-sensitive hashing), so the time grows with their number and not with that of their pairs.
 */
export function nearDuplicates(sketches: Uint8Array, { similarity }: Pick<Config, 'similarity'>): Int32Array {
  const count = sketches.length / BINS;
  const partners = new Int32Array(count).fill(NO_PARTNER);
  const earlier = new Int32Array(count);
  const keys = new Int32Array(count);
  // A hash table of the last text with each key, at most half full.
  const latest = new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 1)));
  const mask = latest.length - 1;
  for (let band = 0; band < BANDS; band++) {
    latest.fill(NO_PARTNER);
    for (let text = 0; text < count; text++) {
      const key = keyOf(sketches, text, band);
      if (key === 0) continue;
      let slot = key & mask;
      while (latest[slot] !== NO_PARTNER && keys[latest[slot]] !== key) slot = (slot + 1) & mask;
      keys[text] = key;
      earlier[text] = latest[slot];
      latest[slot] = text;
      for (let other = earlier[text], met = 0; other !== NO_PARTNER && met < MOST_COMPARED; other = earlier[other]) {
        met++;
        if (partners[text] !== NO_PARTNER && partners[other] !== NO_PARTNER) continue;
        if (100 * similarityOf(sketches, text, other) < similarity.min) continue;
        if (partners[text] === NO_PARTNER) partners[text] = other;
        if (partners[other] === NO_PARTNER) partners[other] = text;
      }
    }
  }
  return partners;
}
