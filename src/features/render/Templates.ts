/** After this many pages to which the browser added nothing, a template counts as static. */
const TRIALS = 3;
/** One page in this many of a static template is still rendered. */
const SAMPLE = 100;
const MOST_TEMPLATES = 10_000;

/** Learns which page templates gain from rendering. One page that gains decides for its template. */
export class Templates {
  readonly #templates = new Map<string, { hasGained: boolean; trials: number; skipped: number }>();

  /** Counts the pages that it skips, so call it once for each page. */
  isWorthRendering(template: string): boolean {
    const known = this.#templates.get(template);
    return !known || known.hasGained || known.trials < TRIALS || ++known.skipped % SAMPLE === 0;
  }

  learn(template: string, hasGained: boolean): void {
    if (this.#templates.size > MOST_TEMPLATES) this.#templates.clear();
    const known = this.#templates.get(template) ?? { hasGained, trials: 0, skipped: 0 };
    known.hasGained ||= hasGained;
    known.trials++;
    this.#templates.set(template, known);
  }
}
