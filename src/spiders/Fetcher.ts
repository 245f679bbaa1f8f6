import type { FetchRequest, FetchResult } from '../model/fetching.js';
import { originOf } from '../model/url/target.js';
import { cachingLookup, type Lookup, systemLookup } from './addresses.js';
import { faultOf } from './faults.js';
import { Origin } from './http/Origin.js';
import { proxyFor } from './http/proxies.js';
import { undici } from './http/undici.js';
import type { LocalSource } from './local/LocalSource.js';
import type { SpiderSetup } from './protocol.js';
import { type Observer, ResponseReader } from './response/ResponseReader.js';

/** Beyond this many, the origin that came first gives up its idle connections. */
const MOST_ORIGINS = 256;

/** Makes single requests, to the network or to the mounted folder. Redirects, cookies and retries are the caller's. */
export class Fetcher {
  readonly #origins = new Map<string, Origin>();
  #local: Promise<LocalSource> | undefined;

  constructor(
    private readonly setup: SpiderSetup,
    private readonly lookup: Lookup = cachingLookup(systemLookup),
  ) {
    // Loaded now, so that the first request's time does not include it.
    if (!setup.mount && !setup.isBrief) undici();
  }

  /** A request that fails resolves to a `FetchFault`. */
  async fetch(request: FetchRequest, observer?: Observer): Promise<FetchResult> {
    const { mount } = this.setup;
    const newReader = (): ResponseReader => new ResponseReader(request, this.setup, observer);
    if (mount && request.url.startsWith(mount.url)) {
      this.#local ??= import('./local/LocalSource.js').then(({ LocalSource }) => new LocalSource(mount));
      return (await this.#local).fetch(request, newReader);
    }
    try {
      return await this.#originOf(request).fetch(request, newReader);
    } catch (error) {
      return faultOf(error, 0);
    }
  }

  /** Closes the connections and files that are kept open. */
  async close(): Promise<void> {
    for (const origin of this.#origins.values()) origin.close();
    await (await this.#local)?.close();
  }

  #originOf({ url, site }: FetchRequest): Origin {
    const name = originOf(url);
    const key = `${site.id} ${name}`;
    const known = this.#origins.get(key);
    if (known) return known;
    if (this.#origins.size >= MOST_ORIGINS) {
      const [[oldestKey, oldest]] = this.#origins;
      oldest.close();
      this.#origins.delete(oldestKey);
    }
    const target = new URL(name);
    const proxy = site.useProxy ? proxyFor(this.setup.proxy, target) : undefined;
    const publicOnly = this.setup.publicOnly && !site.mayBePrivate;
    const origin = new Origin({ target, proxy, site, lookup: this.lookup, publicOnly, isBrief: this.setup.isBrief });
    this.#origins.set(key, origin);
    return origin;
  }
}
