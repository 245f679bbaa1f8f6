import { ABANDONED, SENT, type SiteProfile } from '../../model/fetching.js';
import { because } from '../../model/reasons.js';
import { LONGEST_TIMER_MS } from '../../model/timers.js';
import { FetchError } from '../faults.js';

/** The default deadline is never further off than this, or two idle timeouts. Each 2 KB move it on by a second. */
const DEFAULT_DEADLINE_MS = 60_000;
const LEAST_BYTES_PER_MS = 2;

/** Keeps a request's idle timeout and deadline, with one timer that a chunk never has to touch. */
export class Watchdog {
  readonly #allowance: number;
  #deadlineAt: number;
  #idleAt: number;
  #timer: NodeJS.Timeout | undefined;
  #pendingCheck: NodeJS.Immediate | undefined;

  constructor(
    private readonly limits: Pick<SiteProfile, 'timeout' | 'deadline'>,
    private readonly expire: (error: FetchError) => void,
  ) {
    const now = performance.now();
    this.#allowance = limits.deadline ?? Math.max(DEFAULT_DEADLINE_MS, 2 * limits.timeout);
    this.#deadlineAt = now + this.#allowance;
    this.#idleAt = now + limits.timeout;
    this.#wait(Math.min(this.#allowance, limits.timeout));
  }

  received(bytes: number): void {
    const now = performance.now();
    this.#idleAt = now + this.limits.timeout;
    if (this.limits.deadline !== null) return;
    this.#deadlineAt = Math.min(now + this.#allowance, this.#deadlineAt + bytes / LEAST_BYTES_PER_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    clearImmediate(this.#pendingCheck);
  }

  #wait(ms: number): void {
    // If this thread has been held up, data may be waiting, so the sockets are read first.
    const afterReading = (): void => {
      this.#pendingCheck = setImmediate(() => this.#check());
    };
    this.#timer = setTimeout(afterReading, Math.min(LONGEST_TIMER_MS, Math.ceil(ms)));
  }

  #check(): void {
    const { timeout, deadline } = this.limits;
    const left = Math.min(this.#idleAt, this.#deadlineAt) - performance.now();
    if (left > 0) {
      this.#wait(left);
    } else if (this.#idleAt <= this.#deadlineAt) {
      this.expire(new FetchError('timeout', because('idleTimeout', timeout), true));
    } else {
      const reason = deadline === null ? because('tooSlow', LEAST_BYTES_PER_MS) : because('deadline', deadline);
      this.expire(new FetchError('timeout', reason));
    }
  }
}

const ABANDONMENT_MS = 50;

/** For a browser's request, which must not hold its spider once its page has been read. */
export function watchProgress(progress: Int32Array, fail: (error: FetchError) => void): NodeJS.Timeout {
  Atomics.compareExchange(progress, 0, 0, SENT);
  const check = (): unknown => progress[0] === ABANDONED && fail(new FetchError('timeout', because('abandoned')));
  return setInterval(check, ABANDONMENT_MS);
}
