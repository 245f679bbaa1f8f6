// A text's phrases of three words are hashed into bins, and each bin keeps a byte of its least hash (MinHash with one
// permutation). Two sketches agree in about the share of bins that the texts have of their phrases.

export const BINS = 256;
export const EMPTY = 0;

const SEPARATOR = 0;
const LETTER = 1;
/** Chinese and Japanese put no space between words, and word processors count each character as one. */
const IDEOGRAPH = 2;
/** Further scripts without spaces, whose words have about this many characters. */
const UNSPACED = 3;
const UNSPACED_WORD_LENGTH = 5;
const PUNCTUATION = 4;
const UNKNOWN = 5;

const classes = new Uint8Array(0x10000).fill(UNKNOWN);

function classify(code: number): number {
  const character = String.fromCharCode(code);
  if (/\s|[\u2014\u3001\u3002]/.test(character)) return SEPARATOR;
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(character)) return IDEOGRAPH;
  if (/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(character)) return UNSPACED;
  return /[\p{L}\p{N}\p{M}]/u.test(character) ? LETTER : PUNCTUATION;
}

/** The finaliser of MurmurHash3. */
export function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

const NONE = 1 << 24;

/** Fills `least` with each bin's least hash, and returns the number of words. `units` end with a space. */
function hashPhrases(units: Uint16Array, least: Int32Array): number {
  let words = 0;
  let word = 0;
  let length = 0;
  let last = 0;
  let lastButOne = 0;
  for (let at = 0; at < units.length; at++) {
    let code = units[at];
    let kind = classes[code];
    for (; kind === LETTER; kind = classes[code]) {
      word = (Math.imul(word ^ code, 0x01000193) + 1) | 0;
      length++;
      code = units[++at];
    }
    if (kind === UNKNOWN) {
      classes[code] = classify(code);
      at--;
      continue;
    }
    if (kind === PUNCTUATION) continue;
    if (kind !== SEPARATOR) {
      word = (Math.imul(word ^ code, 0x01000193) + 1) | 0;
      if (++length < UNSPACED_WORD_LENGTH && kind === UNSPACED) continue;
    }
    if (length === 0) continue;
    const phrase = mixed(word ^ Math.imul(last, 0x9e3779b1) ^ Math.imul(lastButOne, 0x27d4eb2f));
    const bin = phrase & (BINS - 1);
    least[bin] = Math.min(least[bin], phrase >>> 8);
    words++;
    lastButOne = last;
    last = word;
    word = length = 0;
  }
  return words;
}

/** Counts the words of a text and sketches it, in one pass. Punctuation does not count. */
export function sketchOf(text: string): { words: number; sketch: Buffer } {
  // A typed array is read about twice as fast as a string.
  const bytes = Buffer.allocUnsafe(2 * text.length + 2);
  bytes.write(' ', bytes.write(text, 'utf16le'), 'utf16le');
  const least = new Int32Array(BINS).fill(NONE);
  const words = hashPhrases(new Uint16Array(bytes.buffer, bytes.byteOffset, text.length + 1), least);
  const sketch = Buffer.alloc(BINS, EMPTY);
  for (let bin = 0; bin < BINS; bin++) if (least[bin] !== NONE) sketch[bin] = 1 + (least[bin] % 255);
  return { words, sketch };
}

/** The share of their phrases that two of the texts in `sketches` have in common, from 0 to 1. */
export function similarityOf(sketches: Uint8Array, a: number, b: number): number {
  let same = 0;
  let used = 0;
  for (let bin = 0; bin < BINS; bin++) {
    const first = sketches[a * BINS + bin];
    const second = sketches[b * BINS + bin];
    if ((first | second) === EMPTY) continue;
    used++;
    if (first === second) same++;
  }
  return (2 * same) / (same + used);
}
