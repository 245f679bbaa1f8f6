import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { CONNECT_TIMEOUT_MS, PATIENCE_IN_LEASES, type Server } from '../Server.js';
import { fromStored, toStored } from './storedText.js';

const RECONNECT_MS = 250;
/** The SQLSTATEs of a broken connection, a server that stops or starts, and a session that idled too long. */
const SESSION_ENDED = /^(08|57P0[1235]|25P03)/;

// Every query is written for an index. A crawl's tables grow faster than the planner's statistics follow, and a plan
// that suited an empty table would make the crawl quadratic.
const PLANNER_SETTINGS = ['enable_seqscan', 'enable_bitmapscan', 'enable_hashjoin', 'enable_mergejoin', 'jit']
  .map((name) => `SET ${name} = off`)
  .join('; ');

const PARSERS = new Map<number, (text: string) => unknown>([
  [pg.types.builtins.INT8, Number],
  [pg.types.builtins.TEXT, fromStored],
]);

const types = {
  getTypeParser: (oid: number): ((text: string) => unknown) => PARSERS.get(oid) ?? pg.types.getTypeParser(oid),
} as pg.CustomTypesConfig;

class ConnectionLost extends Error {}

/** One session with the server, opened again when it is lost. Its users must take turns. */
export class Connection {
  /** Prepares each session after the first. */
  onReopen: () => Promise<void> = async () => undefined;
  #client: pg.Client | undefined;
  #lostAt: number | undefined;
  #closed = false;
  #posted: Promise<unknown>[] = [];
  readonly #statementNames = new Map<string, string>();

  constructor(
    readonly server: Server,
    readonly leaseMs: number,
    private readonly warn: (message: string) => void,
  ) {}

  async open(): Promise<void> {
    const client = new pg.Client({
      connectionString: this.server.url,
      fallback_application_name: 'jspider',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      pipeline: true,
      keepAlive: true,
      keepAliveInitialDelayMillis: this.leaseMs,
      types,
    });
    // The next query reports the error.
    client.on('error', () => undefined);
    this.#client = client;
    await client.connect();
    await this.script(`${PLANNER_SETTINGS}; SET default_transaction_isolation = 'read committed';
      SET lock_timeout = ${Math.ceil(this.leaseMs / 4)}; SET idle_in_transaction_session_timeout = ${this.leaseMs};
      SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`);
  }

  /** One prepared statement. Its rows are arrays. */
  async query<Columns extends unknown[]>(text: string, ...parameters: unknown[]): Promise<Columns[]> {
    const result = this.#execute<Columns>(text, parameters);
    await this.#settlePosted();
    return result;
  }

  /** Sends a write of a transaction without waiting for it. Its failure is thrown by the next query or script. */
  post(text: string, ...parameters: unknown[]): void {
    this.#posted.push(this.#execute(text, parameters));
  }

  async rollBack(): Promise<void> {
    this.#posted = [];
    await this.script('ROLLBACK');
  }

  async #settlePosted(): Promise<void> {
    for (const write of this.#posted.splice(0)) await write;
  }

  #execute<Columns extends unknown[]>(text: string, parameters: unknown[]): Promise<Columns[]> {
    const name = this.#statementNames.get(text) ?? `s${this.#statementNames.size}`;
    this.#statementNames.set(text, name);
    const config = { name, text, values: parameters.map(toStored), rowMode: 'array' as const };
    const result = this.#send((client) => client.query<Columns>(config)).then(({ rows }) => rows);
    // After an earlier statement's failure nobody waits for this one's.
    result.catch(() => undefined);
    return result;
  }

  /** Several statements without parameters, in one round trip. Resolves to the rows of the last. */
  async script<Columns extends unknown[]>(text: string): Promise<Columns[]> {
    await this.#settlePosted();
    const results = await this.#send((client) => client.query<Columns>({ text, rowMode: 'array' }));
    return [results].flat().at(-1)?.rows ?? [];
  }

  /** Calls `work` again, on a new session, whenever the session ends under it. */
  async persist<T>(work: () => Promise<T>): Promise<T> {
    while (!this.#closed) {
      try {
        if (!this.#client) await this.#reopen();
        const result = await work();
        this.#lostAt = undefined;
        return result;
      } catch (error) {
        if (!(error instanceof ConnectionLost)) {
          this.#lostAt = undefined;
          throw error;
        }
        void this.#endSession();
        if (this.#lostAt === undefined) this.warn(`Lost ${this.server.name} (${error.message}). Trying again.`);
        this.#lostAt ??= performance.now();
        const patienceMs = this.leaseMs * PATIENCE_IN_LEASES;
        if (performance.now() > this.#lostAt + patienceMs) throw this.server.gone(patienceMs, error.cause);
        await sleep(RECONNECT_MS);
      }
    }
    throw new Error(`The connection to ${this.server.name} has been closed.`);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#endSession();
  }

  #endSession(): Promise<void> | undefined {
    const client = this.#client;
    this.#client = undefined;
    return client?.end().catch(() => undefined);
  }

  async #reopen(): Promise<void> {
    await this.open().catch((error) => {
      throw new ConnectionLost(error.message, { cause: error });
    });
    await this.onReopen();
  }

  async #send<T>(call: (client: pg.Client) => Promise<T>): Promise<T> {
    try {
      return await call(this.#client as pg.Client);
    } catch (error) {
      if (error instanceof pg.DatabaseError && !SESSION_ENDED.test(error.code ?? '')) {
        throw Object.assign(error, { message: `${this.server.name}: ${error.message}` });
      }
      throw new ConnectionLost((error as Error).message, { cause: error });
    }
  }
}
