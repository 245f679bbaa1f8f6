const PLACES = 1 << 14;
const MOST_STEPS = 16;
/** A place holds a kind, whether it is static, and how many of its pages have come since. */
const [KIND, IS_STATIC, COUNT, NUMBERS] = [0, 1, 2, 3];

/** The 4th, 8th, 16th, 32nd and 64th, and then each time that the count has grown eightfold. */
function isSpotCheck(count: number): boolean {
  const power = Math.log2(count);
  return Number.isInteger(power) && power >= 2 && (power <= 6 || power % 3 === 0);
}

/** The kinds of page that gain nothing from a browser, in memory that the thinkers share with the main thread. */
export class StaticKinds {
  constructor(readonly memory: Int32Array = new Int32Array(new SharedArrayBuffer(PLACES * NUMBERS * 4))) {}

  /** On the main thread. Returns false if there is no room. */
  set(kind: number, isStatic: boolean): boolean {
    const at = this.#placeOf(kind);
    if (at === undefined) return false;
    Atomics.store(this.memory, at + IS_STATIC, Number(isStatic));
    Atomics.store(this.memory, at + KIND, kind);
    return true;
  }

  /** Counts a page of the kind, and says what becomes of it. Undefined unless the kind is static. */
  take(kind: number): 'skip' | 'check' | undefined {
    const at = this.#placeOf(kind);
    if (at === undefined || Atomics.load(this.memory, at + KIND) !== kind) return undefined;
    if (Atomics.load(this.memory, at + IS_STATIC) === 0) return undefined;
    return isSpotCheck(Atomics.add(this.memory, at + COUNT, 1) + 1) ? 'check' : 'skip';
  }

  #placeOf(kind: number): number | undefined {
    for (let step = 0; step < MOST_STEPS; step++) {
      const at = (((kind >>> 1) + step) % PLACES) * NUMBERS;
      const held = Atomics.load(this.memory, at + KIND);
      if (held === kind || held === 0) return at;
    }
    return undefined;
  }
}
