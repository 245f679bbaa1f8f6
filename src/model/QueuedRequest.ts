import type { Request } from './fetching.js';
import { WITH_DATA } from './flags.js';
import type { Row, StoredCopy } from './rows.js';
import type { Packed } from './threads/packed.js';

/** A waiting row as the store hands it out: all that is needed to fetch and read it. */
export interface QueuedRequest extends Request, Pick<Row, 'id' | 'site' | 'depth' | 'flags' | 'grant' | 'referrer'> {
  position: number;
  /** The page that the Referer names, which is not the `referrer` after a redirect. */
  linkedFrom: string | null;
  /** Tells the request from others to the same URL. */
  digest?: string;
  /** The data given to `follow`. */
  data?: unknown;
  /** Set when a transient failure is tried once more, at the end of the run. */
  isLastTry?: true;
  copy?: Pick<StoredCopy, 'reading' | 'etag' | 'lastModified' | 'fetchedAt'> & {
    isRendered: boolean;
    isRedirect: boolean;
    hasRecords: boolean;
    isFromEarlierRun: boolean;
    bodyFile: string | undefined;
  };
}

/** The seldom-set fields of a request. */
function detailsOf({ run, flags, notes }: Row): Partial<QueuedRequest> | undefined {
  const { data, request, lastTryIn, copy, body } = notes;
  if (!(flags & WITH_DATA || request || lastTryIn === run || copy)) return undefined;
  const details: Partial<QueuedRequest> = { ...request };
  if (flags & WITH_DATA) details.data = data;
  if (lastTryIn === run) details.isLastTry = true;
  if (!copy) return details;
  details.copy = {
    reading: copy.reading,
    etag: copy.etag,
    lastModified: copy.lastModified,
    fetchedAt: copy.fetchedAt,
    isRendered: copy.signature?.rendered === true,
    isRedirect: copy.redirectTo !== null,
    hasRecords: copy.records !== undefined,
    isFromEarlierRun: copy.run < run,
    bodyFile: body?.file,
  };
  return details;
}

export function packRequest(row: Row): Packed {
  const { id, url, site, depth, flags, grant, referrer, position, notes } = row;
  return [id, url, site, depth, flags, grant, referrer, notes.referer, position, detailsOf(row)];
}

// biome-ignore format: to be compared by eye with the list above
export function unpackRequest(values: Packed): QueuedRequest {
  const request = { id: values[0], url: values[1], method: 'GET', site: values[2], depth: values[3], flags: values[4],
    grant: values[5], referrer: values[6], linkedFrom: values[7] ?? values[6], position: values[8] } as QueuedRequest;
  return values[9] ? Object.assign(request, values[9]) : request;
}

export function queuedRequestOf(row: Row): QueuedRequest {
  return unpackRequest(packRequest(row));
}

export function withoutValidators(request: QueuedRequest): QueuedRequest {
  return { ...request, copy: request.copy && { ...request.copy, etag: undefined, lastModified: undefined } };
}
