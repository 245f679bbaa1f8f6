/** After this many pages that a browser added nothing to, a kind is taken to be static. */
const TRIALS = 3;
/** Even then, one page in this many is tried. */
const SAMPLE = 100;
const MOST_KINDS = 10_000;

/** Learns which kinds of page gain from a browser. One gain settles it. */
export class Kinds {
  readonly #kinds = new Map<string, { hasGained: boolean; trials: number; passed: number }>();

  /** Call once for each page. */
  isWorthRendering(kind: string): boolean {
    const known = this.#kinds.get(kind);
    return !known || known.hasGained || known.trials < TRIALS || ++known.passed % SAMPLE === 0;
  }

  learn(kind: string, hasGained: boolean): void {
    if (this.#kinds.size > MOST_KINDS) this.#kinds.clear();
    const known = this.#kinds.get(kind) ?? { hasGained, trials: 0, passed: 0 };
    known.hasGained ||= hasGained;
    known.trials++;
    this.#kinds.set(kind, known);
  }
}
