import type { Resource } from '../../api/records.js';
import { ON_LISTED_SITE } from '../../model/flags.js';
import type { Wording } from '../../model/Reason.js';
import { because, wordsOf } from '../../model/reasons.js';
import type { CrawlState, Row } from '../../model/rows.js';

/** A row as plugins see it. */
export function resourceOf(row: Row, { base, phase }: CrawlState, run: number, wording: Wording): Resource {
  const stale = row.run < run;
  const outOfTime = phase === 'paused' && row.position !== null;
  const reason = outOfTime ? because('timeLimit') : row.reason;
  const redirectFragment = row.redirectTo === null ? undefined : row.notes.copy?.redirectFragment;
  const signature = row.state.startsWith('PARSE') ? row.notes.copy?.signature : undefined;
  return {
    url: row.url,
    state: row.state,
    status: row.status,
    mime: row.mime,
    size: row.size,
    timeMs: row.timeMs,
    depth: row.depth,
    redirectTo: row.redirectTo,
    ...(redirectFragment !== undefined && { redirectFragment }),
    reason: reason && wordsOf(reason, wording),
    change: stale ? null : row.change,
    cause: outOfTime ? 'limit' : row.cause,
    referrer: row.referrer,
    baseSite: base.sites.includes(row.site) || (row.flags & ON_LISTED_SITE) !== 0,
    stale,
    duplicateOf: row.notes.duplicateOf ?? null,
    ...(row.notes.leftOut && { leftOut: wordsOf(row.notes.leftOut, wording) }),
    method: row.notes.request?.method ?? 'GET',
    ...(row.notes.request?.digest !== undefined && { requestId: row.notes.request.digest }),
    rendered: signature?.rendered === true,
    ...(signature?.shell && { shell: true }),
  };
}
