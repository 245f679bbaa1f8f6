import type { Lookup } from '../addresses.js';
import type { Reception } from '../body/Reception.js';
import type { FetchRequest, SiteProfile, SpiderSetup } from '../protocol.js';
import { Connection } from './Connection.js';
import { Dialer, type Route } from './Dialer.js';
import { Exchange } from './Exchange.js';
import { proxyFor } from './proxies.js';
import { requestHeaders, type SiteHeaders, siteHeaders } from './requestHeaders.js';

/** Beyond this many, the origin that came first gives up its idle connections. */
const MOST_ORIGINS = 256;

interface Origin {
  route: Route;
  /** The proxy that is sent whole URLs; an https origin is reached through a tunnel instead. */
  forwarder: Route['proxy'];
  headers: SiteHeaders;
  /** Null once the origin is dropped. */
  idle: Connection[] | null;
}

/** Fetches from the network, keeping each origin's connections for its next requests. */
export class HttpSource {
  readonly #dialer: Dialer;
  readonly #origins = new Map<string, Origin>();
  readonly #busy = new Set<Connection>();

  constructor(
    private readonly setup: SpiderSetup,
    lookup: Lookup,
  ) {
    this.#dialer = new Dialer(setup.publicOnly, lookup);
  }

  get(request: FetchRequest, reception: Reception): void {
    const { url, site } = request;
    const pathStart = url.indexOf('/', 'https://'.length);
    const origin = this.#originFor(url.slice(0, pathStart), site);
    const connection = origin.idle?.pop() ?? new Connection(this.#dialer, origin.route);
    this.#busy.add(connection);
    reception.requestHeaders = origin.headers.open;
    const exchange = new Exchange(site, origin.forwarder, reception, (reusable) => {
      this.#busy.delete(connection);
      if (reusable && origin.idle) origin.idle.push(connection);
      // undici may be in the middle of parsing.
      else queueMicrotask(() => connection.destroy());
    });
    connection.get(origin.forwarder ? url : url.slice(pathStart), requestHeaders(origin.headers, request), exchange);
  }

  close(): void {
    for (const key of this.#origins.keys()) this.#drop(key);
    for (const connection of this.#busy) connection.destroy();
  }

  #originFor(name: string, site: SiteProfile): Origin {
    const key = `${site.id} ${name}`;
    const known = this.#origins.get(key);
    if (known) return known;
    const target = new URL(name);
    const proxy = site.useProxy ? proxyFor(this.setup.proxy, target) : undefined;
    const forwarder = target.protocol === 'http:' ? proxy : undefined;
    const headers = siteHeaders(site);
    if (forwarder?.authorization) headers.all.push('Proxy-Authorization', forwarder.authorization);
    const origin: Origin = { route: { target, proxy, tls: site.tls }, forwarder, headers, idle: [] };
    if (this.#origins.size >= MOST_ORIGINS) this.#drop(this.#origins.keys().next().value as string);
    this.#origins.set(key, origin);
    return origin;
  }

  #drop(key: string): void {
    const origin = this.#origins.get(key) as Origin;
    for (const connection of origin.idle ?? []) connection.destroy();
    origin.idle = null;
    this.#origins.delete(key);
  }
}
