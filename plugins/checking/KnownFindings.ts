import { type Entry, keyOf } from './baseline.js';

export type Entries = () => Iterable<Entry> | AsyncIterable<Entry>;

/** The findings of a baseline or of the previous run, and which of them this run has met again. */
export class KnownFindings {
  readonly #wasMet = new Map<string, boolean>();
  readonly #urlKeys = new Map<string, string>();

  private constructor(
    private readonly entries: Entries,
    private readonly baseUrl: string,
  ) {}

  static async load(entries: Entries, baseUrl: string): Promise<KnownFindings> {
    const known = new KnownFindings(entries, baseUrl);
    for await (const entry of entries()) known.#wasMet.set(known.#keyOf(entry), false);
    return known;
  }

  /** Notes a finding of this run, and returns whether it is known. */
  meet(entry: Entry): boolean {
    if (this.#wasMet.size === 0) return false;
    const key = this.#keyOf(entry);
    const isKnown = this.#wasMet.has(key);
    if (isKnown) this.#wasMet.set(key, true);
    return isKnown;
  }

  wasMet(entry: Entry): boolean {
    return this.#wasMet.get(this.#keyOf(entry)) === true;
  }

  /** The known findings that this run has not met, each once. */
  async unmet(): Promise<Entry[]> {
    const unmet = new Map<string, Entry>();
    if (!new Set(this.#wasMet.values()).has(false)) return [];
    for await (const entry of this.entries()) if (!this.wasMet(entry)) unmet.set(this.#keyOf(entry), entry);
    return [...unmet.values()];
  }

  #keyOf({ kind, url, target }: Entry): string {
    return [kind, this.#urlKey(url), target ? this.#urlKey(target) : ''].join('\n');
  }

  #urlKey(url: string): string {
    const key = this.#urlKeys.get(url) ?? keyOf(url, this.baseUrl);
    this.#urlKeys.set(url, key);
    return key;
  }
}
