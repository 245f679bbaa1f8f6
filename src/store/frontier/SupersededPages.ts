import { isGoneStatus } from '../../model/gaps.js';
import type { Row } from '../../model/rows.js';

const seriesOf = ({ url }: Row): string => url.split('?', 1)[0];

/** Whether the page was reached by a form or a cursor, so that its request may differ in the next run. */
function isPaginated({ notes }: Row): boolean {
  return notes.copy?.shown !== undefined || notes.request?.digest !== undefined;
}

/** Finds the pages that a refresh has not reached because it has asked for them with other tokens or cursors. */
export class SupersededPages {
  readonly #unreached: [id: number, series: string][] = [];
  readonly #newPages = new Map<string, number>();
  readonly #broken = new Set<string>();

  constructor(private readonly run: number) {}

  add(row: Row): void {
    if (row.run !== this.run) {
      if (row.notes.copy && isPaginated(row)) this.#unreached.push([row.id, seriesOf(row)]);
    } else if (row.cause !== null && row.cause !== 'rule' && !isGoneStatus(row.status)) {
      if (row.notes.request || row.notes.data) this.#broken.add(seriesOf(row));
    } else if (row.change === 'new' && isPaginated(row)) {
      this.#newPages.set(seriesOf(row), (this.#newPages.get(seriesOf(row)) ?? 0) + 1);
    }
  }

  /** One unreached page for each new page at the same path, unless that pagination broke off. Call only once. */
  ids(): Set<number> {
    const ids = new Set<number>();
    for (const [id, series] of this.#unreached) {
      const left = this.#broken.has(series) ? 0 : (this.#newPages.get(series) ?? 0);
      if (left === 0) continue;
      this.#newPages.set(series, left - 1);
      ids.add(id);
    }
    return ids;
  }
}
