import type { Bottleneck } from '../../api/events.js';
import type { ExtraPool, Load, SiteLoad } from '../../spiders/sites/Load.js';
import { adviceOn, adviceOnAnswers, type Constraint } from './advice.js';

/** More pages than this for each thinker are a backlog, not just the next batch. */
const BACKLOG = 16;
const SATURATED = 0.95;

function constraintOf(
  { spiders, thinkers, extraPool, site, unread, queued, commitsBehind }: Load,
  mainLoad: number,
): Constraint | 'extraPool' {
  if (commitsBehind) return 'main';
  if (unread > BACKLOG * thinkers.size || (unread > 0 && queued + spiders.busy === 0)) return 'thinkers';
  if (extraPool && (extraPool.waiting > 0 || (extraPool.busy > 0 && queued === 0))) return 'extraPool';
  if (mainLoad > SATURATED) return 'main';
  if (queued === 0) return 'responses';
  if (spiders.busy >= spiders.size) return 'pool';
  // A folder has no limit but the pool's.
  return !site || (site.waitsFor === 'spiders' && site.mostSpiders === null) ? 'responses' : site.waitsFor;
}

/** Adds up how long each constraint held the crawl back, and at which site. */
export class BottleneckMonitor {
  readonly #ms = new Map<Constraint | 'extraPool', number>();
  /** Each site's last sample, which knows the most about its server. */
  readonly #latest = new Map<string, SiteLoad>();
  /** For each constraint and origin: the time, and the last sample under that constraint. */
  readonly #sites = new Map<Constraint | 'extraPool', Map<string, { ms: number; site: SiteLoad }>>();
  #sizes = { spiders: 0, thinkers: 0 };
  #last: Load | undefined;

  constructor(private readonly extraPool?: ExtraPool) {}

  /** `mainLoad` is the share of the time in which the main thread was working. */
  sample(load: Load, mainLoad: number, ms: number): void {
    // Until the first request, the threads are still starting.
    if (load.requests + load.spiders.busy === 0) return;
    this.#last = load;
    const constraint = constraintOf(load, mainLoad);
    const { site, spiders, thinkers } = load;
    this.#sizes = { spiders: spiders.size, thinkers: thinkers.size };
    this.#ms.set(constraint, (this.#ms.get(constraint) ?? 0) + ms);
    if (!site) return;
    const sites = this.#sites.get(constraint) ?? new Map();
    sites.set(site.origin, { ms: (sites.get(site.origin)?.ms ?? 0) + ms, site });
    this.#sites.set(constraint, sites);
    this.#latest.set(site.origin, site);
  }

  get result(): Bottleneck {
    const constraint = [...this.#ms].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 'responses';
    if (constraint === 'extraPool' && this.extraPool)
      return { stage: this.extraPool.name, advice: this.extraPool.advice };
    const [held] = [...(this.#sites.get(constraint)?.values() ?? [])].sort((a, b) => b.ms - a.ms);
    const site = held && { ...held.site, strain: this.#latest.get(held.site.origin)?.strain };
    const waitedMs = this.#ms.get('responses') ?? 0;
    const slow = constraint === 'responses' && !site?.strain && this.#last && adviceOnAnswers(this.#last, waitedMs);
    return slow || adviceOn(constraint as Constraint, site, this.#sizes);
  }
}
