import type { Log } from '../api/plugin.js';
import type { Components } from '../config/components/Components.js';
import type { Settings } from '../config/settings.js';
import { Sites } from '../config/sites/Sites.js';
import { baseAt } from '../model/base.js';
import { IS_BASE, linkFlag, STARTING_POINT } from '../model/flags.js';
import type { QueuedRequest } from '../model/QueuedRequest.js';
import type { Wording } from '../model/Reason.js';
import type { RecordLines } from '../model/RecordBuffer.js';
import { because, wordsOf } from '../model/reasons.js';
import { type RequestDetails, requestAfterRedirect, startingRequest } from '../model/requests.js';
import type { Base, Result } from '../model/rows.js';
import { siteOf } from '../model/siteOf.js';
import { LONGEST_TIMER_MS } from '../model/timers.js';
import { unlessAborted } from '../model/unlessAborted.js';
import { typedRouteOf } from '../model/url/routes.js';
import { originOf, targetOf, withoutFragment } from '../model/url/target.js';
import { type ParseResult, releaseLinks, unanswered } from '../model/Visit.js';
import { LocalSpider } from '../spiders/LocalSpider.js';
import { Cookies } from '../spiders/sites/Cookies.js';
import { Scheduler } from '../spiders/sites/Scheduler.js';
import type { PaceShare } from '../spiders/sites/SitePaces.js';
import type { PageTask } from '../thinkers/protocol.js';
import type { ThinkerLoaders } from '../thinkers/Thinker.js';
import type { Thinkers } from '../thinkers/ThinkerPool.js';
import { thinkersForPages } from '../thinkers/thinkersForPages.js';
import type { Commons } from './Commons.js';
import type { ActiveFeature, CrawlPart, Feature, PageHost, PlannedCrawl } from './Feature.js';
import { oneStartingPoint } from './oneStartingPoint.js';
import { activate, isPublicOnly, thinkerSetup, wantedTypesOf } from './planning.js';
import type { LoadedPlugin } from './plugins/loadPlugins.js';
import { Secrets } from './Secrets.js';
import { Visitor } from './Visitor.js';

/** A configuration that has been read and loaded, for any number of pages. */
export interface PageSetup {
  settings: Settings;
  components: Components;
  plugins: LoadedPlugin[];
  features: Feature[];
  wording: Wording;
  commons: Commons;
}

/** What became of a request, at the end of its redirects. */
export interface VisitedPage {
  url: string;
  result: Result;
  records: RecordLines[];
  signature: ParseResult['signature'];
  /** Where a rendered page's scripts tried to go. */
  destinations: string[];
  /** Whether it was asked for with a login or a credential. */
  hasLogin: boolean;
}

/** A body that the caller has, in place of a response. */
export interface GivenBody {
  bytes: Uint8Array;
  mime: string | null;
  headers: Record<string, string>;
}

type Plan = PlannedCrawl & { features: ActiveFeature[]; publicOnly: boolean };

/** Visits single pages as a crawl from one base URL would, with its cookies and login, and stores nothing. */
export class PageClient {
  readonly #state: { base: Base; strippedParams: string[] | undefined };
  readonly #broken = new AbortController();
  readonly #pace: PaceShare;
  readonly #scheduler: Scheduler;
  readonly #parts: CrawlPart[];
  readonly #visitor: Visitor;
  #given: GivenBody | undefined;
  #lastTask: PageTask | undefined;

  static async open(baseUrl: string, setup: PageSetup, options: { as?: string }, log: Log): Promise<PageClient> {
    const { settings, components, plugins, commons } = setup;
    const request = { baseUrl, settings, options, log, signal: undefined };
    const starts = oneStartingPoint(request);
    const sites = new Sites(settings, components, starts.first, starts.roles);
    const planned = { ...request, plugins, starts, sites, hasSink: false, commons };
    const features = await activate(
      setup.features.filter(({ servesPages }) => servesPages),
      planned,
    );
    return new PageClient(setup, { ...planned, features, publicOnly: await isPublicOnly(planned) });
  }

