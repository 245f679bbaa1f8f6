import type { SpiderEvent } from '../../api/events.js';
import type { PoolLoad } from '../../spiders/sites/Load.js';

/** Averages a pool's load between two reports. */
export class ThreadPoolMonitor {
  #busy = 0;
  #blocked = 0;
  #total = 0;
  #size = 0;

  constructor(private readonly name: SpiderEvent<'ThreadPoolMonitor'>['name']) {}

  sample({ size, busy, blocked }: PoolLoad, ms: number): void {
    this.#size = size;
    this.#total += size * ms;
    this.#busy += busy * ms;
    if (blocked) this.#blocked += (size - busy) * ms;
  }

  report(): SpiderEvent {
    const busy = this.#busy / (this.#total || 1);
    const blocked = this.#blocked / (this.#total || 1);
    this.#busy = this.#blocked = this.#total = 0;
    const idle = Math.max(0, 1 - busy - blocked);
    return { type: 'ThreadPoolMonitor', name: this.name, size: this.#size, busy, blocked, idle };
  }
}
