import type { SiteProfile } from '../../model/fetching.js';
import { isFailingStatus } from '../../model/gaps.js';
import { Recent } from '../../model/Recent.js';
import { unlessAborted } from '../../model/unlessAborted.js';
import type { Visit } from '../../model/Visit.js';
import type { Fetched } from './SiteSession.js';

const LIFETIME_MS = 10 * 60_000;
const MOST_FILES = 1000;
/** The crawl that was fetching a file may have been cancelled, and its request then never ends. */
const MOST_WAIT_MS = 5000;

interface Entry {
  fetched?: Fetched;
  fetchedAt: number;
  underWay?: Promise<unknown>;
}

/** The responses to requests for robots.txt, for all crawls of a process that ask with the same headers. */
export class RobotsFiles {
  readonly #entries = new Recent<Entry>(MOST_FILES);

  async through(url: string, profile: SiteProfile, send: () => Promise<Fetched | Visit>): Promise<Fetched | Visit> {
    const key = JSON.stringify([url, profile.userAgent, profile.secretHeaders]);
    const entry = this.#entries.get(key, () => ({ fetchedAt: 0 }));
    if (entry.underWay !== undefined) {
      await unlessAborted(entry.underWay, AbortSignal.timeout(MOST_WAIT_MS)).catch(() => undefined);
    }
    if (entry.fetched && Date.now() - entry.fetchedAt < LIFETIME_MS) return entry.fetched;

    const sending = send().then((result) => {
      if ('response' in result && !isFailingStatus(result.response.status)) {
        Object.assign(entry, { fetched: result, fetchedAt: Date.now() });
      }
      return result;
    });
    entry.underWay = sending;
    return sending.finally(() => {
      entry.underWay = undefined;
    });
  }
}
