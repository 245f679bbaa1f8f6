import { IS_BASE, LISTED, STARTING_POINT, WITH_DATA } from '../../model/flags.js';
import type { Row } from '../../model/rows.js';

/** Whether the user has named the page, or a redirect to it. A plugin also starts from pages, as from each of a folder. */
export function isNamedByUser({ flags, referrer }: Pick<Row, 'flags' | 'referrer'>): boolean {
  return (flags & STARTING_POINT) !== 0 && (referrer !== null || (flags & (IS_BASE | LISTED | WITH_DATA)) !== 0);
}
