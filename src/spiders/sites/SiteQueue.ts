import type { Job } from '../../model/Job.js';
import type { Visit } from '../../model/Visit.js';

/** A request's place in line. `resolve` lets it go, or with a visit ends it without a request. */
export interface Turn {
  /** None for an errand: robots.txt, or a request of the login. */
  job: Job | undefined;
  resolve(refusal: Visit | undefined): void;
}

/** One site's waiting requests: the errands first, then the jobs in the store's order. */
export class SiteQueue {
  readonly #errands: Turn[] = [];
  #turns: Turn[] = [];

  /** How many jobs wait. */
  get length(): number {
    return this.#turns.length;
  }

  get hasErrand(): boolean {
    return this.#errands.length > 0;
  }

  get firstJob(): Job | undefined {
    return this.#turns[0]?.job;
  }

  /** A job that comes back from a spider or a backoff takes its old place. */
  join(job: Job | undefined): Promise<Visit | undefined> {
    return new Promise((resolve) => {
      const isBehind = (turn: Turn | undefined): boolean => (turn?.job?.position ?? 0) > (job as Job).position;
      if (!job) this.#errands.push({ job, resolve });
      else if (isBehind(this.#turns.at(-1))) this.#turns.splice(this.#turns.findIndex(isBehind), 0, { job, resolve });
      else this.#turns.push({ job, resolve });
    });
  }

  refuseFirstJob(refusal: Visit): void {
    this.#turns.shift()?.resolve(refusal);
  }

  startFirst(): void {
    (this.#errands.shift() ?? this.#turns.shift())?.resolve(undefined);
  }

  /** Forgets those of the jobs that still wait, and answers how many they are. Their turn never comes. */
  drop(jobs: Set<Job>): number {
    const before = this.length;
    this.#turns = this.#turns.filter(({ job }) => !jobs.has(job as Job));
    return before - this.length;
  }
}
