import { baseFor } from '../config/sites/Sites.js';
import { discardPayload, takePayload } from '../model/body/payload.js';
import { firstOf } from '../model/firstOf.js';
import { BRINGS_SITEMAPS } from '../model/flags.js';
import { type QueuedRequest, withoutValidators } from '../model/QueuedRequest.js';
import { because } from '../model/reasons.js';
import { type ParseResult, releaseLinks, type Visit } from '../model/Visit.js';
import { confirms } from '../spiders/sites/responses.js';
import type { Scheduler } from '../spiders/sites/Scheduler.js';
import type { Fetched, SiteSession } from '../spiders/sites/SiteSession.js';
import type { Thinkers } from '../thinkers/ThinkerPool.js';
import type { CrawlPart } from './Feature.js';
import { discard, type Outcome, redirectIn } from './Outcome.js';
import { type PlacedRequest, type PlanningContext, RequestPlanner } from './RequestPlanner.js';
import type { SpiderContext } from './SpiderContext.js';
import {
  afterParserRules,
  partlyRead,
  type ResponseVisit,
  refused,
  unreadable,
  visitOf,
  withParseResult,
} from './visits.js';

export interface VisitingContext extends PlanningContext {
  acceptsAnyChange?: boolean;
  crawl: Pick<SpiderContext['crawl'], 'encodingOf'>;
  errors: Pick<SpiderContext['errors'], 'add'>;
}

/** Takes a request to its visit: site, spider, parser rules, thinker and the library's caller. It needs no store. */
export class Visitor {
  #atSites = 0;
  readonly #planner: RequestPlanner;

  constructor(
    private readonly context: VisitingContext,
    private readonly thinkers: Thinkers,
    private readonly scheduler: Scheduler,
    private readonly parts: CrawlPart[],
  ) {
    this.#planner = new RequestPlanner(context, parts);
  }

  /** How many requests are with their site: in its queue, in a backoff, or at a spider. */
  get atSites(): number {
    return this.#atSites;
  }

  /** Cancels the given requests that still wait, and returns how many. Their `visit` promises never settle. */
  drop(site: string, requests: Set<QueuedRequest>): number {
    const dropped = this.scheduler.sessionOf(site).drop(requests);
    this.#atSites -= dropped;
    return dropped;
  }

