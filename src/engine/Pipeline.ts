import { packVisit } from '../model/packedVisits.js';
import { originOf } from '../model/url/target.js';
import { releaseLinks } from '../model/Visit.js';
import type { SpiderPool } from '../spiders/SpiderPool.js';
import type { Scheduler } from '../spiders/sites/Scheduler.js';
import type { ThinkerPool } from '../thinkers/ThinkerPool.js';
import { announceMove } from './baseUrl.js';
import type { Finished } from './CommitQueue.js';
import type { CommitAnnouncer } from './events/CommitAnnouncer.js';
import type { CrawlPart, FeatureHost } from './Feature.js';
import type { SpiderContext } from './SpiderContext.js';
import { Visitor } from './Visitor.js';

export interface Pools {
  spiders: SpiderPool;
  thinkers: ThinkerPool;
}

/** A URL's whole way in a crawl: its visit, the commit, and the listeners. */
export class Pipeline {
  readonly visitor: Visitor;
  /** The main-thread parts of the active features. */
  readonly parts: CrawlPart[];

  constructor(
    private readonly context: SpiderContext,
    private readonly pools: Pools,
    private readonly scheduler: Scheduler,
    private readonly announcer: CommitAnnouncer,
  ) {
    this.parts = context.features.flatMap(({ feature, plan }) => plan.attach?.(this.#hostFor(feature.name)) ?? []);
    this.visitor = new Visitor(context, pools.thinkers, scheduler, this.parts);
  }

  /** Stores the visits with their links and records, hands out what they have found, and tells the listeners. */
  async commit(finished: Finished[]): Promise<void> {
    const { store, coordinator, log } = this.context;
    const { base } = store.state;
    const entries = finished.map(({ request, visit }) => packVisit(request, visit));
    const committed = await store.write('record', [entries], this.announcer.interest());
    for (const { visit } of finished) releaseLinks(visit.parseResult);
    announceMove(base, store.state.base, log);
    const requests = finished.map(({ request }) => request);
    coordinator.committed(committed.queued, requests);
    const emitting = finished.filter(({ visit }) => visit.parseResult?.records.length);
    await this.announcer.tell(
      committed,
      new Map(emitting.map(({ request, visit }) => [request.id, visit.parseResult?.records])),
    );
  }

  /** Asks for a URL outside the crawl. Undefined if no response comes. */
  readonly statusOf = async (url: string): Promise<number | undefined> => {
    const fetched = await this.scheduler.sessionOf(originOf(url)).sendFirst({ url, method: 'GET', read: 'none' });
    return 'response' in fetched ? fetched.response.status : undefined;
  };

  #hostFor(feature: string): FeatureHost {
    const { context, scheduler, announcer } = this;
    const { store, crawl, output, run, acceptsAnyChange, publicOnly, secrets } = context;
    return {
      store,
      crawl,
      output,
      run,
      acceptsAnyChange,
      publicOnly,
      secrets,
      scheduler,
      thinkers: this.pools.thinkers,
      async command<Returned>(name: string, ...args: unknown[]): Promise<Returned> {
        const committed = await store.write('command', [feature, name, args], announcer.interest());
        await announcer.tell(committed);
        return committed.returned as Returned;
      },
      readOutsideCrawl: (request) => this.visitor.readOutsideCrawl(request),
      parts: () => this.parts,
    };
  }
}
