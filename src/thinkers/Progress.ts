const NONE = -1n;

/** Which task of a batch a thinker is at, and since when. The main thread can read this while the thinker is stuck. */
export class Progress {
  /** One value, so that a read is atomic: the clock's milliseconds, and in the low 16 bits the task's index. */
  readonly #cell: BigInt64Array;

  constructor(readonly memory: SharedArrayBuffer = new SharedArrayBuffer(8)) {
    this.#cell = new BigInt64Array(memory);
    this.end();
  }

  begin(index: number): void {
    Atomics.store(this.#cell, 0, (nowMs() << 16n) | BigInt(index));
  }

  end(): void {
    Atomics.store(this.#cell, 0, NONE);
  }

  /** Undefined while no task of the batch runs. */
  get running(): { index: number; ms: number } | undefined {
    const value = Atomics.load(this.#cell, 0);
    return value === NONE ? undefined : { index: Number(value & 0xffffn), ms: Number(nowMs() - (value >> 16n)) };
  }
}

/** Unlike `performance.now()`, this clock is the same on every thread. */
function nowMs(): bigint {
  return process.hrtime.bigint() / 1_000_000n;
}
