import type { Transaction } from '../storage/Storage.js';

/** Stored numbers of one run: how many URLs were accepted per site, and per path with queries. */
export class Counters {
  static readonly GROUP = 'counters';
  readonly #counts = new Map<string, number>();
  readonly #changed = new Set<string>();

  constructor(private readonly transaction: Transaction) {}

  async load(names: Iterable<string>): Promise<void> {
    const missing = [...new Set(names)].filter((name) => !this.#counts.has(name));
    if (missing.length === 0) return;
    for (const [name, value] of await this.transaction.values(Counters.GROUP, missing)) {
      this.#counts.set(name, Number(value));
    }
  }

  /** Undefined until something, even 0, has been added. */
  get(name: string): number | undefined {
    return this.#counts.get(name);
  }

  add(name: string, amount: number): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + amount);
    this.#changed.add(name);
  }

  async save(): Promise<void> {
    if (this.#changed.size === 0) return;
    const values = new Map([...this.#changed].map((name) => [name, String(this.#counts.get(name))]));
    await this.transaction.saveValues(Counters.GROUP, values);
    this.#changed.clear();
  }
}
