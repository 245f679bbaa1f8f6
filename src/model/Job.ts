import type { Request } from './fetching.js';
import { WITH_DATA } from './flags.js';
import type { Copy, Row } from './rows.js';

/** A waiting row as the store hands it out: all that is needed to fetch and read it. */
export interface Job extends Request, Pick<Row, 'id' | 'site' | 'depth' | 'flags' | 'grant' | 'referrer'> {
  position: number;
  /** The page behind its Referer, which is not the `referrer` after a redirect. */
  linkedFrom: string | null;
  /** Tells it from other requests to the URL. */
  digest?: string;
  /** What `follow` gave it. */
  data?: unknown;
  /** Its passing failure is being tried once more, at the end of the run. */
  isLastTry?: true;
  copy?: Pick<Copy, 'reading' | 'etag' | 'lastModified' | 'fetchedAt'> & {
    isRendered: boolean;
    isRedirect: boolean;
    isFromEarlierRun: boolean;
    bodyFile: string | undefined;
  };
}

export function jobOf({ id, url, site, run, depth, flags, grant, referrer, position, notes }: Row): Job {
  const linkedFrom = notes.referer ?? referrer;
  const job: Job = {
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
  if (flags & WITH_DATA) job.data = notes.data;
  if (notes.request) Object.assign(job, notes.request);
  if (notes.lastTryIn === run) job.isLastTry = true;
  if (!notes.copy) return job;
  const { reading, etag, lastModified, fetchedAt, traits } = notes.copy;
  const [isRedirect, isFromEarlierRun] = [notes.copy.redirectTo !== null, notes.copy.run < run];
  job.copy = {
    reading,
    etag,
    lastModified,
    fetchedAt,
    isRendered: traits?.rendered === true,
    isRedirect,
    isFromEarlierRun,
    bodyFile: notes.body?.file,
  };
  return job;
}

export function withoutValidators(job: Job): Job {
  return { ...job, copy: job.copy && { ...job.copy, etag: undefined, lastModified: undefined } };
}
