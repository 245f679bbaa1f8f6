import { hiddenMediaType } from '../../model/body/documentTypes.js';
import { matchesType } from '../../model/body/mediaTypes.js';
import { type FetchRequest, type FetchResponse, mostSitemapBytes } from '../../model/fetching.js';
import type { SpiderSetup } from '../protocol.js';

/** One byte more than the parser of robots.txt reads, so that the parser knows when the last line is cut. */
const ROBOTS_BYTES = (512 << 10) + 1;
/** Up to here, reading a body that nobody needs costs less than a new connection. */
const DRAINED_BYTES = 64 << 10;
/** Up to here, a file that is neither parsed nor kept is read for its checksum. */
const CHECKED_BYTES = 1 << 20;

const XML_TYPES = /^(text|application)\/xml$/;
const OTHER_SITEMAP_TYPES = /^text\/plain$|\+xml$|\/(x-)?(gzip|gunzip|octet-stream)$/;

/** What is to become of a body. */
export interface Plan {
  /** Whether the body is parsed: `wanted` must be, `maybe` only while it is small enough, and `cut` up to `mostBytes`. */
  payload: 'wanted' | 'maybe' | 'cut' | 'no';
  keep: boolean;
  /** Whether the response is good even if its body breaks off. */
  dispensable: boolean;
  /** Where reading stops, unless the body is kept. */
  mostBytes: number;
}

const DRAIN: Plan = { payload: 'no', keep: false, dispensable: true, mostBytes: DRAINED_BYTES };
/** For the rest of a body whose length was not announced, which is read only to learn its size. */
export const COUNT: Plan = { ...DRAIN, mostBytes: 1 << 30 };
const ROBOTS: Plan = { payload: 'cut', keep: false, dispensable: false, mostBytes: ROBOTS_BYTES };
const ERROR_PAGE: Plan = { payload: 'maybe', keep: false, dispensable: false, mostBytes: CHECKED_BYTES };

function payloadFor({ read, url }: FetchRequest, response: FetchResponse, setup: SpiderSetup): Plan['payload'] {
  const mime = response.mime ?? 'application/octet-stream';
  const wantedTypes = read === 'checked' ? setup.checkedTypes : setup.wantedTypes;
  if (read === 'sitemap' || matchesType(mime, wantedTypes)) return 'wanted';
  const hidden = hiddenMediaType({ url, mime, headers: response.headers });
  if (hidden && matchesType(hidden.mime, wantedTypes)) return hidden.isGuess ? 'maybe' : 'wanted';
  if (read !== 'base') return 'no';
  if (XML_TYPES.test(mime)) return 'wanted';
  return OTHER_SITEMAP_TYPES.test(mime) ? 'maybe' : 'no';
}

/** For a priority request. A form may come with any status but a redirect's, and the response to a form may be JSON. */
function priorityPlan({ site, read }: FetchRequest, status: number, mime: string | null): Plan {
  const isWanted = read === 'any' || /html|json|^text\/plain$/.test(mime ?? 'html');
  if ((status >= 300 && status < 400) || !isWanted) return DRAIN;
  return { payload: 'wanted', keep: false, dispensable: false, mostBytes: site.maxParseBytes };
}

export function planFor(request: FetchRequest, response: FetchResponse, setup: SpiderSetup): Plan {
  const [{ read, site }, { status, mime }] = [request, response];
  if (read === 'none' || status === 304) return DRAIN;
  if (read === 'robots') return status < 300 ? ROBOTS : DRAIN;
  if (read === 'page' || read === 'any') return priorityPlan(request, status, mime);
  const keep = setup.bodiesDir !== null;
  if (status >= 400 && setup.readsErrors && mime?.includes('html')) return { ...ERROR_PAGE };
  if (status >= 300) return keep ? { ...DRAIN, keep } : DRAIN;
  const payload = payloadFor(request, response, setup);
  const maybeSitemap = read === 'sitemap' || (read === 'base' && !mime?.includes('html'));
  const parsedBytes = maybeSitemap ? mostSitemapBytes(site.maxParseBytes) : site.maxParseBytes;
  return { payload, keep, dispensable: false, mostBytes: payload === 'no' ? CHECKED_BYTES : parsedBytes };
}
