import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../../api/plugin.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { Visit } from '../../model/Visit.js';
import type { Conclusion, Coordinator, CoordinatorHost } from '../../spiders/sites/Coordinator.js';
import type { PostgresStorage } from '../../store/storage/postgres/PostgresStorage.js';
import { ClusterPace } from './ClusterPace.js';
import { type Committer, finishOnce } from './finishOnce.js';
import { LaneHolder } from './LaneHolder.js';
import { KEY_PREFIX, LaneQueue } from './LaneQueue.js';
import { LaneReader } from './LaneReader.js';
import { Leases } from './Leases.js';
import { lanesOfPositions } from './lanes.js';
import type { RedisLink } from './RedisLink.js';
import { SiteGates } from './SiteGates.js';

const TICK_MS = 200;
const RENEWALS_PER_LEASE = 10;
/** Rebuilding the queue from the store takes at most one part in this many of one node's time. */
const REBUILD_SHARE = 20;
/** How long a closing node waits for Redis. Its leases expire anyway, so a clean leave is optional. */
const CLOSE_WAIT_MS = 1000;

/** Coordinates one node of a cluster: hands out the requests of the lanes that the node leases. */
export class ClusterCoordinator implements Coordinator {
  readonly sharedPace: ClusterPace;
  readonly #leases = new Leases();
  readonly #queue: LaneQueue;
  readonly #reader: LaneReader;
  readonly #prefix: string;
  readonly #fetching = new AbortController();
  readonly #open = new AbortController();
  #host!: CoordinatorHost;
  #holder: LaneHolder | undefined;
  #onRoom: () => void = () => undefined;
  #finished = false;

  constructor(
    private readonly redis: RedisLink,
    /** A second session, so that reading a lane does not wait behind a commit that waits for the lock. */
    private readonly storage: PostgresStorage,
    private readonly committer: Committer,
    private readonly leaseMs: number,
    private readonly log: Log,
  ) {
    this.#prefix = `${KEY_PREFIX}:${storage.id}`;
    this.#queue = new LaneQueue(redis.commands, storage.id, leaseMs);
    this.#reader = new LaneReader(storage, (key) => this.#host.siteFor(key));
    this.sharedPace = new ClusterPace(this.#leases, new SiteGates(redis, this.#prefix), leaseMs, {
      wake: (site): void => this.#host.wake(site),
      freed: (site): void => this.#freed([site]),
      fail: this.#fail,
    });
  }

  async start(host: CoordinatorHost): Promise<void> {
    const { redis, leaseMs, sharedPace: pace } = this;
    const [queue, reader, leases] = [this.#queue, this.#reader, this.#leases];
    const holder = new LaneHolder({ host: { ...host, fail: this.#fail }, queue, reader, leases, pace, leaseMs });
    this.#host = host;
    this.#holder = holder;
    redis.watch(leaseMs, (message) => this.log.warn(message), this.#fail);
    // Redis may come back empty and give these lanes to other nodes, so no lease is valid until it is renewed.
    redis.commands.on('close', () => {
      for (const lease of leases.all()) lease.validUntil = 0;
    });
    this.#work(holder).catch(this.#fail);
  }

  trusts(request: QueuedRequest, visit: Visit): boolean {
    return (this.#holder as LaneHolder).trusts(request, visit);
  }

  committed(queued: Map<string, number[]>, requests: QueuedRequest[]): void {
    const lanes = [...queued]
      .flatMap(([site, positions]) => lanesOfPositions(this.#host.siteFor(site), positions))
      .filter(({ site, index }) => !this.#leases.on(site).some(({ lane }) => lane.index === index));
    this.#queue.offer(lanes).catch(this.#fail);
    for (const request of requests) this.#leases.removeRow(request);
    this.#freed(new Set(requests.map(({ site }) => site)));
  }

  async finishOnce(work: () => Promise<Conclusion>): Promise<Conclusion | undefined> {
    this.#fetching.abort();
    const other = await finishOnce(this.storage, this.committer, this.leaseMs, this.#open.signal, async () => {
      await this.#host.catchUp();
      return work();
    });
    this.#finished = (await this.#host.catchUp()).phase === 'finished';
    return other;
  }

  confirmFinisher(): Promise<void> {
    return this.committer.confirmLease();
  }

  async close(): Promise<void> {
    if (this.#open.signal.aborted) return;
    this.#fetching.abort();
    this.#open.abort();
    const briefly = (work: Promise<void> | undefined): Promise<void> =>
      Promise.race([work, sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
    await briefly(this.#finished ? this.#queue.remove() : this.#holder?.giveBack());
    await briefly(this.#queue.close());
    this.redis.close();
    await this.storage.close();
  }

  /** Errors after the fetching are ignored, since nothing depends on Redis then. */
  readonly #fail = (error: unknown): void => {
    if (!this.#fetching.signal.aborted) this.#host.fail(error);
  };

  #freed(sites: Iterable<string>): void {
    if (this.#fetching.signal.aborted) return;
    this.#holder?.release(sites);
    this.#onRoom();
  }

  async #work(holder: LaneHolder): Promise<void> {
    const renewalMs = this.leaseMs / RENEWALS_PER_LEASE;
    // Redis and PostgreSQL have separate loops: leases are renewed while PostgreSQL is down, and the crawl's end is
    // noticed while Redis is down.
    this.#repeat(TICK_MS, async () => {
      await this.#host.catchUp();
      await holder.topUp();
      this.#onRoom();
    });
    await Promise.all([this.#queue.start(), this.sharedPace.start()]);
    await this.#rebuild();
    this.#repeat(renewalMs, () => holder.renew());
    this.#repeat(renewalMs, () => this.#rebuildIfDue());
    for (const { signal } = this.#fetching; !signal.aborted; await nextTurn()) {
      if (holder.room > 0) await holder.takeLanes(signal);
      else await new Promise<void>((resolve) => (this.#onRoom = resolve));
    }
  }

  #repeat(everyMs: number, work: () => Promise<void>): void {
    const loop = async (): Promise<void> => {
      for (;;) {
        await sleep(everyMs, undefined, { signal: this.#fetching.signal });
        await work();
      }
    };
    loop().catch(this.#fail);
  }

  /**
   * Due once per lease, since a node may die between a commit and its offer; and at once if Redis has lost its keys.
   */
  async #rebuildIfDue(): Promise<void> {
    const key = `${this.#prefix}:rebuilt`;
    if ((await this.redis.commands.set(key, '', 'PX', this.leaseMs, 'NX')) === null) return;
    const startedAt = performance.now();
    await this.#rebuild();
    const restMs = Math.ceil((performance.now() - startedAt) * REBUILD_SHARE);
    if (restMs > this.leaseMs) await this.redis.commands.pexpire(key, restMs);
  }

  async #rebuild(): Promise<void> {
    await this.#queue.offer(await this.#reader.waitingLanes());
  }
}
