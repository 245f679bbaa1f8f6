import { createHash, randomUUID } from 'node:crypto';
import type { Job, Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { bullmq } from './clients.js';
import type { Lane } from './lanes.js';

export const KEY_PREFIX = 'jspider';
const JOBS_PER_ADD = 500;

export type LaneJob = Job<Lane>;

/** One id for each lane, so BullMQ holds a lane once however often it is offered. An id may have no colon. */
function jobIdOf({ site, index }: Lane): string {
  return `${createHash('sha256').update(site).digest('base64url').slice(0, 22)}.${index}`;
}

/** The BullMQ queue of the lanes that have work. A job's lock is the lease on its lane. */
export class LaneQueue {
  readonly #queue: Queue<Lane>;
  readonly #worker: Worker<Lane>;

  constructor(
    connection: Redis,
    crawlId: string,
    private readonly leaseMs: number,
  ) {
    const options = { connection, prefix: KEY_PREFIX };
    this.#queue = new bullmq.Queue(crawlId, {
      ...options,
      streams: { events: { maxLen: 10 } },
      defaultJobOptions: { removeOnComplete: true },
    });
    // Without a processor: a node takes a job when it has spiders to spare, not up to a fixed number of jobs.
    this.#worker = new bullmq.Worker(crawlId, null, {
      ...options,
      lockDuration: leaseMs,
      stalledInterval: Math.ceil(leaseMs / 4),
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      drainDelay: 1,
    });
    // A lost connection is RedisLink's to report, and a failed command rejects.
    this.#queue.on('error', () => undefined);
    this.#worker.on('error', () => undefined);
  }

  async start(): Promise<void> {
    // `remove` pauses the queue first, and its process may have died there.
    if (await this.#queue.isPaused()) await this.#queue.resume();
    await this.#worker.startStalledCheckTimer();
  }

  /** Puts lanes at the end of the queue, but for those that are queued or leased already. */
  async offer(lanes: Lane[]): Promise<void> {
    for (let first = 0; first < lanes.length; first += JOBS_PER_ADD) {
      const part = lanes.slice(first, first + JOBS_PER_ADD);
      await this.#queue.addBulk(part.map((data) => ({ name: 'lane', data, opts: { jobId: jobIdOf(data) } })));
    }
  }

  /** Leases the next lane. With `block`, waits up to a second for one. */
  take(block: boolean): Promise<LaneJob | undefined> {
    return this.#worker.getNextJob(randomUUID(), { block });
  }

  /** Resolves to the ids of the jobs whose leases are lost. */
  async renew(jobs: LaneJob[]): Promise<Set<string>> {
    const [ids, tokens] = [jobs.map(({ id }) => id as string), jobs.map(({ token }) => token as string)];
    return new Set(await this.#worker.extendJobLocks(ids, tokens, this.leaseMs));
  }

  /** Takes the lane off the queue. That fails harmlessly if the lease is lost. */
  async complete(job: LaneJob): Promise<void> {
    await job.moveToCompleted(null, job.token as string, false).catch(() => undefined);
  }

  /** Spares the other nodes the wait for the lease to run out. */
  async giveBack(job: LaneJob): Promise<void> {
    await job.moveToWait(job.token).catch(() => undefined);
  }

  /** Deletes the queue. Every node does so as it leaves a finished crawl, so another may be halfway through. */
  async remove(): Promise<void> {
    await this.#queue.obliterate({ force: true }).catch(() => undefined);
  }

  async close(): Promise<void> {
    await Promise.all([this.#worker.close(true), this.#queue.close()]);
  }
}
