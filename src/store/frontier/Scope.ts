import type { Cause } from '../../api/records.js';
import { candidateOf, reasonOf, refuses, runRules } from '../../config/components/runRules.js';
import { asHostOf, isCrawled, type Site, type Sites } from '../../config/sites/Sites.js';
import { actionRefusal } from '../../features/login/guard.js';
import { becauseOfTrap } from '../../features/traps/reasons.js';
import { SITE_TRAPS } from '../../features/traps/settings.js';
import { repeatsSegment, variantStem } from '../../features/traps/traps.js';
import { IN_SITEMAP, LISTED, type LinkType, linkTypesIn, STARTING_POINT } from '../../model/flags.js';
import type { Reason } from '../../model/Reason.js';
import { because, PAGE_LIMIT_KEY } from '../../model/reasons.js';
import type { Base, Decision, Grant, Row } from '../../model/rows.js';

/** A row to decide on, with the names of its counters: for its site, and for its path if it has a query. */
export interface Question extends Pick<Row, 'url' | 'site' | 'depth' | 'hops' | 'flags' | 'referrer' | 'grant'> {
  onSite: string;
  variants: string | undefined;
  budgets: Budget[] | undefined;
}

/** Of a URL that could be part of a trap: it is left out once its counter has reached `most`. */
export interface Budget {
  counter: string;
  most: number;
  reason: Reason;
}

/** How many URLs this run has accepted: in all, and by the name of a counter. */
export interface Acceptances {
  inAll: number;
  byName: Map<string, number>;
}

export interface Ruling {
  grant: Grant;
  decisions: Decision[];
  onListedSite?: true;
  refusal?: { forbidden: boolean; cause: Cause; reason: Reason };
}

/** Past the depth limit, assets may have assets of their own: a frame's style sheet imports one that names a font. */
const ASSET_DEPTH = 8;

/** Those before the URL in question. */
type Accepted = Record<'inAll' | 'onSite' | 'variants', number> & { spent: Budget | undefined };

/** The key is stored as the decision's source, by which the end of the run tells a chosen limit from a default. */
type Limit = [key: string, cause: Cause, reason: Reason];

function refused(source: string, cause: Cause, reason: Reason, earlier: Decision[] = []): Ruling {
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
  ) {}

  /** Decides in turn, since each ruling counts towards the next. Unless `anew`, a row that would gain nothing gets none. */
  decide(questions: Question[], base: Base, before: Acceptances, anew: boolean): [(Ruling | undefined)[], Acceptances] {
    const byName = new Map(before.byName);
    let { inAll } = before;
    const rulings = questions.map((row) => {
      const counted = row.grant === 'none' ? 0 : 1;
      const onSite = (byName.get(row.onSite) ?? 0) - counted;
      const variants = row.variants ? (byName.get(row.variants) ?? 0) - counted : 0;
      const spent = counted ? undefined : row.budgets?.find(({ counter, most }) => (byName.get(counter) ?? 0) >= most);
      const ruling = this.#rule(row, base, { inAll: inAll - counted, onSite, variants, spent });
      if (counted && !anew && ruling.grant !== 'full') return undefined;
      if (this.sites.isListed(row, base)) ruling.onListedSite = true;
      const counts = ruling.refusal ? 0 : 1;
      inAll += counts - counted;
      byName.set(row.onSite, onSite + counts);
      if (row.variants && counts !== counted) byName.set(row.variants, variants + counts);
      if (counts > counted)
        for (const { counter } of row.budgets ?? []) byName.set(counter, (byName.get(counter) ?? 0) + 1);
      return ruling;
    });
    return [rulings, { inAll, byName }];
  }

  /** Grants what the most generous of the row's flags allows. */
  #rule(row: Question, base: Base, accepted: Accepted): Ruling {
    if (row.site === '') return refused('scheme', 'rule', because('scheme'));
    const site = asHostOf(row, this.sites.get(row.site, base));
    const harm = actionRefusal(row, site, site.baseSite ? site : this.sites.get(base.sites[0], base), base.url);
    const action = harm === undefined ? undefined : refused('login', 'action', because('text', harm));
    let first: Ruling | undefined;
    for (const linkType of linkTypesIn(row.flags)) {
      const closed = closedSite(site, linkType);
      const ruling = closed
        ? refused('site.handle', 'rule', closed)
        : (action ?? this.#byLinkType(row, linkType, site, base, accepted));
      if (!ruling.refusal) return ruling;
      first ??= ruling;
    }
    const reason = because(site.settings.nofollowLinks ? 'nofollowLinks' : 'nofollowPages');
    return first ?? (isCrawled(site) ? action : undefined) ?? refused('nofollow', 'nofollow', reason);
  }

  #byLinkType(row: Question, linkType: LinkType, site: Site, base: Base, accepted: Accepted): Ruling {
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

  /** The summary groups by these reasons, so they name no single URL. */
  #limitMet(
    { url, depth, hops, flags }: Question,
    { asset, checkOnly }: LinkType,
    { settings: { max, valuesOf }, baseSite }: Site,
    accepted: Accepted,
  ): Limit | undefined {
    if (url.length > max.urlLength) return ['site.url.max', 'limit', because('urlLimit', max.urlLength)];
    if (hops > max.redirects) return ['site.redirects.max', 'redirects', because('redirectLimit', max.redirects)];
    if (flags & STARTING_POINT) return flags & LISTED && hops === 0 ? this.#pageLimitMet(accepted) : undefined;
    const reach = asset && (max.depth > 0 || this.needsAssets) ? ASSET_DEPTH : 0;
    if (depth > max.depth + reach) return ['site.depth.max', 'limit', because('depthLimit', max.depth)];
    if (repeatsSegment(url, max.segmentRepeats)) {
      return ['site.traps.repeats', 'trap', becauseOfTrap('traps.repeats', max.segmentRepeats)];
    }
    if (accepted.variants >= max.queryVariants && !(flags & IN_SITEMAP) && variantStem(url)) {
      return [
        'site.traps.queries',
        'trap',
        becauseOfTrap('traps.queries', max.queryVariants, variantStem(url) as string),
      ];
    }
    if (accepted.spent && valuesOf(SITE_TRAPS).judges && (baseSite || !checkOnly))
      return ['site.traps.judge', 'trap', accepted.spent.reason];
    return this.#pageLimitMet(accepted);
  }

  #pageLimitMet(accepted: Accepted): Limit | undefined {
    if (this.mostPages !== null && accepted.inAll >= this.mostPages) {
      return [PAGE_LIMIT_KEY, 'limit', because('pageLimit', this.mostPages)];
    }
    return undefined;
  }
}
