import type { Missing } from '../api/events.js';
import type { Cause } from '../api/records.js';
import type { Row } from './rows.js';

const MOST_REASONS = 200;
const MOST_URL_LENGTH = 200;

/** Rows, counted by their reasons. Past a number of reasons, further ones count by their cause alone. */
export class ReasonCounts {
  total = 0;
  readonly #byReason = new Map<string, Missing>();

  add({ url, cause, reason }: Pick<Row, 'url' | 'cause' | 'reason'>): void {
    this.#count({ cause: cause as Cause, reason: reason ?? '', count: 1, example: url.slice(0, MOST_URL_LENGTH) });
  }

  addAll(others: ReasonCounts, remark: string): void {
    for (const entry of others.list()) this.#count({ ...entry, reason: entry.reason + remark });
  }

  /** The largest count first. */
  list(): Missing[] {
    return [...this.#byReason.values()].sort((a, b) => b.count - a.count);
  }

  #count(entry: Missing): void {
    const hasRoom = this.#byReason.size < MOST_REASONS || this.#byReason.has(entry.reason);
    const reason = hasRoom ? entry.reason : `other reasons of the cause "${entry.cause}"`;
    const known = this.#byReason.get(reason) ?? { ...entry, reason, count: 0 };
    known.count += entry.count;
    this.#byReason.set(reason, known);
    this.total += entry.count;
  }
}
