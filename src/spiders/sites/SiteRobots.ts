import type { SiteInfo, SpiderEvent } from '../../api/events.js';
import type { Cause } from '../../api/records.js';
import type { Site } from '../../config/sites/Sites.js';
import { isFailingStatus } from '../../model/gaps.js';
import type { Reason } from '../../model/Reason.js';
import { because, wordsOf } from '../../model/reasons.js';
import type { Decision } from '../../model/rows.js';
import { withoutFragment } from '../../model/url/target.js';
import { unanswered, type Visit } from '../../model/Visit.js';
import type { SpiderResponse } from '../protocol.js';
import { forbiddingRule, type RobotsRules } from '../robots/robotsRules.js';
import { isRedirect, redirectTarget } from './responses.js';

/** RFC 9309 2.4. */
const LIFETIME_MS = 24 * 60 * 60 * 1000;
/** A file that could not be fetched is asked for again this soon. */
const FAILURE_LIFETIME_MS = 30_000;
/** RFC 9309 2.3.1.2 asks for at least five. */
const MOST_REDIRECTS = 10;
const ACCEPTED: Decision[] = [['spider', 'robots.txt', 'accept']];

/** Asks for a URL, with retries. */
type Get = (url: string) => Promise<SpiderResponse | { cause: Cause; reason: Reason }>;

function forbidden(cause: Cause, reason: Reason): Visit {
  return {
    result: unanswered('FETCH_FORBIDDEN', cause, reason),
    decisions: [['spider', 'robots.txt', 'forbidden', reason]],
  };
}

/** One origin's robots.txt, by RFC 9309. */
export class SiteRobots {
  /** Null when the site has no robots.txt, and undefined until that is known. */
  #rules: RobotsRules | null | undefined;
  #unreachable: Visit | undefined;
  #expiresAt = 0;

  get isDue(): boolean {
    return Date.now() >= this.#expiresAt;
  }

  /** If robots.txt could not be fetched, makes it due again before the next page. */
  forgetFailure(): void {
    if (this.#unreachable) this.#expiresAt = 0;
  }

  get sitemaps(): string[] {
    return this.#rules?.sitemaps ?? [];
  }

  crawlDelayMs({ settings }: Site): number {
    return settings.robots.obey ? Math.min(settings.max.wait, this.#rules?.crawlDelayMs ?? 0) : 0;
  }

  /** The decisions to store for a URL that robots.txt allows. */
  decisions({ settings }: Site): Decision[] | undefined {
    return settings.robots.obey && this.#rules ? ACCEPTED : undefined;
  }

  /** The visit to store for a URL that is forbidden; undefined for one that is allowed. */
  refusal({ settings }: Site, url: string): Visit | undefined {
    if (!settings.robots.obey) return undefined;
    if (!this.#rules) return this.#unreachable;
    const rule = forbiddingRule(this.#rules, withoutFragment(url));
    if (rule !== undefined) return forbidden('robots', because('robotsRule', rule));
    const delayMs = this.#rules.crawlDelayMs ?? 0;
    if (delayMs <= settings.max.wait) return undefined;
    return forbidden('wait', because('robotsDelay', delayMs / 1000));
  }

  /** Fetches robots.txt, and resolves to the events to announce. */
  async read({ key, baseSite, settings }: Site, get: Get): Promise<SpiderEvent[]> {
    const site: SiteInfo = { origin: key, baseSite };
    const response = settings.robots.fetch ? await followRedirects(`${key}/robots.txt`, get) : undefined;
    this.#expiresAt = Date.now() + LIFETIME_MS;
    if (response && ('cause' in response || isFailingStatus(response.status))) {
      this.#expiresAt = Date.now() + FAILURE_LIFETIME_MS;
      const { cause, reason }: { cause: Cause; reason: Reason } =
        'cause' in response ? response : { cause: 'status', reason: because('status', response.status) };
      const why = cause === 'private' ? reason : because('robotsFailed', reason);
      // A file that can no longer be reached keeps its last rules.
      if (this.#rules === undefined) this.#unreachable = forbidden(cause, why);
      return [{ type: 'RobotsTXTFetchError', site, reason: wordsOf(reason) }];
    }
    this.#rules = response?.robots ?? null;
    this.#unreachable = undefined;
    if (!this.#rules) return [{ type: settings.robots.fetch ? 'RobotsTXTMissing' : 'RobotsTXTSkipped', site }];
    const fetched: SpiderEvent = { type: 'RobotsTXTFetched', site };
    const userAgent = settings.robots.obey ? this.#rules.agent : null;
    return userAgent ? [fetched, { type: 'UserAgentObeyed', site, userAgent }] : [fetched];
  }
}

async function followRedirects(url: string, get: Get, redirects: number = 0): ReturnType<Get> {
  const response = await get(url);
  const follows = !('cause' in response) && isRedirect(response) && redirects < MOST_REDIRECTS;
  const next = follows ? redirectTarget(response, url) : undefined;
  return next?.origin ? followRedirects(next.url, get, redirects + 1) : response;
}
