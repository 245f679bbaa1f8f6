import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { CrawlState } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';
import type { CoordinatorHost } from '../../spiders/sites/Coordinator.js';
import type { ClusterPace } from './ClusterPace.js';
import type { LaneJob, LaneQueue } from './LaneQueue.js';
import { type LaneReader, MOST_ROWS_PER_BATCH } from './LaneReader.js';
import type { Lease, Leases } from './Leases.js';
import { slotsOf } from './lanes.js';

/** The most rows in one node's memory. */
const MOST_ROWS = 30_000;
/**
 * Sets a batch's size. A larger batch costs less per row, but at the end of a crawl it keeps the other nodes waiting.
 */
const ROWS_PER_SLOT = 16;
const MOST_LANES_PER_READ = 16;
/** For this long, spiders are reserved for a new lane whose site has not begun, as while its robots.txt is fetched. */
const WARM_UP_MS = 500;

export interface HolderParts {
  host: CoordinatorHost;
  queue: LaneQueue;
  reader: LaneReader;
  leases: Leases;
  pace: ClusterPace;
  leaseMs: number;
}

function stateKeyOf(state: CrawlState | undefined): string {
  return JSON.stringify([state?.base, state?.cookieVersion]);
}

/** Takes lanes through their life on this node: leases each, reads a batch, and releases it once that is committed. */
export class LaneHolder {
  readonly #warming = new Set<Lease>();
  #stateKey: string | undefined;

  constructor(private readonly parts: HolderParts) {}

  /** How many more slots this node can use. It takes no more, for another node may have spiders to spare. */
  get room(): number {
    const { host, leases, pace } = this.parts;
    if (leases.rowCount >= MOST_ROWS) return 0;
    let room = host.spareSpiders();
    for (const lease of this.#warming) {
      const readAt = lease.readAt as number;
      if (pace.lastPageAt(lease.lane.site) > readAt || performance.now() > readAt + WARM_UP_MS)
        this.#warming.delete(lease);
      else room -= Math.min(lease.slots, lease.rows.size);
    }
    return room;
  }

  async takeLanes(signal: AbortSignal): Promise<void> {
    const taken: Lease[] = [];
    for (let slots = 0; taken.length < MOST_LANES_PER_READ && slots < this.room; ) {
      const job = await this.parts.queue.take(taken.length === 0);
      if (!job) break;
      if (signal.aborted) return this.parts.queue.giveBack(job);
      taken.push(this.#lease(job));
      slots += taken[taken.length - 1].slots;
    }
    await this.#read(taken);
    for (const lease of taken) this.#warming.add(lease);
  }

  /** Reads more rows for the lanes whose slots are idle because a slow page or a backoff holds up their batch. */
  topUp(): Promise<void> {
    const { host, leases, pace } = this.parts;
    const heldUp = leases.all().filter(({ lane, rows, readAt }) => {
      if (readAt === undefined || performance.now() < readAt + WARM_UP_MS) return false;
      const session = host.sessionOf(lane.site);
      const idle = session.queue.length === 0 && pace.slotsInUse(session) < leases.slotsOn(lane.site);
      return idle && rows.size > 0 && rows.size < MOST_ROWS_PER_BATCH;
    });
    return this.#read(leases.rowCount < MOST_ROWS ? heldUp : []);
  }

  /** Distrusts a failure under a lapsed lease: the requests of a frozen process time out as it wakes. */
  trusts(row: QueuedRequest, { result }: Visit): boolean {
    if (typeof result === 'string' || result.state !== 'FETCH_ERROR') return true;
    const lease = this.parts.leases.of(row);
    if (!lease) return false;
    if (performance.now() < lease.validUntil) return true;
    lease.skipped = true;
    this.parts.leases.removeRow(row);
    this.release([row.site]);
    return false;
  }

  /** Releases these sites' finished lanes, as soon as no request in flight needs their slots. */
  release(sites: Iterable<string>): void {
    const { host, leases, pace } = this.parts;
    const leaving: Lease[] = [];
    for (const site of sites) {
      const held = leases.on(site);
      let spare = held.reduce((sum, { slots }) => sum + slots, 0) - pace.slotsInUse(host.sessionOf(site));
      for (const lease of held) {
        if (lease.readAt === undefined || lease.rows.size > 0 || lease.slots > spare) continue;
        spare -= lease.slots;
        leases.remove(lease);
        leaving.push(lease);
      }
    }
    if (leaving.length > 0) this.#requeue(leaving).catch(host.fail);
  }

  async renew(): Promise<void> {
    const { host, leases, pace, queue, leaseMs } = this.parts;
    const held = leases.all();
    if (held.length === 0) return;
    const askedAt = performance.now();
    const lost = await queue.renew(held.map(({ job }) => job));
    const lapsed = held.filter(({ validUntil }) => validUntil <= performance.now());
    for (const lease of held) {
      if (lost.has(lease.job.id as string)) this.#drop(lease);
      else lease.validUntil = askedAt + leaseMs;
    }
    if (lapsed.length > 0) pace.askAgain();
    for (const { lane } of lapsed) host.wake(lane.site);
  }

  async giveBack(): Promise<void> {
    const held = this.parts.leases.all();
    for (const lease of held) this.#drop(lease);
    await Promise.all(held.map(({ job }) => this.parts.queue.giveBack(job)));
  }

  #lease(job: LaneJob): Lease {
    const { host, leases, leaseMs } = this.parts;
    const lane = { ...job.data };
    // Redis has lost the earlier job of this lane, and the next renewal has yet to tell.
    for (const earlier of leases.on(lane.site)) if (earlier.lane.index === lane.index) this.#drop(earlier);
    const slots = slotsOf(host.siteFor(lane.site), lane.index);
    const validUntil = performance.now() + leaseMs;
    const lease: Lease = { job, lane, slots, rows: new Set(), readAt: undefined, validUntil, skipped: false };
    leases.add(lease);
    return lease;
  }

  async #read(wanted: Lease[]): Promise<void> {
    if (wanted.length === 0) return;
    const { host, leases, reader } = this.parts;
    const lanes = wanted.map(({ lane }) => lane);
    const batches = await reader.nextRows(lanes, ROWS_PER_SLOT);
    // The commit that queued these rows may also have moved the base URL, or stored a cookie that they need.
    if (stateKeyOf(await reader.state()) !== this.#stateKey) this.#stateKey = stateKeyOf(await host.catchUp());
    wanted.forEach((lease, index) => {
      if (!leases.has(lease)) return;
      // The lane's job may date from before a --fresh, when positions were higher.
      if (lease.readAt === undefined && batches[index].length === 0) lease.skipped = true;
      leases.addRows(lease, batches[index]);
      host.add(batches[index]);
    });
    this.release(new Set(lanes.map(({ site }) => site)));
  }

  /** Reads the store only after the lanes' jobs are gone, since BullMQ has ignored every offer while they existed. */
  async #requeue(leaving: Lease[]): Promise<void> {
    const { queue, reader } = this.parts;
    await Promise.all(leaving.map(({ job }) => queue.complete(job)));
    const lanes = leaving.map(({ lane, skipped }) => (skipped ? { ...lane, after: 0 } : lane));
    const next = await reader.nextRows(lanes, 1);
    await queue.offer(lanes.filter((_, index) => next[index].length > 0));
  }

  #drop(lease: Lease): void {
    this.parts.leases.remove(lease);
    this.parts.host.drop(lease.lane.site, lease.rows);
  }
}
