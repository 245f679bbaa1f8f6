import type { Cause } from '../api/records.js';
import type { Row } from '../storage/rows.js';
import type { Ledger } from './Ledger.js';

const PASSING_CAUSES: (Cause | null)[] = ['dns', 'refused', 'connection', 'timeout', 'wait'];
/** Null stands for the status of a robots.txt, which forbids only when it is 5xx. */
const PASSING_STATUSES = [null, 408, 429, 502, 503, 504];

function isSetback({ cause, status }: Row): boolean {
  return cause === 'status' ? PASSING_STATUSES.includes(status) : PASSING_CAUSES.includes(cause);
}

/** An outage or a ban is a common reason to stop a crawl, and must not cost the pages that met it. */
export async function queueSetbacks(ledger: Ledger): Promise<void> {
  for await (const rows of ledger.allRows()) {
    for (const row of rows) if (row.run === ledger.state.run && isSetback(row)) ledger.queue(row);
  }
}
