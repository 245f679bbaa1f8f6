import { messageOf } from '../api/errors.js';
import { decodeBody } from '../model/body/contentCoding.js';
import { takePayload } from '../model/body/payload.js';
import type { FetchFault, FetchResponse } from '../model/fetching.js';
import { because } from '../model/reasons.js';
import { asksForPause } from '../model/retries.js';
import { changedDomains, isWithin } from './cookieChanges.js';
import type { Fetcher } from './Fetcher.js';
import type { HeldBodies } from './HeldBodies.js';
import type { RequestBatch, SpiderResult } from './protocol.js';
import type { Reporter } from './Reporter.js';

const MOST_ROBOTS_BYTES = 32 << 20;
const UNSENT: FetchFault = { cause: 'unsent', reason: because('unsent'), retryable: true, timeMs: 0 };

type BatchedRequest = RequestBatch['requests'][number];

/** One site's permits, joined. */
interface SiteWork extends RequestBatch {
  running: number;
  /** How many of its answers have asked for a pause, and how many of those are still coming in. */
  pauses: number;
  unreportedPauses: number;
}

/** News that voids the permits which were given before the main thread had heard it. */
interface Stop {
  report: number;
  voids(batch: RequestBatch): boolean;
}

const isForMainThread = ({ read }: BatchedRequest): boolean => read === 'page' || read === 'any';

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

/** Works through a spider's permits, and hands back what it has not started when an answer changes the terms. */
export class BatchRunner {
  readonly #sites = new Map<string, SiteWork>();
  #stops: Stop[] = [];

  constructor(
    private readonly fetcher: Fetcher,
    private readonly reporter: Reporter,
    private readonly bodies: HeldBodies,
  ) {}

  accept(batches: RequestBatch[], heard: number): void {
    this.#stops = this.#stops.filter(({ report }) => report > heard);
    for (const batch of batches) {
      const { site, atOnce, requests } = batch;
      if (this.#stops.some(({ voids }) => voids(batch))) {
        this.#handBack(batch);
        continue;
      }
      const work = this.#sites.get(site) ?? { site, atOnce, requests: [], running: 0, pauses: 0, unreportedPauses: 0 };
      this.#sites.set(site, work);
      work.atOnce = atOnce;
      work.requests.push(...requests);
      this.#startNext(work);
    }
  }

  recall(site: string): void {
    this.#handBack(this.#sites.get(site));
  }

  #handBack(batch: RequestBatch | undefined): void {
    for (const { id } of batch?.requests.splice(0) ?? []) this.reporter.addResult(id, UNSENT, true);
  }

  #stop(voids: Stop['voids']): void {
    this.#stops.push({ report: this.reporter.number, voids });
    for (const work of this.#sites.values()) if (work.requests.length > 0 && voids(work)) this.#handBack(work);
  }

  #startNext(work: SiteWork): void {
    while (work.unreportedPauses === 0 && work.running < work.atOnce && work.requests.length > 0) {
      void this.#run(work, work.requests.shift() as BatchedRequest);
    }
    if (work.running === 0) this.#sites.delete(work.site);
  }

  async #run(work: SiteWork, request: BatchedRequest): Promise<void> {
    const pausesBefore = work.pauses;
    let isPaused = false;
    const head = (response: FetchResponse): void => {
      if (response.setCookies && request.site.useCookies) this.#reportCookies(request, response.setCookies);
      isPaused = asksForPause(response);
      if (!isPaused) return;
      work.pauses++;
      work.unreportedPauses++;
    };
    work.running++;
    let result: SpiderResult = await this.fetcher.fetch(request, { maySend: () => work.pauses === pausesBefore, head });
    if ('status' in result && request.read === 'robots' && result.status < 300) {
      result = await withRobotsRules(result, request.site.userAgent);
    } else if ('status' in result && result.payload && 'bytes' in result.payload && !isForMainThread(request)) {
      result.held = this.bodies.hold(request.id, result.payload.bytes);
      result.payload = undefined;
    }
    work.running--;
    this.reporter.addResult(request.id, result, isPaused || work.requests.length <= work.atOnce);
    if (isPaused) {
      work.unreportedPauses--;
      this.#stop(({ site }) => site === work.site);
    }
    if (this.bodies.isFull) this.#handBack(work);
    this.#startNext(work);
  }

  #reportCookies({ url, cookie }: BatchedRequest, setCookies: string[]): void {
    const domains = changedDomains(url, cookie, setCookies);
    this.reporter.addCookies(url, setCookies, domains.length > 0);
    if (domains.length > 0) this.#stop(({ requests }) => domains.some((domain) => isWithin(requests[0].url, domain)));
  }
}
