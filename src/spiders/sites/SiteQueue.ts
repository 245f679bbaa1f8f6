import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { Visit } from '../../model/Visit.js';

/** A request's place in line. `resolve` lets it go, or with a visit ends it without a request. */
export interface Turn {
  /** None for an errand: robots.txt, or a request of the login. */
  request: QueuedRequest | undefined;
  resolve(refusal: Visit | undefined): void;
}

/** One site's waiting requests: the errands first, then the jobs in the store's order. */
export class SiteQueue {
  readonly #priorityRequests: Turn[] = [];
  #turns: Turn[] = [];

  /** How many jobs wait. */
  get length(): number {
    return this.#turns.length;
  }

  get hasPriorityRequest(): boolean {
    return this.#priorityRequests.length > 0;
  }

  get firstRequest(): QueuedRequest | undefined {
    return this.#turns[0]?.request;
  }

  /** A job that comes back from a spider or a backoff takes its old place. */
  join(request: QueuedRequest | undefined): Promise<Visit | undefined> {
    return new Promise((resolve) => {
      const isBehind = (turn: Turn | undefined): boolean =>
        (turn?.request?.position ?? 0) > (request as QueuedRequest).position;
      if (!request) this.#priorityRequests.push({ request, resolve });
      else if (isBehind(this.#turns.at(-1)))
        this.#turns.splice(this.#turns.findIndex(isBehind), 0, { request, resolve });
      else this.#turns.push({ request, resolve });
    });
  }

  refuseFirstRequest(refusal: Visit): void {
    this.#turns.shift()?.resolve(refusal);
  }

  startFirst(): void {
    (this.#priorityRequests.shift() ?? this.#turns.shift())?.resolve(undefined);
  }

  /** Forgets those of the jobs that still wait, and answers how many they are. Their turn never comes. */
  drop(requests: Set<QueuedRequest>): number {
    const before = this.length;
    this.#turns = this.#turns.filter(({ request }) => !requests.has(request as QueuedRequest));
    return before - this.length;
  }
}
