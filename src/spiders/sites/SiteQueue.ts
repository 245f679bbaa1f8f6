import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { Visit } from '../../model/Visit.js';

/** A request's place in the queue. `resolve` starts the request, or with a visit ends it unsent. */
export interface Entry {
  /** Undefined for a priority request, such as that for robots.txt. */
  request: QueuedRequest | undefined;
  resolve(refusal: Visit | undefined): void;
}

/** One site's waiting requests: the priority requests first, then the others in the store's order. */
export class SiteQueue {
  readonly #priorityRequests: Entry[] = [];
  #entries: Entry[] = [];

  /** How many requests wait, not counting priority requests. */
  get length(): number {
    return this.#entries.length;
  }

  get hasPriorityRequest(): boolean {
    return this.#priorityRequests.length > 0;
  }

  get firstRequest(): QueuedRequest | undefined {
    return this.#entries[0]?.request;
  }

  /** Resolves when the request may start. A request that was cancelled or is retried takes its old place. */
  join(request: QueuedRequest | undefined): Promise<Visit | undefined> {
    return new Promise((resolve) => {
      const isBehind = (entry: Entry | undefined): boolean =>
        (entry?.request?.position ?? 0) > (request as QueuedRequest).position;
      if (!request) this.#priorityRequests.push({ request, resolve });
      else if (isBehind(this.#entries.at(-1)))
        this.#entries.splice(this.#entries.findIndex(isBehind), 0, { request, resolve });
      else this.#entries.push({ request, resolve });
    });
  }

  refuseFirstRequest(refusal: Visit): void {
    this.#entries.shift()?.resolve(refusal);
  }

  startFirst(): void {
    (this.#priorityRequests.shift() ?? this.#entries.shift())?.resolve(undefined);
  }

  /** Removes the given requests, and returns how many of them still waited. Their `join` never settles. */
  drop(requests: Set<QueuedRequest>): number {
    const before = this.length;
    this.#entries = this.#entries.filter(({ request }) => !requests.has(request as QueuedRequest));
    return before - this.length;
  }
}
