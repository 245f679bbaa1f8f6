import type { Cause } from '../../api/records.js';
import { candidateOf, reasonOf, refuses, runRules } from '../../config/components/runRules.js';
import { asHostOf, isCrawled, type Site, type Sites } from '../../config/sites/Sites.js';
import { IN_SITEMAP, isGuessedSitemap, LISTED, type LinkType, linkTypesIn, STARTING_POINT } from '../../model/flags.js';
import type { Reason } from '../../model/Reason.js';
import { because, PAGE_LIMIT_KEY } from '../../model/reasons.js';
import type { Base, Decision, Grant } from '../../model/rows.js';
import type { Packed } from '../../model/threads/packed.js';
import { repeatsSegment, variantPrefix } from '../../model/url/shape.js';
import { type ScopeQuery, unpackQuery } from './ScopeQuery.js';

/** A cap on a group of URLs: once the counter has reached `most`, further ones are left out. */
export interface Budget {
  counter: string;
  most: number;
  /** The setting behind the budget. */
  key: string;
  cause: Cause;
  /** With `WAITS`, the URL is only held back, and will be decided on again. */
  reason: Reason;
}

/** How many URLs this run has accepted: in all, and by the name of a counter. */
export interface Acceptances {
  inAll: number;
  byName: Map<string, number>;
}

export interface ScopeDecision {
  grant: Grant;
  decisions: Decision[];
  onListedSite?: true;
  refusal?: { forbidden: boolean; cause: Cause; reason: Reason };
}

/** Past the depth limit, assets may have assets of their own: a frame's style sheet imports one that names a font. */
const ASSET_DEPTH = 8;

/** How many URLs were accepted before the one being decided on, and those of its budgets that are spent. */
type Accepted = Record<'inAll' | 'onSite' | 'variants', number> & { spent: Budget[] | undefined };

/** The key is stored as the decision's source, by which the end of the run tells a chosen limit from a default. */
type LimitMet = [key: string, cause: Cause, reason: Reason];

/** What a feature adds to the decision on a URL. */
export interface ScopePart {
  /** Refuses a URL before any rule is asked. */
  refusal?(row: ScopeQuery, site: Site, base: Base): LimitMet | undefined;
  /** Whether the budget does not apply to the site. */
  waives?(budget: Budget, site: Site, linkType: LinkType): boolean;
}

function refused(source: string, cause: Cause, reason: Reason, earlier: Decision[] = []): ScopeDecision {
  return {
    grant: 'none',
    decisions: [...earlier, ['spider', source, 'ignore', reason]],
    refusal: { forbidden: false, cause, reason },
  };
}

function closedSite({ settings: { handle, assets }, baseSite, local }: Site, linkType: LinkType): Reason | undefined {
  if (local && linkType.crossSite) return because('localFromWeb');
  if (handle ?? (baseSite || linkType.checkOnly)) return undefined;
  if (linkType.asset && assets) return undefined;
  return because(handle === false ? 'unhandledSite' : 'otherSite');
}

/** Decides what to fetch: the site's role first, then the rules, then the limits. Rules run on the main thread. */
export class Scope {
  constructor(
    private readonly sites: Sites,
    private readonly mostPages: number | null,
    /** Whether even depth 0 takes in its assets, as for a mirror. */
    private readonly needsAssets: boolean,
    private readonly report: (problem: string) => void,
    private readonly parts: ScopePart[],
  ) {}

  /**
   * Decides on the rows in order, since each decision counts towards the limits of the next. Unless `anew`, a row that
   * would gain nothing gets no decision.
   */
  decide(
    queries: Packed[],
    base: Base,
    before: Acceptances,
    anew: boolean,
  ): [(ScopeDecision | undefined)[], Acceptances] {
    const byName = new Map(before.byName);
    let { inAll } = before;
    const scopeDecisions = queries.map(unpackQuery).map((row) => {
      const counted = row.grant === 'none' ? 0 : 1;
      const onSite = (byName.get(row.onSite) ?? 0) - counted;
      const variants = row.variants ? (byName.get(row.variants) ?? 0) - counted : 0;
      const spent = counted
        ? undefined
        : row.budgets?.filter(({ counter, most }) => (byName.get(counter) ?? 0) >= most);
      const scopeDecision = this.#decideOn(row, base, { inAll: inAll - counted, onSite, variants, spent });
      if (counted && !anew && scopeDecision.grant !== 'full') return undefined;

      if (this.sites.isListed(row, base)) scopeDecision.onListedSite = true;
      if (isGuessedSitemap(row.flags)) return scopeDecision;
      const counts = scopeDecision.refusal ? 0 : 1;
      inAll += counts - counted;
      byName.set(row.onSite, onSite + counts);
      if (row.variants && counts !== counted) byName.set(row.variants, variants + counts);
      if (counts > counted)
        for (const { counter } of row.budgets ?? []) byName.set(counter, (byName.get(counter) ?? 0) + 1);
      return scopeDecision;
    });
    // Equal decisions cross to the store as one object.
    const distinct = new Map<string, ScopeDecision | undefined>();
    const shared = scopeDecisions.map((scopeDecision) => {
      const key = JSON.stringify(scopeDecision);
      return distinct.get(key) ?? distinct.set(key, scopeDecision).get(key);
    });
    return [shared, { inAll, byName }];
  }

