import { codeOf } from '../../../api/errors.js';
import type { Connection } from './Connection.js';

const LOCK_NOT_AVAILABLE = '55P03';

// The server's own idle timeout misses a client that froze halfway through a query or its result.
const END_FROZEN_WRITER = `
  SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
  WHERE locktype = 'advisory' AND granted AND classid = $1 AND objid = $2 AND objsubid = 2
    AND datname = current_database() AND usename = current_user
    AND wait_event_type = 'Client' AND state_change < clock_timestamp() - $3 * interval '1 ms'`;

/** The two advisory locks of one crawl. */
export class CrawlLocks {
  readonly #writing: [number, number];
  readonly #crawling: string;

  constructor(
    private readonly connection: Connection,
    schema: string,
  ) {
    const [high, low] = [schema.slice(-14, -7), schema.slice(-7)].map((digits) => Number.parseInt(digits, 16));
    this.#writing = [high, low];
    // Locks with one key are apart from those with two.
    this.#crawling = String((BigInt(high) << 32n) + BigInt(low));
  }

  /** Begins a transaction once no other process has one on this crawl, and resolves to the rows of `firstQuery`. */
  async begin<Columns extends unknown[]>(firstQuery: string): Promise<Columns[]> {
    const { connection } = this;
    for (;;) {
      try {
        const lock = `SELECT pg_advisory_xact_lock(${this.#writing.join(', ')})`;
        return await connection.script<Columns>(`BEGIN; ${lock}; SET LOCAL lock_timeout = 0; ${firstQuery}`);
      } catch (error) {
        if (codeOf(error) !== LOCK_NOT_AVAILABLE) throw error;
        await connection.rollBack();
        await connection.query(END_FROZEN_WRITER, ...this.#writing, connection.leaseMs);
      }
    }
  }

  /** Holds the crawl for this session, alone or beside other nodes. Returns whether it could. */
  async enter(shared: boolean): Promise<boolean> {
    try {
      await this.connection.script(`SELECT pg_advisory_lock${shared ? '_shared' : ''}(${this.#crawling})`);
      return true;
    } catch (error) {
      if (codeOf(error) !== LOCK_NOT_AVAILABLE) throw error;
      return false;
    }
  }
}
