import { type Because, reasonFrom, type Wording } from '../../model/Reason.js';
import type { CORE_WORDING } from '../../model/reasons.js';

/** How a page has lost what it gave. */
export const REFRESH_WORDING = {
  'refresh.page': (url: string, why: string) => `${url} (${why})`,
  'refresh.refused': (status: number) => `it is still asked for, and answers ${status}`,
  'refresh.redirected': (url: string) => `it redirects to ${url}`,
  'refresh.removed': () => 'the site has removed it',
  'refresh.noRecords': () => 'it gives no records any more',
  'refresh.fewerRecords': (left: number, before: number) => `${left} in place of ${before}`,
  'refresh.field': (field: string, collection: string) => `the field "${field}" of ${collection}, which is now empty`,
  'refresh.halved': () => 'it has lost most of its content',
} satisfies Wording;

export const because: Because<typeof CORE_WORDING & typeof REFRESH_WORDING> = reasonFrom;
