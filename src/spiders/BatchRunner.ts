import { messageOf } from '../api/errors.js';
import { decodeBody } from '../model/body/contentCoding.js';
import { takePayload } from '../model/body/payload.js';
import type { FetchFault, FetchResponse } from '../model/fetching.js';
import { because } from '../model/reasons.js';
import { asksForPause } from '../model/retries.js';
import { changedDomains, isWithin } from './cookieChanges.js';
import type { Fetcher } from './Fetcher.js';

import type { Outbox } from './Outbox.js';
import type { BatchedRequest, RequestBatch, SpiderResult } from './protocol.js';

const MOST_ROBOTS_BYTES = 32 << 20;
const UNSENT: FetchFault = { cause: 'unsent', reason: because('unsent'), retryable: true, timeMs: 0 };

/** One site's batches, joined. */
interface SiteWork extends RequestBatch {
  running: number;
  /** How many of the site's responses have asked for a pause, and how many of these are still being read. */
  pauses: number;
  pendingPauses: number;
}

/** A pause or a changed cookie. It cancels the batches that the main thread sent before it had seen that message. */
interface Invalidation {
  messageNumber: number;
  covers(batch: RequestBatch): boolean;
}

/** The response to a request outside the crawl has no one reader, which would free its shared memory. */
const isOutsideCrawl = ({ read }: BatchedRequest): boolean => read === 'page' || read === 'any';

async function withRobotsRules(response: FetchResponse, userAgent: string): Promise<SpiderResult> {
  const { payload, ...rest } = response;
  try {
    const { parseRobots } = await import('./robots/parseRobots.js');
    const body = decodeBody(takePayload(payload), response.headers['content-encoding'], MOST_ROBOTS_BYTES);
    return { ...rest, robots: parseRobots(body, userAgent) };
  } catch (error) {
    return { cause: 'protocol', reason: because('text', messageOf(error)), retryable: false, timeMs: response.timeMs };
  }
}

/** Sends a spider's batches, and cancels the unstarted requests when a response asks for a pause or changes a cookie. */
export class BatchRunner {
  readonly #sites = new Map<string, SiteWork>();
  #invalidations: Invalidation[] = [];

  constructor(
    private readonly fetcher: Fetcher,
    private readonly outbox: Pick<Outbox, 'number' | 'addResult' | 'addCookies'>,
  ) {}

  accept(batches: RequestBatch[], lastSeen: number): void {
    this.#invalidations = this.#invalidations.filter(({ messageNumber }) => messageNumber > lastSeen);
    for (const batch of batches) {
      const { site, atOnce, requests } = batch;
      if (this.#invalidations.some(({ covers }) => covers(batch))) {
        this.#cancelUnstarted(batch);
        continue;
      }
      const work = this.#sites.get(site) ?? { site, atOnce, requests: [], running: 0, pauses: 0, pendingPauses: 0 };
      this.#sites.set(site, work);
      work.atOnce = atOnce;
      work.requests.push(...requests);
      this.#startNext(work);
    }
  }

  cancel(site: string): void {
    this.#cancelUnstarted(this.#sites.get(site));
  }

  #cancelUnstarted(batch: RequestBatch | undefined): void {
    for (const { id } of batch?.requests.splice(0) ?? []) this.outbox.addResult(id, UNSENT, true);
  }

  #invalidate(covers: Invalidation['covers']): void {
    this.#invalidations.push({ messageNumber: this.outbox.number, covers });
    for (const work of this.#sites.values()) if (work.requests.length > 0 && covers(work)) this.#cancelUnstarted(work);
  }

  #startNext(work: SiteWork): void {
    while (work.pendingPauses === 0 && work.running < work.atOnce && work.requests.length > 0) {
      void this.#run(work, work.requests.shift() as BatchedRequest);
    }
    if (work.running === 0) this.#sites.delete(work.site);
  }

  async #run(work: SiteWork, request: BatchedRequest): Promise<void> {
    const pausesBefore = work.pauses;
    let isPaused = false;
    const head = (response: FetchResponse): void => {
      if (response.setCookies && request.site.useCookies) this.#sendCookies(request, response.setCookies);
      isPaused = asksForPause(response);
      if (!isPaused) return;
      work.pauses++;
      work.pendingPauses++;
    };
    work.running++;
    let result: SpiderResult = await this.fetcher.fetch(request, { maySend: () => work.pauses === pausesBefore, head });
    if ('status' in result && request.read === 'robots' && result.status < 300) {
      result = await withRobotsRules(result, request.site.userAgent);
    } else if ('status' in result && result.payload && 'memory' in result.payload && isOutsideCrawl(request)) {
      result.payload = { bytes: takePayload(result.payload) };
    }
    work.running--;
    this.outbox.addResult(request.id, result, isPaused || work.requests.length <= work.atOnce);
    if (isPaused) {
      work.pendingPauses--;
      this.#invalidate(({ site }) => site === work.site);
    }

    this.#startNext(work);
  }

  #sendCookies({ url, cookie }: BatchedRequest, setCookies: string[]): void {
    const domains = changedDomains(url, cookie, setCookies);
    this.outbox.addCookies(url, setCookies, domains.length > 0);
    if (domains.length > 0)
      this.#invalidate(({ requests }) => domains.some((domain) => isWithin(requests[0].url, domain)));
  }
}
