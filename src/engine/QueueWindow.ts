import { type QueuedRequest, unpackRequest } from '../model/QueuedRequest.js';
import type { Coordinator, CoordinatorHost } from '../spiders/sites/Coordinator.js';
import type { Store } from './Store.js';

/** The most requests in memory over all sites, then the least and the most for one site. */
const MOST_REQUESTS = 30_000;
const LEAST_PER_SITE = 16;
const MOST_PER_SITE = 768;
/** How many requests the sites share, each within its two bounds. */
const SHARED_REQUESTS = 6000;

/** For a crawl in one process: keeps the first waiting rows of each site in memory. */
export class QueueWindow implements Coordinator {
  /** The last position read, by site. */
  readonly #cursors = new Map<string, number>();
  /** The sites that may have rows past their cursor. */
  readonly #unread = new Set<string>();
  /** The unread sites that are running low on requests. */
  readonly #due = new Set<string>();
  #host: CoordinatorHost | undefined;
  #filling: Promise<void> | undefined;

  constructor(private readonly store: Store) {}

  async start(host: CoordinatorHost): Promise<void> {
    const sites = await this.store.read((store) => store.waitingSites());
    this.#host = host;
    for (const site of sites) this.#unread.add(site);
    this.#consider(sites);
  }

  onDispatch(site: string): void {
    this.#consider([site]);
  }

  committed(queued: Map<string, number[]>, requests: QueuedRequest[]): void {
    for (const site of queued.keys()) this.#unread.add(site);
    // A request whose copy is recent is never sent, so `onDispatch` does not hear of it.
    this.#consider(new Set([...queued.keys(), ...requests.map(({ site }) => site)]));
  }

  async finishOnce(work: () => Promise<unknown>): Promise<undefined> {
    await work();
  }

  async close(): Promise<void> {
    this.#host = undefined;
    await this.#filling;
  }

  get #perSite(): number {
    const share = Math.floor(SHARED_REQUESTS / (this.#unread.size + 1));
    return Math.max(LEAST_PER_SITE, Math.min(MOST_PER_SITE, share));
  }

  #consider(sites: Iterable<string>): void {
    const host = this.#host;
    if (!host) return;
    const limit = this.#perSite;
    for (const site of sites) if (this.#unread.has(site) && host.waiting(site) <= limit / 2) this.#due.add(site);
    if (this.#filling || this.#due.size === 0 || host.waiting() >= MOST_REQUESTS) return;
    this.#filling = this.#fill(host, limit).then(() => {
      this.#filling = undefined;
      this.#consider([]);
    }, host.fail);
  }

  async #fill(host: CoordinatorHost, limit: number): Promise<void> {
    const sites: [site: string, after: number][] = [];
    for (const site of this.#due) {
      if (host.waiting() + sites.length * limit >= MOST_REQUESTS) break;
      sites.push([site, this.#cursors.get(site) ?? 0]);
      this.#unread.delete(site);
      this.#due.delete(site);
    }
    for (const packed of await this.store.service.take(sites, limit)) {
      const requests = packed.map(unpackRequest);
      const last = requests.at(-1);
      if (!last) continue;
      if (requests.length === limit) this.#unread.add(last.site);
      this.#cursors.set(last.site, last.position);
      host.add(requests);
    }
  }
}
