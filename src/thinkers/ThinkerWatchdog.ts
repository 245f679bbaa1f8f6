import { Progress } from './Progress.js';
import type { Submission } from './ThinkerQueue.js';

/** Aborts a batch when one of its tasks has run for longer than its own limit. Time spent waiting does not count. */
export class ThinkerWatchdog {
  readonly progress = new Progress();
  /** The task whose time limit aborted the batch. */
  overdue: Submission | undefined;
  readonly #abort = new AbortController();
  readonly #leastMs: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly tasks: Submission[]) {
    this.#leastMs = Math.min(...tasks.flatMap(({ timeLimit }) => timeLimit?.ms ?? []));
    this.#check();
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #check(): void {
    const { index = -1, ms = 0 } = this.progress.running ?? {};
    const leftMs = (this.tasks[index]?.timeLimit?.ms ?? Number.POSITIVE_INFINITY) - ms;
    if (leftMs > 0) this.#timer = setTimeout(() => this.#check(), Math.min(leftMs, this.#leastMs)).unref();
    else {
      this.overdue = this.tasks[index];
      this.#abort.abort();
    }
  }
}

/** The limit of `site.parse.timeout`. */
export function parseTimeLimit(ms: number): Submission['timeLimit'] {
  return { ms, reason: `it took longer than ${ms} ms (site.parse.timeout)` };
}
