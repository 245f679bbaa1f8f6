import type { Notes, Row } from '../../model/rows.js';
import { urlOfKey } from '../../model/url/routes.js';

/** The columns that can change, in the order of `changingValues`. */
export const CHANGING_COLUMNS = [
  'run',
  'depth',
  'hops',
  'flags',
  'granted',
  'position',
  'state',
  'status',
  'mime',
  'size',
  'time_ms',
  'redirect_to',
  'reason',
  'cause',
  'change',
  'referrer',
  'notes',
] as const;

/** The columns that `rowFrom` reads. */
export const ROW_COLUMNS = ['id', 'key', 'site', ...CHANGING_COLUMNS] as const;

export function changingValues(row: Row): (string | number | null)[] {
  return [
    row.run,
    row.depth,
    row.hops,
    row.flags,
    row.grant,
    row.position,
    row.state,
    row.status,
    row.mime,
    row.size,
    row.timeMs,
    row.redirectTo,
    row.reason && JSON.stringify(row.reason),
    row.cause,
    row.change,
    row.referrer,
    JSON.stringify(row.notes),
  ];
}

export function rowFrom(values: unknown[]): Row {
  return {
    id: values[0],
    url: urlOfKey(values[1] as string),
    site: values[2],
    run: values[3],
    depth: values[4],
    hops: values[5],
    flags: values[6],
    grant: values[7],
    position: values[8],
    state: values[9],
    status: values[10],
    mime: values[11],
    size: values[12],
    timeMs: values[13],
    redirectTo: values[14],
    reason: values[15] && JSON.parse(values[15] as string),
    cause: values[16],
    change: values[17],
    referrer: values[18],
    notes: JSON.parse(values[19] as string) as Notes,
  } as Row;
}
