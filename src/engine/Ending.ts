import { failureMessage } from '../api/errors.js';
import type { Summary } from '../api/events.js';

/** How a crawl ends. The first cause counts, but a failure or an interruption still overtakes a good end. */
export class Ending {
  outcome: Summary['outcome'] | undefined;
  /** Resolves when fetching has to stop, for whatever cause. */
  readonly reached: Promise<void>;
  /** Resolves at a failure or an interruption. */
  readonly broken: Promise<void>;
  #reach: () => void = () => undefined;
  #break: () => void = () => undefined;

  constructor(private readonly report: (problem: string) => void) {
    this.reached = new Promise((resolve) => {
      this.#reach = resolve;
    });
    this.broken = new Promise((resolve) => {
      this.#break = resolve;
    });
  }

  get isBroken(): boolean {
    return this.outcome === 'failed' || this.outcome === 'interrupted';
  }

  end(outcome: Summary['outcome']): void {
    const bad = outcome === 'failed' || outcome === 'interrupted';
    if (this.outcome === undefined || (bad && !this.isBroken)) this.outcome = outcome;
    this.#reach();
    if (bad) this.#break();
  }

  readonly fail = (error: unknown): void => {
    this.report(failureMessage(error));
    this.end('failed');
  };
}
