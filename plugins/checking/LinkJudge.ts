import { unescape as percentDecode } from 'node:querystring';
import type { Resource } from '../../src/index.js';
import { judgeAnswer } from './answers.js';
import { type CatchAll, isProbe } from './CatchAll.js';
import type { CrawledSite, Destination } from './CrawledSite.js';
import { compareText, type Fault, splitFragment } from './faults.js';
import { anchorIn, hasAnchor, isForScripts } from './fragments.js';
import type { Hosting } from './Hosting.js';
import { ignoredBy } from './ignore.js';
import { isRoute, splitAnchor } from './routes.js';
import type { CheckConfig } from './settings.js';

export interface LinkFault extends Fault {
  /** The faulty URL. It has a fragment only where the page itself is sound. */
  url: string;
  internal: boolean;
}

export type Judgement = 'ok' | 'skipped' | LinkFault;

const HTML = /^(text\/html|application\/xhtml\+xml)$/;
/** `htps:` and `httpss:` are typos, and no application's own scheme. */
const MISTYPED_SCHEME = /^(?!https?:)h*t+p+s*:/;
const MOST_REFRESHES = 5;

/** Gives each link its verdict, from what the whole crawl has found. */
export class LinkJudge {
  readonly #documents = new Map<string, Judgement | Destination>();

  constructor(
    private readonly site: CrawledSite,
    private readonly catchAll: CatchAll | undefined,
    private readonly hosting: Hosting,
    private readonly config: Pick<CheckConfig, 'external' | 'ignore'>,
  ) {}

  judge(url: string, malformed: boolean = false): Judgement {
    if (ignoredBy(this.config)(url)) return 'skipped';
    if (malformed || MISTYPED_SCHEME.test(url))
      return { url, verdict: 'broken', status: null, reason: 'malformed URL', internal: true };
    const [document, fragment] = splitAnchor(url, this.site.resources);
    const reached = this.#document(document);
    if (!isReached(reached)) return reached;
    const anchor = anchorIn(reached.fragment ?? fragment);
    const fault = anchor === '' ? undefined : this.#anchorFault(reached, anchor, 0);
    return fault ? { ...located(fault, reached), url } : 'ok';
  }

  /** A quick test that most links pass. For one that does, `judge` would say `ok`. */
  isPlainlySound(document: string, fragment: string): boolean {
    const reached = this.#document(document);
    if (!isReached(reached) || reached.fragment !== undefined) return false;
    if (fragment === '') return true;
    if (!reached.page || isRoute(fragment) || this.config.ignore.length > 0) return false;
    return this.site.anchorsOf(reached.page).has(fragment);
  }

  /** Whether this run would have reported the URL, if a page still linked to it and it still had a fault. */
  wouldHaveShown(url: string): boolean {
    const judgement = this.judge(url);
    if (judgement === 'ok') return true;
    if (this.site.isPartial || ignoredBy(this.config)(url)) return false;
    const resource = this.site.resources.get(splitAnchor(url, this.site.resources)[0]);
    return (
      judgement !== 'skipped' || resource === undefined || (resource.change === 'gone' && resource.status === null)
    );
  }

  /** The base site's URLs that a block page hides, in order. */
  blocked(): Resource[] {
    const isIgnored = ignoredBy(this.config);
    const isWanted = (url: string): boolean => !isProbe(url) && !this.hosting.isProviderPath(url) && !isIgnored(url);
    return [...this.site.resources.values()]
      .filter(({ url, cause, baseSite }) => cause === 'wall' && baseSite && isWanted(url))
      .sort((a, b) => compareText(a.url, b.url));
  }

  /** Whether the page stands in for a 404, so that its links are not the site's. */
  isErrorPage(url: string): boolean {
    const destination = this.site.destinationOf(url);
    return destination !== undefined && this.catchAll?.judge(destination)?.verdict === 'broken';
  }

  #document(url: string): Judgement | Destination {
    let known = this.#documents.get(url);
    if (known === undefined) {
      known = this.#judgeDocument(url);
      this.#documents.set(url, known);
    }
    return known;
  }

  #judgeDocument(url: string): Judgement | Destination {
    const destination = this.site.destinationOf(url);
    const hops = destination?.hops ?? [url];
    if (hops.some(ignoredBy(this.config)) || this.hosting.isProviderPath(url)) return 'skipped';
    const preview = this.hosting.previewFault(hops);
    if (preview?.verdict === 'broken') return { ...preview, url, internal: true };
    const judgement = destination ? this.#judgeDestination(destination) : 'skipped';
    const isSound = typeof judgement === 'string' || isReached(judgement);
    return preview && isSound ? { ...preview, url, internal: true } : judgement;
  }

  #judgeDestination(destination: Destination): Judgement | Destination {
    const { hops, last, loops } = destination;
    const { status, baseSite } = last;
    if (!baseSite && !this.config.external) return 'skipped';
    if (hops.some((hop) => this.hosting.isProviderPath(hop)))
      return located({ verdict: 'unverifiable', status, reason: "the hosting provider's own page" }, destination);
    if (loops) return { url: hops[0], verdict: 'broken', status, reason: 'redirect loop', internal: baseSite };
    const answer = judgeAnswer(last);
    if (answer === 'skipped') return answer;
    if (answer !== 'ok') return located(answer, destination);
    const fault = this.catchAll?.judge(destination);
    return fault ? located(fault, destination) : destination;
  }

  #anchorFault({ last, page }: Destination, anchor: string, refreshes: number): Fault | undefined {
    const { status, baseSite } = last;
    const unverifiable = (reason: string): Fault => ({ verdict: 'unverifiable', status, reason });
    // In other types, such as PDF and SVG, a fragment has a meaning of its own.
    if (!page)
      return HTML.test(last.mime ?? '')
        ? unverifiable(`the page was not read: ${last.reason ?? 'too large'}`)
        : undefined;
    if (hasAnchor(this.site.anchorsOf(page), anchor, baseSite)) return undefined;
    if (page.refresh !== undefined && refreshes < MOST_REFRESHES) {
      const [document, own] = splitFragment(page.refresh);
      if (own !== '') return undefined;
      const next = this.#document(document);
      return isReached(next)
        ? this.#anchorFault(next, anchor, refreshes + 1)
        : unverifiable(`the page moves on to ${document}`);
    }
    if (isForScripts(anchor, baseSite)) return unverifiable('the fragment is for a script to follow');
    if (last.shell) return unverifiable('the page is built by a script');
    const reason = `no id or anchor named "${percentDecode(anchor)}"`;
    const mayBeAdded = baseSite ? hasAnchor(this.site.scriptAnchorsOf(page), anchor, true) : page.hasScripts;
    if (mayBeAdded) return unverifiable(`${reason}, unless a script adds it`);
    return { verdict: 'broken', status, reason };
  }
}

function isReached(value: Judgement | Destination): value is Destination {
  return typeof value === 'object' && 'hops' in value;
}

function located(fault: Fault, { hops, last }: Destination): LinkFault {
  const reason = hops.length > 1 ? `${fault.reason}, after a redirect to ${last.url}` : fault.reason;
  return { ...fault, url: hops[0], reason, internal: last.baseSite };
}