  /** Grants what the most generous of the row's flags allows. */
  #decideOn(row: ScopeQuery, base: Base, accepted: Accepted): ScopeDecision {
    if (row.site === '') return refused('scheme', 'rule', because('scheme'));
    const site = asHostOf(row, this.sites.get(row.site, base));
    let early: ScopeDecision | undefined;
    for (const part of this.parts) {
      const refusal = part.refusal?.(row, site, base);
      if (refusal) early ??= refused(...refusal);
    }
    let first: ScopeDecision | undefined;
    for (const linkType of linkTypesIn(row.flags)) {
      const closed = closedSite(site, linkType);
      const scopeDecision = closed
        ? refused('site.handle', 'rule', closed)
        : (early ?? this.#byLinkType(row, linkType, site, base, accepted));
      if (!scopeDecision.refusal) return scopeDecision;
      first ??= scopeDecision;
    }
    const reason = because(site.settings.nofollowLinks ? 'nofollowLinks' : 'nofollowPages');
    return first ?? (isCrawled(site) ? early : undefined) ?? refused('nofollow', 'nofollow', reason);
  }

  #byLinkType(row: ScopeQuery, linkType: LinkType, site: Site, base: Base, accepted: Accepted): ScopeDecision {
    const candidate = candidateOf(row, linkType, site, base, accepted.onSite);
    const decisions = runRules('spider', site.spiderRules, candidate, this.report);
    const last = decisions.at(-1);
    if (refuses(last)) {
      const [, , verdict] = last;
      const refusal = {
        forbidden: verdict === 'forbidden',
        cause: 'rule',
        reason: because('text', reasonOf(last)),
      } as const;
      return { grant: 'none', decisions, refusal };
    }
    const limit = this.#limitMet(row, linkType, site, accepted);
    return limit ? refused(...limit, decisions) : { grant: linkType.checkOnly ? 'check' : 'full', decisions };
  }

  /** The summary groups by reason, so no limit's reason names a single URL. */
  #limitMet(
    { url, depth, hops, flags }: ScopeQuery,
    linkType: LinkType,
    site: Site,
    accepted: Accepted,
  ): LimitMet | undefined {
    const { max } = site.settings;
    if (url.length > max.urlLength) return ['site.url.max', 'limit', because('urlLimit', max.urlLength)];
    if (hops > max.redirects) return ['site.redirects.max', 'redirects', because('redirectLimit', max.redirects)];
    if (flags & STARTING_POINT) return flags & LISTED && hops === 0 ? this.#pageLimitMet(accepted) : undefined;
    const extraDepth = linkType.asset && (max.depth > 0 || this.needsAssets) ? ASSET_DEPTH : 0;
    if (depth > max.depth + extraDepth) return ['site.depth.max', 'limit', because('depthLimit', max.depth)];
    if (repeatsSegment(url, max.segmentRepeats)) {
      return ['site.traps.repeats', 'trap', because('repeatLimit', max.segmentRepeats)];
    }
    if (accepted.variants >= max.queryVariants && !(flags & IN_SITEMAP) && variantPrefix(url)) {
      return ['site.traps.queries', 'trap', because('queryLimit', max.queryVariants, variantPrefix(url) as string)];
    }
    const spent = accepted.spent?.find((budget) => !this.parts.some((part) => part.waives?.(budget, site, linkType)));
    if (spent) return [spent.key, spent.cause, spent.reason];
    return this.#pageLimitMet(accepted);
  }

  #pageLimitMet(accepted: Accepted): LimitMet | undefined {
    if (this.mostPages !== null && accepted.inAll >= this.mostPages) {
      return [PAGE_LIMIT_KEY, 'limit', because('pageLimit', this.mostPages)];
    }
    return undefined;
  }
}
