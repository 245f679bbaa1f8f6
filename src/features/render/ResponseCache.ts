import type { Visit } from '../../model/Visit.js';
import type { Fetched } from '../../spiders/sites/SiteSession.js';
import type { BrowserRequest } from './protocol.js';

const MOST_BYTES = 48 << 20;
const ENTRY_BYTES = 2000;

interface CacheEntry {
  /** The request headers on which the response may depend. */
  variant: string;
  isCode: boolean;
  fetched: Promise<Fetched | Visit>;
  arrived?: Fetched;
  bytes: number;
}

function variantOf({ sharing, headers, ownCookies }: BrowserRequest): string {
  return sharing === 'code' ? (headers.origin ?? '') : JSON.stringify({ ...headers, referer: '', cookie: ownCookies });
}

/** Scripts and style sheets are cached whatever their headers say, and data only if its headers allow it. */
function mayBeShared({ response: { status, headers } }: Fetched, isCode: boolean): boolean {
  if (isCode) return status < 400 || status === 404;
  const control = headers['cache-control'] ?? '';
  if (status !== 200 || /no-store|no-cache|max-age=0/i.test(control)) return false;
  return /max-age/i.test(control) || headers['last-modified'] !== undefined;
}

/** An LRU cache of the responses that several rendered pages load. */
export class ResponseCache {
  readonly #entries = new Map<string, CacheEntry>();
  #bytes = 0;

  async through(request: BrowserRequest, send: () => Promise<Fetched | Visit>): Promise<Fetched | Visit> {
    const { url, method, sharing } = request;
    if (sharing === 'none' || method !== 'GET') return send();
    const [known, variant] = [this.#entries.get(url), variantOf(request)];
    if (known?.variant === variant) {
      this.#put(url, known);
      return known.fetched;
    }
    const entry: CacheEntry = { variant, isCode: sharing === 'code', fetched: send(), bytes: 0 };
    if (entry.isCode) this.#put(url, entry);
    const fetched = await entry.fetched;
    if ('response' in fetched && mayBeShared(fetched, entry.isCode)) {
      this.#put(url, { ...entry, arrived: fetched, bytes: ENTRY_BYTES + url.length + (fetched.response.size ?? 0) });
    } else this.#remove(url);
    return fetched;
  }

  code(url: string): Fetched | undefined {
    const entry = this.#entries.get(url);
    return entry?.isCode ? entry.arrived : undefined;
  }

  #put(url: string, entry: CacheEntry): void {
    this.#remove(url);
    this.#entries.set(url, entry);
    this.#bytes += entry.bytes;
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= MOST_BYTES) break;
      this.#remove(oldest);
    }
  }

  #remove(url: string): void {
    this.#bytes -= this.#entries.get(url)?.bytes ?? 0;
    this.#entries.delete(url);
  }
}
