import type { PostgresStorage } from '../../store/storage/postgres/PostgresStorage.js';

const RENEWALS_PER_LEASE = 4;

/**
 * A node's hold on a cluster's end-of-crawl work. It is renewed on the store's thread, since a plugin's `finish` may
 * block the main thread. Until it is released, each transaction fails if another node has taken over.
 */
export class FinisherLease {
  readonly #timer: NodeJS.Timeout;
  #renewedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly storage: PostgresStorage,
    private readonly leaseMs: number,
  ) {
    storage.isFinisher = true;
    // A failed renewal can be ignored: the same error fails the work's own commits.
    this.#timer = setInterval(() => void this.#renew().catch(() => undefined), leaseMs / RENEWALS_PER_LEASE).unref();
  }

  /** Rejects if the lease is lost. Asks the server only if the last renewal is too old to tell. */
  async confirm(): Promise<void> {
    if (performance.now() - this.#renewedAt > this.leaseMs / 2) await this.#renew();
  }

  release(): void {
    clearInterval(this.#timer);
    this.storage.isFinisher = false;
  }

  async #renew(): Promise<void> {
    const askedAt = performance.now();
    await this.storage.transact(async () => undefined);
    this.#renewedAt = askedAt;
  }
}