  async visit(request: QueuedRequest): Promise<Visit> {
    const session = this.scheduler.sessionOf(request.site);

    if (request.isLastTry) await this.#atSite(session.prepareLastTry());
    // The base URL is read together with the sitemaps that robots.txt names.
    if (request.flags & BRINGS_SITEMAPS && !this.#planner.isRecent(this.#place(request, session))) {
      await this.#atSite(session.readRobots());
    }
    if (this.#planner.isRecent(this.#place(request, session))) return { result: 'recent' };

    const next = (hasPriority: boolean): Promise<Outcome> => this.#fetchAndRead(request, session, hasPriority);
    let outcome = await (firstOf(this.parts, (part) => part.visit?.(request, session, next)) ?? next(false));
    if (outcome.visit.parseResult?.needsExamining || redirectIn(outcome) !== undefined) {
      const again = (from?: string): Promise<Outcome> =>
        this.#fetchAndRead(withoutValidators(request), session, true, from);
      for (const part of this.parts) outcome = (await part.examine?.(request, outcome, again)) ?? outcome;
    }
    const { visit, page } = outcome;

    if (page) await this.context.sink?.take(...page);
    return visit;
  }

  async readOutsideCrawl(request: QueuedRequest): Promise<Outcome | undefined> {
    const session = this.scheduler.sessionOf(request.site);
    await session.readRobots();
    // With other settings or another release, the link to the page might no longer be followed.
    if (session.robots.refusal(session.site, request.url) || !this.#planner.isReadAlike(this.#place(request, session)))
      return undefined;
    const outcome = await this.#fetchAndRead(withoutValidators(request), session, true);
    discard(outcome, request, this.context.output.bodiesDir);
    return outcome;
  }

  /** A request with priority goes before the site's queue, even while the queue is held back. */
  async #fetchAndRead(
    request: QueuedRequest,
    session: SiteSession,
    hasPriority: boolean,
    from?: string,
  ): Promise<Outcome> {
    const pageRequest = this.#planner.forSpider(this.#place(request, session));
    if (from !== undefined) pageRequest.url = from;
    this.#atSites++;
    const fetched =
      firstOf(this.parts, (part) => part.responseTo?.(pageRequest)) ??
      (await (hasPriority ? session.sendFirst(pageRequest) : session.fetch(request, pageRequest)));
    this.#atSites--;
    if (!('response' in fetched)) return { visit: fetched };
    const { status, headers, timeMs } = fetched.response;
    if (status !== 304 || (pageRequest.etag ?? pageRequest.lastModified) === undefined) {
      const outcome = await this.#read(request, session, fetched);
      discardPayload(fetched.response.payload);
      return outcome;
    }
    if (!confirms(headers, pageRequest)) return this.#fetchAndRead(withoutValidators(request), session, hasPriority);
    return { visit: { result: 'unchanged', timeMs: Math.round(timeMs), decisions: fetched.decisions } };
  }

  async #read(request: QueuedRequest, session: SiteSession, fetched: Fetched): Promise<Outcome> {
    const { thinkers } = this;
    const { response } = fetched;

    const placed = this.#place(request, session);
    const [visit, isToBeRead] = this.#screen(placed, fetched);
    if (!isToBeRead) return { visit, fetched };

    const submission = this.#planner.forThinker(placed, response);
    if (response.mime === 'text/css')
      submission.task.referrerEncoding = await this.context.crawl.encodingOf(request.referrer);
    const read = await session.whileUnread(
      firstOf(this.parts, (part) => part.think?.(submission, session)) ?? thinkers.think<ParseResult>(submission),
    );
    if ('failed' in read) return { visit: { ...visit, result: read.failed, copy: undefined } };
    if ('crash' in read) return { visit: unreadable(visit, 'crash', because('thinkerCrash', read.crash)) };
    if ('error' in read)
      return { visit: unreadable(visit, read.pastLimit ? 'size' : 'parse', because('text', read.error)) };

    const [{ task }, { value: parseResult }] = [submission, read];
    const { body, features, refusal, unreadable: unread } = parseResult;
    if (unread && (!unread.definite || (request.copy?.hasRecords && !this.context.acceptsAnyChange))) {
      releaseLinks(parseResult);
      return { visit: unreadable(visit, 'parse', because('text', unread.reason)) };
    }
    parseResult.body = undefined;
    if (refusal) releaseLinks(parseResult);
    const page: Outcome['page'] = task.returnsBody && !refusal ? [task, body ?? takePayload(task.payload)] : undefined;
    return { visit: withParseResult(visit, parseResult), fetched, features, page };
  }

  #screen(placed: PlacedRequest, fetched: Fetched): [visit: ResponseVisit, isToBeRead: boolean] {
    const { request, site } = placed;
    const { status, tooLargeToParse, payload, headers } = fetched.response;
    const received = visitOf(request.url, fetched, this.#planner.readingOf(placed));
    const refusal = firstOf(this.parts, (part) => part.screen?.(fetched.response));
    if (refusal) return [refused(received, refusal), false];
    if (status >= 300) return [received, status >= 400 && this.#planner.readsErrors && request.grant === 'full'];
    const visit = afterParserRules(received, placed, this.context.errors.add);
    if (visit.result.state === 'PARSE_IGNORED') return [visit, false];
    if (tooLargeToParse && request.grant === 'full') {
      return [partlyRead(visit, 'size', because('parseLimit', site.settings.max.parseBytes)), false];
    }
    return [visit, (payload ?? headers.refresh) !== undefined];
  }

  async #atSite(wait: Promise<void> | undefined): Promise<void> {
    this.#atSites++;
    await wait;
    this.#atSites--;
  }

  #place(request: QueuedRequest, { site, robots }: SiteSession): PlacedRequest {
    const sitemaps = request.flags & BRINGS_SITEMAPS && site.settings.useSitemaps ? robots.sitemaps : undefined;
    return { request, site, base: baseFor(request, site, this.context.store.state.base), sitemaps };
  }
}
