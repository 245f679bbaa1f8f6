import type { Counts, SpiderEvent } from '../../api/events.js';
import type { Load } from '../../spiders/sites/Load.js';

/** Reports how far the whole run has come. */
export class SchedulerMonitor {
  #underWay = 0;

  constructor(private readonly counts: () => Counts) {}

  sample({ spiders, thinkers, unread }: Load): void {
    this.#underWay = spiders.busy + thinkers.busy + unread;
  }

  report(): SpiderEvent {
    const { unvisited, visited, fetchErrors, parseErrors } = this.counts();
    const running = Math.min(unvisited, this.#underWay);
    const errors = fetchErrors + parseErrors;
    return { type: 'SchedulerMonitor', waiting: unvisited - running, running, done: visited + fetchErrors, errors };
  }
}
