import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { CONNECT_TIMEOUT_MS, PATIENCE_IN_LEASES, Server } from '../../store/storage/Server.js';
import { ioredis } from './clients.js';

const RECONNECT_MS = 250;
const PINGS_PER_LEASE = 4;

/** The connections to Redis. During an outage their commands wait, and are sent when Redis is back. */
export class RedisLink {
  readonly server: Server;
  readonly commands: Redis;
  readonly subscriber: Redis;
  #lastError: unknown;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(url: string) {
    this.server = new Server('Redis', url, 'jspider.cluster.url', ['redis:', 'rediss:']);
    this.commands = new ioredis.Redis(url, {
      lazyConnect: true,
      maxRetriesPerRequest: null,
      connectTimeout: CONNECT_TIMEOUT_MS,
      disconnectTimeout: RECONNECT_MS,
      retryStrategy: (): number => RECONNECT_MS,
    });
    this.subscriber = this.commands.duplicate();
    for (const client of [this.commands, this.subscriber]) {
      client.on('error', (error) => {
        this.#lastError = error;
      });
    }
  }

  async open(): Promise<void> {
    const tooLate = sleep(CONNECT_TIMEOUT_MS, undefined, { ref: false }).then(() =>
      Promise.reject(new Error('no answer')),
    );
    try {
      await Promise.race([Promise.all([this.commands.connect(), this.subscriber.connect()]), tooLate]);
      // A database number that the server lacks is only reported, and the client goes on with database 0.
      if (this.#lastError) throw this.#lastError;
    } catch (error) {
      this.close();
      throw this.server.unusable(this.#lastError ?? error);
    }
  }

  /** Counts unanswered pings, not time, so that a process that was frozen does not blame the server. */
  watch(leaseMs: number, warn: (message: string) => void, fail: (error: Error) => void): void {
    const everyMs = leaseMs / PINGS_PER_LEASE;
    let unanswered = 0;
    const answered = (): void => {
      unanswered = 0;
      this.#lastError = undefined;
    };
    this.#watchdog = setInterval(() => {
      if (unanswered === 0) this.commands.ping().then(answered, answered);
      if (unanswered === 2) warn(`${this.server.name} does not answer. Trying again.`);
      if (unanswered++ === PATIENCE_IN_LEASES * PINGS_PER_LEASE) {
        fail(this.server.gone(leaseMs * PATIENCE_IN_LEASES, this.#lastError ?? 'no answer'));
      }
    }, everyMs);
  }

  close(): void {
    clearInterval(this.#watchdog);
    this.commands.disconnect();
    this.subscriber.disconnect();
  }
}
