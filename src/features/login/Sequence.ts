/** Runs a login's checks one at a time, so that one new session serves them all. A failure rejects all later work. */
export class Sequence {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(work: () => Promise<T>): Promise<T> {
    const queued = this.#last.then(work);
    this.#last = queued;
    return queued;
  }
}
