import type { Request } from './fetching.js';
import { WITH_DATA } from './flags.js';
import type { Row, StoredCopy } from './rows.js';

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
    isFromEarlierRun: boolean;
    bodyFile: string | undefined;
  };
}

export function queuedRequestOf({
  id,
  url,
  site,
  run,
  depth,
  flags,
  grant,
  referrer,
  position,
  notes,
}: Row): QueuedRequest {
  const linkedFrom = notes.referer ?? referrer;
  const request: QueuedRequest = {
    id,
    url,
    method: 'GET',
    site,
    depth,
    flags,
    grant,
    referrer,
    linkedFrom,
    position: position as number,
  };
  if (flags & WITH_DATA) request.data = notes.data;
  if (notes.request) Object.assign(request, notes.request);
  if (notes.lastTryIn === run) request.isLastTry = true;
  if (!notes.copy) return request;
  const { reading, etag, lastModified, fetchedAt, signature } = notes.copy;
  const [isRedirect, isFromEarlierRun] = [notes.copy.redirectTo !== null, notes.copy.run < run];
  request.copy = {
    reading,
    etag,
    lastModified,
    fetchedAt,
    isRendered: signature?.rendered === true,
    isRedirect,
    isFromEarlierRun,
    bodyFile: notes.body?.file,
  };
  return request;
}

export function withoutValidators(request: QueuedRequest): QueuedRequest {
  return { ...request, copy: request.copy && { ...request.copy, etag: undefined, lastModified: undefined } };
}
