// A page's sketch is the least hashes of its runs of words. Two sketches tell how much of their texts is the same.
const RUN_WORDS = 4;
const SKETCH_SIZE = 40;
const SAMPLE_PAGES = 400;
/** A run that stands on so many pages of the sample belongs to a template, and tells no page from another. */
const LEAST_COMMON = 3;

const LINK_TARGET = /\]\([^\s()]*\)?/g;

export type Sketch = Int32Array;

/** Chinese, Japanese and Thai have no spaces, so there each character is a word. */
const isUnspaced = (code: number): boolean => (code >= 0x2e80 && code < 0xa000) || (code >= 0xe00 && code < 0xe80);

/** Calls `take` with a hash of each run. It leaves out case, signs and the targets of links. */
function eachRun(markdown: string, take: (hash: number) => void): void {
  const text = `${markdown.replace(LINK_TARGET, ' ').toLowerCase()} `;
  let [word, run] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isLetter = code < 0xc0 ? (code >= 97 && code <= 122) || (code >= 48 && code <= 57) : code >> 8 !== 0x20;
    if (isLetter) word = Math.imul(word ^ code, 0x01000193) | 1;
    if (word === 0 || (isLetter && !isUnspaced(code))) continue;
    // Each step shifts the oldest word out.
    run = (run << (32 / RUN_WORDS)) ^ mixed(word);
    word = 0;
    take(mixed(run) >> 1);
  }
}

function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** The runs that a site's templates repeat. */
export function commonRuns<Page>(pages: Page[], textOf: (page: Page) => string): number[] {
  const counts = new Map<number, number>();
  const step = Math.ceil(pages.length / SAMPLE_PAGES);
  for (let at = 0; at < pages.length; at += step) {
    const own = new Set<number>();
    eachRun(textOf(pages[at]).slice(0, 20_000), (hash) => own.add(hash));
    for (const hash of own) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= LEAST_COMMON).map(([hash]) => hash);
}

/** In ascending order. */
export function sketchOf(markdown: string, common: Set<number>): Sketch {
  const least = new Int32Array(SKETCH_SIZE);
  let size = 0;
  eachRun(markdown, (hash) => {
    if ((size === SKETCH_SIZE && hash >= least[size - 1]) || common.has(hash)) return;
    let at = size;
    while (at > 0 && least[at - 1] > hash) at--;
    if (at > 0 && least[at - 1] === hash) return;
    size = Math.min(SKETCH_SIZE, size + 1);
    for (let to = size - 1; to > at; to--) least[to] = least[to - 1];
    least[at] = hash;
  });
  return size === SKETCH_SIZE ? least : least.subarray(0, size);
}

/** An estimate of the share of their runs that both texts have. */
export function similarity(a: Sketch, b: Sketch): number {
  let [inA, inB, all, shared] = [0, 0, 0, 0];
  for (; all < SKETCH_SIZE && (inA < a.length || inB < b.length); all++) {
    const [x, y] = [inA < a.length ? a[inA] : Infinity, inB < b.length ? b[inB] : Infinity];
    if (x === y) shared++;
    if (x <= y) inA++;
    if (y <= x) inB++;
  }
  return shared && shared / all;
}

/** A checksum of all its words in their order, or 0 if it has none. */
export function checksumOf(markdown: string): number {
  let sum = 0;
  eachRun(markdown, (hash) => {
    sum = (sum * 1021 + (hash >>> 0)) % 8_796_093_022_151;
  });
  return sum;
}
