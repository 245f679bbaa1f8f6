import { type QueuedRequest, unpackRequest } from '../model/QueuedRequest.js';
import type { Coordinator, CoordinatorHost } from '../spiders/sites/Coordinator.js';
import type { Store } from './Store.js';

/** The least and the most requests in memory for one site. */
const LEAST_PER_SITE = 16;
const MOST_PER_SITE = 768;
/** How many requests the sites share, each within its two bounds, until the most are in memory. */
const SHARED_REQUESTS = 6000;
const MOST_REQUESTS = 30_000;
/** The most sites with requests in memory, unless the spiders could keep more busy. */
const MOST_SITES = 1000;

/** For a crawl in one process: keeps the first waiting rows of each site in memory. */
export class QueueWindow implements Coordinator {
  /** For each site in memory: its requests that are not committed, and the last position read. */
  readonly #open = new Map<string, { requests: number; cursor: number }>();
  /** The sites in memory that may have rows past their cursor. */
  readonly #unread = new Set<string>();
  /** The unread sites that are running low on requests. */
  readonly #due = new Set<string>();
  /** The sites that have waiting rows, and no place in memory yet. */
  readonly #outside = new Set<string>();
  /** The sites of a long list that come after those, a line each. On the heap they would count four times their size. */
  readonly #later: Buffer[] = [];
  readonly #mostSites: number;
  #host: CoordinatorHost | undefined;
  #filling: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    spiders: number,
  ) {
    this.#mostSites = Math.max(MOST_SITES, 2 * spiders);
  }

  async start(host: CoordinatorHost): Promise<void> {
    this.#defer(await this.store.read((store) => store.waitingSites()));
    this.#host = host;
    this.#consider([]);
  }

  onDispatch(site: string): void {
    this.#consider([site]);
  }

  committed(queued: Map<string, number[]>, requests: QueuedRequest[]): void {
    const sites = new Set(queued.keys());
    // A commit without requests brings starting points.
    if (requests.length === 0) this.#defer([...sites]);
    else sites.forEach(this.#noteRows);
    requests.forEach(({ site }) => {
      const open = this.#open.get(site);
      if (open) open.requests--;
      // A request whose copy is recent is never sent, so `onDispatch` does not hear of it.
      sites.add(site);
    });
    this.#consider(sites);
  }

  async finishOnce(work: () => Promise<unknown>): Promise<undefined> {
    await work();
  }

  async close(): Promise<void> {
    this.#host = undefined;
    await this.#filling;
  }

  readonly #noteRows = (site: string): void => {
    (this.#open.has(site) ? this.#unread : this.#outside).add(site);
  };

  #defer(sites: string[]): void {
    for (let at = 0; at < sites.length; at += MOST_SITES)
      this.#later.push(Buffer.from(sites.slice(at, at + MOST_SITES).join('\n')));
  }

  #consider(given: Iterable<string>): void {
    const host = this.#host;
    if (!host) return;
    const sites = [...given];
    while (this.#outside.size < this.#mostSites && this.#later.length > 0) {
      const next = String(this.#later.shift()).split('\n');
      next.forEach(this.#noteRows);
      sites.push(...next);
    }
    const sharing = this.#unread.size + this.#outside.size + 1;
    const share = host.waiting() < MOST_REQUESTS ? Math.floor(SHARED_REQUESTS / sharing) : 0;
    const limit = Math.max(LEAST_PER_SITE, Math.min(MOST_PER_SITE, share));
    for (const site of sites) {
      if (this.#unread.has(site)) {
        if (host.waiting(site) <= limit / 2) this.#due.add(site);
      } else if (this.#open.get(site)?.requests === 0) this.#open.delete(site);
    }
    if (this.#filling !== undefined) return;
    for (const site of this.#open.size < this.#mostSites ? this.#outside : []) {
      this.#outside.delete(site);
      this.#due.add(site);
      if (this.#open.set(site, { requests: 0, cursor: 0 }).size >= this.#mostSites) break;
    }
    if (this.#due.size === 0) return;
    const due = [...this.#due];
    this.#due.clear();
    this.#filling = this.#fill(host, due, limit).then(() => {
      this.#filling = undefined;
      this.#consider(due.filter((site) => !this.#unread.has(site)));
    }, host.fail);
  }

  async #fill(host: CoordinatorHost, sites: string[], limit: number): Promise<void> {
    const opens = sites.map((site) => this.#open.get(site) as { requests: number; cursor: number });
    for (const site of sites) this.#unread.delete(site);
    // The read counts as a request, so that the site keeps its place meanwhile.
    for (const open of opens) open.requests++;
    const cursors = sites.map((site, index): [string, number] => [site, opens[index].cursor]);
    (await this.store.service.take(cursors, limit)).forEach((packed, index) => {
      const [requests, open] = [packed.map(unpackRequest), opens[index]];
      if (requests.length === limit) this.#unread.add(sites[index]);
      open.requests += requests.length - 1;
      open.cursor = requests.at(-1)?.position ?? open.cursor;
      host.add(requests);
    });
  }
}
