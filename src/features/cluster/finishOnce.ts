import { setTimeout as sleep } from 'node:timers/promises';
import type { CrawlState } from '../../model/rows.js';
import type { Conclusion } from '../../spiders/sites/Coordinator.js';
import type { PostgresStorage } from '../../store/storage/postgres/PostgresStorage.js';
import type { PostgresTables } from '../../store/storage/postgres/PostgresTables.js';

/** The database session through which this node commits. It lives on the store's thread. */
export interface Committer {
  /** The process's name in the `receipts` table. */
  process: string;
  /** Makes an empty commit, which shows that the node is alive. */
  heartbeat(): Promise<void>;
  /** Until `releaseLease`, sends heartbeats, and fails every commit once another node is the finisher. */
  holdLease(): Promise<void>;
  releaseLease(): Promise<void>;
  /** Rejects if another node has taken over. */
  confirmLease(): Promise<void>;
}

const POLL_MS = 100;
const GROUP = 'conclusion';

// Null without a finisher. Its receipt shows when it last committed. After a server restart it gets one lease to
// return.
const FINISHER_ALIVE = `
  SELECT CASE WHEN finisher IS NOT NULL THEN EXISTS (
    SELECT FROM receipts WHERE process = finisher
      AND greatest(made, pg_postmaster_start_time()) > clock_timestamp() - $1 * interval '1 ms'
  ) END FROM crawl`;

async function claim(store: PostgresTables, process: string, leaseMs: number): Promise<'mine' | 'taken' | 'done'> {
  const { phase, tally } = (await store.state()) as CrawlState;
  const [[alive]] = await store.query<[boolean | null]>(FINISHER_ALIVE, leaseMs);
  if (alive) return 'taken';
  if (phase === 'finished' || (phase === 'paused' && tally.states.DISCOVERED && alive === null)) return 'done';
  await store.query('UPDATE crawl SET finisher = $1', process);
  await store.removeValues(GROUP);
  return 'mine';
}

async function storedConclusion(store: PostgresTables): Promise<Conclusion | undefined> {
  const json = (await store.values(GROUP)).get('json');
  return json === undefined ? undefined : JSON.parse(json);
}

async function isFinisher(store: PostgresTables, process: string): Promise<boolean> {
  return (await store.query('SELECT FROM crawl WHERE finisher = $1', process)).length > 0;
}

/** Does the claimed work. Resolves to false if another node has taken it over meanwhile. */
async function finish(
  storage: PostgresStorage,
  committer: Committer,
  work: () => Promise<Conclusion>,
): Promise<boolean> {
  await committer.holdLease();
  try {
    const conclusion = await work();
    return await storage.transact(async (store) => {
      if (!(await isFinisher(store, committer.process))) return false;
      await store.saveValues(GROUP, new Map([['json', JSON.stringify(conclusion)]]));
      await store.query('UPDATE crawl SET finisher = NULL');
      return true;
    });
  } catch (error) {
    if (await storage.read((store) => isFinisher(store, committer.process)).catch(() => true)) throw error;
    return false;
  } finally {
    await committer.releaseLease();
  }
}

/**
 * Runs the end-of-crawl work on one node while the others wait, and on the next if that one falls silent. The claim
 * is in PostgreSQL, since Redis may forget it while the work goes on.
 */
export async function finishOnce(
  storage: PostgresStorage,
  committer: Committer,
  leaseMs: number,
  signal: AbortSignal,
  work: () => Promise<Conclusion>,
): Promise<Conclusion | undefined> {
  for (;;) {
    await committer.heartbeat();
    const turn = await storage.transact((store) => claim(store, committer.process, leaseMs));
    if (turn === 'mine' && (await finish(storage, committer, work))) return undefined;
    if (turn === 'done') return storage.read(storedConclusion);
    await sleep(POLL_MS, undefined, { signal });
  }
}