  private constructor(
    { commons, wording }: PageSetup,
    private readonly plan: Plan,
  ) {
    const { settings, plugins, starts, sites, features, publicOnly, log } = plan;
    const { url, mount } = starts.first;
    const state = { base: baseAt(url, mount), strippedParams: undefined };
    const cookies = new Cookies();
    const fetcher = commons.fetcherFor({
      mount,
      proxy: settings.proxy,
      publicOnly,
      wantedTypes: wantedTypesOf({ plugins, sink: undefined }),
      headers: 'all',
      checkedTypes: [],
      bodiesDir: null,
      readsErrors: true,
    });
    this.#state = state;
    this.#pace = commons.paces.join((site) => scheduler.wake(scheduler.sessionOf(site)));
    const scheduler: Scheduler = new Scheduler(settings.spiders.count, {
      spiders: new LocalSpider(fetcher, (from, texts) => cookies.accept(from, texts)),
      cookies,
      sharedPace: this.#pace,
      robotsFiles: commons.robotsFiles,
      siteFor: (key) => sites.get(key, state.base),
      announce: (): void => undefined,
      fail: (error): void => this.#broken.abort(error),
      isCongested: (): boolean => false,
      onDispatch: (): void => undefined,
    });
    this.#scheduler = scheduler;

    const parts = (name: string): ReturnType<ThinkerLoaders['part']> =>
      features.find(({ feature }) => feature.name === name)?.feature.thinkerPart?.();
    const thinkers = thinkersForPages(thinkerSetup(plan), commons.thinkers, commons.isBrief ? parts : undefined, log);
    const output = { tempDir: commons.tempDir, bodiesDir: commons.tempDir };
    const host: PageHost = {
      output,
      publicOnly,
      scheduler,
      thinkers,
      secrets: new Secrets(),
      store: { cookies, state },
      crawl: { words: (reason) => wordsOf(reason, wording) },
      parts: () => this.#parts,
    };
    this.#parts = [this.#ownPart(thinkers), ...features.flatMap((active) => active.plan.attachToPages?.(host) ?? [])];
    const context = {
      plugins,
      settings,
      output,
      store: { state },
      sink: undefined,
      readsErrors: true,
      fingerprints: { reading: '' },
      crawl: { encodingOf: async () => undefined },
      errors: { add: log.warn },
    };
    this.#visitor = new Visitor(context, thinkers, scheduler, this.#parts);
    scheduler.start();
  }

  /** Rejects for what would end a crawl, such as a login that fails. One page at a time. */
  async visit(url: string, signal: AbortSignal | undefined, given?: GivenBody): Promise<VisitedPage> {
    this.#given = given;
    // The waits for a site's pace and for a retry do not keep the process alive, so that they never outlast their caller.
    const keepAlive = setInterval(() => undefined, LONGEST_TIMER_MS);
    try {
      return await unlessAborted(unlessAborted(this.#follow(url), this.#broken.signal), signal);
    } finally {
      clearInterval(keepAlive);
    }
  }

  /** Makes no further request. */
  async close(): Promise<void> {
    this.#scheduler.stop();
    this.#pace.close();
    await Promise.all(this.#parts.map((part) => part.close?.()));
  }

  async #follow(start: string): Promise<VisitedPage> {
    const { starts, settings, sites } = this.plan;
    const { mount } = starts.first;
    const renders = this.#parts.some((part) => part.renders);
    let url = (renders && typedRouteOf(start)) || withoutFragment(start);
    let details: RequestDetails | undefined = startingRequest(settings.data);

    for (let hops = 0; ; hops++) {
      const site = siteOf(targetOf(url), mount);
      this.#state.base = baseAt(url, mount, this.#state.base);
      const request: QueuedRequest = {
        id: hops,
        position: hops,
        url,
        site,
        method: 'GET',
        depth: 0,
        grant: 'full',
        referrer: null,
        linkedFrom: null,
        flags: linkFlag(false, false, false) | STARTING_POINT | IS_BASE,
        ...details,
      };
      this.#lastTask = undefined;
      const { parseResult, ...visit } = await this.#visitor.visit(request);
      const result = visit.result as Result;
      releaseLinks(parseResult);
      const { rendered, url: shown = url } = (this.#lastTask as PageTask | undefined) ?? {};
      const { records = [], signature } = parseResult ?? {};
      const asked = sites.get(site, this.#state.base);
      const hasLogin = this.#parts.some((part) => part.guards?.(asked));
      const page = { url: shown, hasLogin, result, records, signature, destinations: rendered?.destinations ?? [] };
      const { redirectTo, status } = result;
      if (redirectTo === null) return page;

      const most = asked.settings.max.redirects;
      if (hops >= most)
        return { ...page, result: unanswered('FETCH_ERROR', 'redirects', because('redirectLimit', most)) };
      if (originOf(redirectTo) === '') {
        return { ...page, result: unanswered('FETCH_ERROR', 'protocol', because('badRedirect', redirectTo)) };
      }
      details = requestAfterRedirect({ url, status, referrer: null, notes: { request: details } }, redirectTo);
      url = redirectTo;
    }
  }

  #ownPart(thinkers: Thinkers): CrawlPart {
    return {
      responseTo: (): ReturnType<Required<CrawlPart>['responseTo']> => {
        if (!this.#given) return undefined;
        const { bytes, mime, headers } = this.#given;
        const response = {
          status: 200,
          mime,
          headers,
          size: bytes.length,
          latencyMs: 0,
          timeMs: 0,
          payload: { bytes },
        };
        return { response, cookie: undefined, sentAt: 0, decisions: undefined };
      },
      prepare: (task): void => {
        Object.assign(task, { maybeSitemap: false, sitemaps: undefined });
        this.#lastTask = task;
      },
      // An error page is read as any other, since its caller may want to know what it says.
      think: (submission) =>
        submission.task.status >= 400
          ? thinkers.think({ ...submission, task: { ...submission.task, status: 200 } })
          : undefined,
    };
  }
}
