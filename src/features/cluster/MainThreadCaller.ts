import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_TIMEOUT_MS = 250;

class MainThreadBusy extends Error {}

/**
 * A commit asks the main thread for the rules' decisions while it holds the crawl's lock. So that one busy node does
 * not hold up a cluster, this rolls such a commit back, and makes it again when the main thread is free.
 */
export class MainThreadCaller {
  #timeoutMs = FIRST_TIMEOUT_MS;

  constructor(private readonly ping: () => Promise<void>) {}

  /** Only the wait for the main thread's turn is limited. The call itself may take as long as it needs. */
  async call<T>(call: () => Promise<T>): Promise<T> {
    const [pong, result] = [this.ping(), call()];
    result.catch(() => undefined);
    const timer = new AbortController();
    const tooLate = sleep(this.#timeoutMs, true, { signal: timer.signal });
    if (await Promise.race([pong, tooLate]).finally(() => timer.abort())) throw new MainThreadBusy();
    return result;
  }

  /** Repeats work that `call` has given up on. Each further try waits twice as long, so that one gets through. */
  async persist<T>(work: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        const result = await work();
        if (tries > 0) this.#timeoutMs = FIRST_TIMEOUT_MS;
        return result;
      } catch (error) {
        if (!(error instanceof MainThreadBusy)) throw error;
        this.#timeoutMs *= 2;
        await this.ping();
      }
    }
  }
}
