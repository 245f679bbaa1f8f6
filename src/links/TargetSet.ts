import type { Target } from './target.js';

/** Targets in the order of their first coming. Going by their hashes spares hashing each URL a second time. */
export class TargetSet {
  readonly targets: Target[] = [];
  readonly #highByLow = new Map<number, number>();

  add(target: Target): void {
    for (let key = target.low; ; key = (key + 1) | 0) {
      const high = this.#highByLow.get(key);
      if (high === target.high) return;
      if (high !== undefined) continue;
      this.#highByLow.set(key, target.high);
      this.targets.push(target);
      return;
    }
  }
}
