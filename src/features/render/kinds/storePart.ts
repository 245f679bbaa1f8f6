// Reads the skipped pages of a kind again once a page of that kind has gained from the browser.

import { Slot } from '../../../model/featureData.js';
import { isGet } from '../../../model/gaps.js';
import { UNREAD } from '../../../model/rows.js';
import type { StorePart } from '../../../store/frontier/StorePart.js';
import { MARK } from '../slots.js';

/** The kinds that have gained in this run, and whether rows may wait to be brought back. */
const GAINS = new Slot<{ run: number; kinds: number[]; isDue: boolean }>('render');
const MOST_KINDS = 1000;

export default (): StorePart => ({
  async visited({ unit: { state } }, visits): Promise<void> {
    for (const [{ notes }, { copy, parseResult }] of visits) {
      const mark = MARK.in(parseResult);
      if (!mark || !copy || !notes.copy) continue;
      const known = GAINS.in(state);
      const gains = known?.run === state.run ? known : GAINS.put(state, { run: state.run, kinds: [], isDue: false });
      const hasGained = gains.kinds.includes(mark.kind);
      if (mark.isSkipped) MARK.put(notes.copy, mark);
      else if (!hasGained) gains.kinds = [...gains.kinds, mark.kind].slice(-MOST_KINDS);
      gains.isDue ||= mark.isSkipped === hasGained;
    }
  },
  async drained({ unit }): Promise<void> {
    const gains = GAINS.in(unit.state);
    if (!gains?.isDue) return;
    gains.isDue = false;
    const kinds = new Set(gains.kinds);
    for await (const rows of unit.allRows()) {
      for (const row of rows) {
        const { copy } = row.notes;
        const isBack = row.run === unit.state.run && row.state === 'PARSED' && isGet(row);
        if (!isBack || !copy || !kinds.has(MARK.in(copy)?.kind ?? 0)) continue;
        unit.queue(row);
        copy.reading = UNREAD;
        if (row.change === 'same') row.change = null;
      }
    }
  },
});
