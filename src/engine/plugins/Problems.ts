const MOST_NAMED = 20;

/** Messages for the summary: each once, and only the first few in full. */
export class Problems {
  readonly #named = new Set<string>();
  #unnamed = 0;

  readonly add = (message: string): void => {
    if (this.#named.has(message)) return;
    if (this.#named.size < MOST_NAMED) this.#named.add(String(message));
    else this.#unnamed++;
  };

  /** Whether the message is new, and would be named in full. */
  hasRoomFor(message: string): boolean {
    return this.#named.size < MOST_NAMED && !this.#named.has(message);
  }

  list(): string[] {
    return [...this.#named, ...(this.#unnamed > 0 ? [`… and ${this.#unnamed} more.`] : [])];
  }
}
