import { randomUUID } from 'node:crypto';
import { ConfigError } from '../../../api/errors.js';
import { Semaphore } from '../../../model/Semaphore.js';
import { migrate } from '../../migration/migrate.js';
import { checkFormat, FORMAT_VERSION, otherReleaseAtWork, type Storage } from '../Storage.js';
import type { Connection } from './Connection.js';
import { CrawlLocks } from './CrawlLocks.js';
import { PostgresTables } from './PostgresTables.js';
import { privateCopyOf, schemaOf, tablesFor } from './schema.js';

/** A process crawls alone, crawls as a node of a cluster, or only reads. */
export type StorageRole = 'alone' | 'node' | 'reader';

/** One crawl in a PostgreSQL database. */
export class PostgresStorage implements Storage {
  /** Tells this crawl from all others, in other databases too. */
  id = '';
  readonly process = randomUUID();
  readonly place: string;
  /** While set, a transaction fails unless this process holds the cluster's end-of-crawl work. */
  isFinisher = false;
  /** The users of the one connection take turns. */
  readonly #mutex = new Semaphore(1);
  readonly #tables: PostgresTables;
  readonly #locks: CrawlLocks;
  /** How often the crawl had been cleared when this process last wrote, and within the present transaction. */
  #clearings: number | undefined;
  #ownClearings = 0;
  #transactions = 0;

  constructor(
    private readonly connection: Connection,
    private readonly name: string,
  ) {
    this.place = `The crawl "${name}" in ${connection.server.name}`;
    this.#tables = new PostgresTables(connection, () => this.#ownClearings++);
    this.#locks = new CrawlLocks(connection, schemaOf(name));
  }

  /** Makes the crawl's tables if there are none. */
  async open(role: StorageRole): Promise<void> {
    const { connection } = this;
    const enter = async (): Promise<boolean> => {
      await connection.script(`SET search_path = ${schemaOf(this.name)}`);
      return role === 'reader' || this.#locks.enter(role === 'node');
    };
    if (!(await enter())) {
      throw new ConfigError(
        `${this.place} is being crawled by another process. To share it, give every process jspider.cluster.url; ` +
          'for a separate crawl, set jspider.storage.config.crawl.',
      );
    }
    // The lost session may linger with the lock, so a refusal is no reason to stop.
    connection.onReopen = async (): Promise<void> => void (await enter());
    if (role !== 'reader') await connection.persist(() => this.#create());
    const [[format, id]] = await this.read((store) => store.query<[number, string]>('SELECT format, id FROM crawl'));
    checkFormat(format, this.place);
    this.id = id;
    if (format === FORMAT_VERSION) return;
    if (role !== 'reader') return connection.persist(() => this.#migrate());
    connection.onReopen = (): Promise<void> => this.#migrateCopy();
    await connection.persist(connection.onReopen);
  }

  /** A failure leaves its transaction to end with the connection. */
  async #migrate(): Promise<void> {
    const [[format]] = await this.#locks.begin<[number]>('SELECT format FROM crawl');
    // Another node may have been quicker.
    if (format < FORMAT_VERSION) {
      if (await this.othersAtWork()) throw otherReleaseAtWork(this.place);
      await migrate(this.#tables, 'postgres');
    }
    await this.connection.script('COMMIT');
  }

  /** A reader leaves the crawl as it is, since the release that wrote it may still be at work. */
  async #migrateCopy(): Promise<void> {
    const { connection } = this;
    await connection.script('DISCARD TEMP');
    await connection.script(privateCopyOf(this.name));
    const [[format]] = await connection.script<[number]>('SELECT format FROM crawl');
    if (format < FORMAT_VERSION) await migrate(this.#tables, 'postgres');
  }

  async #create(): Promise<void> {
    const exists = `SELECT 1 FROM pg_namespace WHERE nspname = '${schemaOf(this.name)}'`;
    const found = await this.#locks.begin(exists);
    await this.connection.script(`${found.length === 0 ? tablesFor(this.name) : ''} COMMIT`);
  }

  read<T>(work: (store: PostgresTables) => Promise<T>): Promise<T> {
    return this.#mutex.run(() => this.connection.persist(() => work(this.#tables)));
  }

  /** Each commit leaves a receipt, so that a commit whose acknowledgement was lost is not made twice. */
  transact<T>(work: (transaction: PostgresTables) => Promise<T>): Promise<T> {
    const { connection, process, isFinisher } = this;
    const number = ++this.#transactions;
    let result: T;
    const attempt = async (): Promise<T> => {
      try {
        const [[clearings, finisher, receipt]] = await this.#locks.begin<[number, string | null, number | null]>(
          `SELECT clearings, finisher, (SELECT number FROM receipts WHERE process = '${process}') FROM crawl`,
        );
        if (receipt !== number) {
          this.#checkClearings(clearings);
          if (isFinisher && finisher !== process) throw new Error('Another node has taken over the end-of-crawl work.');
          this.#clearings = clearings;
          this.#ownClearings = 0;
          result = await work(this.#tables);
        }
        await connection.script(`INSERT INTO receipts VALUES ('${process}', ${number}, clock_timestamp(), pg_backend_pid())
          ON CONFLICT (process) DO UPDATE SET number = ${number}, made = excluded.made, pid = excluded.pid; COMMIT`);
        this.#clearings = (this.#clearings ?? 0) + this.#ownClearings;
        return result;
      } catch (error) {
        await connection.rollBack().catch(() => undefined);
        throw error;
      }
    };
    return this.#mutex.run(() => connection.persist(attempt));
  }

  /** Whether another process that has written to the crawl is still connected. Only within `transact`. */
  async othersAtWork(): Promise<boolean> {
    const sql = 'SELECT FROM receipts JOIN pg_stat_activity USING (pid) WHERE process <> $1 AND backend_start < made';
    return (await this.connection.query(sql, this.process)).length > 0;
  }

  /** After another process's `clear`, the ids that this process remembers belong to other rows. */
  #checkClearings(clearings: number): void {
    if (this.#clearings === undefined || clearings === this.#clearings) return;
    throw new Error('Another process has started this crawl over.');
  }

  close(): Promise<void> {
    return this.#mutex.run(async () => {
      if (this.#transactions > 0) {
        await this.connection.query('DELETE FROM receipts WHERE process = $1', this.process).catch(() => undefined);
      }
      await this.connection.close();
    });
  }
}
