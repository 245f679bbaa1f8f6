import type { Cause } from '../api/records.js';
import type { Reason } from './Reason.js';
import { reasonKey } from './Reason.js';
import { because } from './reasons.js';
import type { Row } from './rows.js';

const MOST_REASONS = 200;
const MOST_URL_LENGTH = 200;

export interface Counted {
  reason: Reason;
  count: number;
  example: string;
}

type CountedWithCause = Counted & { cause: Cause };

/** Rows, counted by their reasons. Past a number of reasons, further ones count by their cause alone. */
export class ReasonCounts {
  total = 0;
  readonly #byReason = new Map<string, CountedWithCause>();

  add({ url, cause, reason }: Pick<Row, 'url' | 'cause' | 'reason'>): void {
    this.#count({
      cause: cause as Cause,
      reason: reason ?? because('text', ''),
      count: 1,
      example: url.slice(0, MOST_URL_LENGTH),
    });
  }

  addAll(others: ReasonCounts, remark: (reason: Reason) => Reason): void {
    for (const entry of others.list()) this.#count({ ...entry, reason: remark(entry.reason) });
  }

  /** The largest count first. */
  list(): CountedWithCause[] {
    return [...this.#byReason.values()].sort((a, b) => b.count - a.count);
  }

  #count(entry: CountedWithCause): void {
    const hasRoom = this.#byReason.size < MOST_REASONS || this.#byReason.has(reasonKey(entry.reason));
    const reason = hasRoom ? entry.reason : because('others', entry.cause);
    const known = this.#byReason.get(reasonKey(reason)) ?? { ...entry, reason, count: 0 };
    known.count += entry.count;
    this.#byReason.set(reasonKey(reason), known);
    this.total += entry.count;
  }
}
