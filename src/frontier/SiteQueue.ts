import { SiteRobots } from '../robots/SiteRobots.js';
import type { Site } from '../scope/Sites.js';
import { Pace } from './Pace.js';
import type { PageTask, RobotsTask } from './Task.js';

/** The least number of a site's pages that may wait for a thinker before its fetching stops. */
const LEAST_UNREAD = 128;

/** One site's part of the frontier. */
export class SiteQueue {
  readonly pace: Pace;
  readonly robots = new SiteRobots();
  readonly tasks: PageTask[] = [];
  /** Goes before all other tasks. */
  robotsTask: RobotsTask | undefined;
  /** Tasks that sit out a backoff. */
  delayed = 0;
  fetching = 0;
  /** Fetched, and not yet read by a thinker. */
  unread = 0;
  /** Answers in a row that asked for a wait too long to sit out. */
  refusals = 0;
  /** Why the site is asked no more. */
  closed: string | undefined;
  timer: NodeJS.Timeout | undefined;

  /** `lookUp` gives the site in its present role. */
  constructor(private readonly lookUp: () => Site) {
    this.pace = new Pace(this.site);
  }

  get site(): Site {
    return this.lookUp();
  }

  get hasRoom(): boolean {
    const { spiders } = this.site.settings;
    return this.fetching < spiders && this.unread < Math.max(LEAST_UNREAD, 2 * spiders);
  }
}
