import type { Crawl, Resource, SitemapEntry } from '../../../src/index.js';
import { judgeAnswer } from '../../checking/answers.js';
import { CatchAll, isProbe } from '../../checking/CatchAll.js';
import { CrawledSite } from '../../checking/CrawledSite.js';
import { Hosting } from '../../checking/Hosting.js';
import { LinkJudge } from '../../checking/LinkJudge.js';
import { LocalFiles } from '../../checking/localFolder.js';
import { isSameAddress } from '../../checking/spelling.js';
import { ALTERNATES, FACTS, type Facts, TARGETS } from '../pageRecords.js';
import type { Config } from '../settings.js';

const HTML = /^(text\/html|application\/xhtml\+xml)$/;

export const isHtml = ({ mime }: Resource): boolean => HTML.test(mime ?? '');

/** What the crawl found at each address, and what that is to a search engine. */
export class Site {
  readonly resources: ReadonlyMap<string, Resource>;
  readonly facts = new Map<string, Facts>();
  readonly files: LocalFiles;
  readonly catchAll: CatchAll | undefined;
  readonly judge: LinkJudge;
  /** A folder's pages are all asked for, but visitors start at its top. */
  readonly starts: string[];
  readonly #hosting: Hosting;
  readonly #home: string | undefined;

  static async load(crawl: Crawl, config: Config): Promise<Site> {
    const site = new Site(await CrawledSite.load(crawl, TARGETS), crawl, config);
    for await (const facts of crawl.records<Facts>(FACTS, { duplicates: true })) {
      if (!site.crawled.isUp(facts.url)) continue;
      const { url, shell } = site.resources.get(facts.url) as Resource;
      // One copy of the URL serves both.
      facts.url = url;
      if (shell) facts.standIn ??= 'shell';
      site.facts.set(facts.url, facts);
    }
    for await (const { url, alternates } of crawl.records<SitemapEntry>(ALTERNATES, { duplicates: true })) {
      const facts = site.facts.get(site.originalOf(url));
      if (facts) facts.alternates = [...(facts.alternates ?? []), ...alternates];
    }
    return site;
  }

  private constructor(
    readonly crawled: CrawledSite,
    { local, baseUrl }: Crawl,
    { ignore }: Config,
  ) {
    this.resources = crawled.resources;
    this.files = new LocalFiles(local, this.resources.values());
    this.catchAll = CatchAll.of(crawled, baseUrl);
    this.#hosting = new Hosting(local);
    this.judge = new LinkJudge(crawled, this.catchAll, this.#hosting, { external: false, ignore });
    this.starts = local ? [baseUrl] : [...crawled.startingPoints()];
    this.#home = this.catchAll && this.pageAt(new URL('/', baseUrl).href);
  }

  /** The address that stands for a page that has several. */
  originalOf(url: string): string {
    const representative = this.resources.get(url)?.duplicateOf ?? url;
    return this.files.originalOf(representative) ?? representative;
  }

  isSamePage(one: string, other: string): boolean {
    return isSameAddress(one, other) || this.originalOf(one) === this.originalOf(other);
  }

  /** False for a view of another page, a form or a listing. */
  isContent(url: string): boolean {
    return this.resources.get(url)?.leftOut === undefined;
  }

  /** The page at which a visitor ends up. */
  pageAt(url: string): string {
    const isRedirect = this.resources.get(url)?.redirectTo;
    return this.originalOf((isRedirect && this.crawled.destinationOf(url)?.last.url) || url);
  }

  /** All that a link to the URL reaches: the URL, the page at which it ends, and that page's canonical. */
  reachedBy(url: string): string[] {
    const page = this.pageAt(url);
    const facts = this.facts.get(page);
    const canonical = facts && this.canonicalElsewhere(facts);
    return [...new Set([url, page, this.originalOf(canonical ?? page)])];
  }

  /** Whether the URL is on the base site, and was requested on the site's own account. */
  isOwn(url: string): boolean {
    const resource = this.resources.get(url);
    if (!resource?.baseSite || isProbe(url) || this.#hosting.isProviderPath(url)) return false;
    return resource.depth > 0 || resource.referrer === null || !isProbe(resource.referrer) || url === this.#home;
  }

  /** Why the URL is a soft 404, if it is one. */
  softFault(url: string): string | undefined {
    const destination = this.crawled.destinationOf(url);
    const standIn = destination && this.facts.get(destination.last.url)?.standIn;
    if (!destination || standIn === 'shell') return undefined;
    const fault = this.catchAll?.judge(destination);
    // A redirect to any other page, such as a login form, does not say that this one is missing.
    if (fault && (fault.verdict === 'broken' || destination.hops.length === 1 || this.pageAt(url) === this.#home))
      return fault.reason;
    return standIn === 'missing' ? 'answers 200, but says that the page is not found' : undefined;
  }

  /** Whether the page's faults count: it is the site's own, the original among its duplicates, and no stand-in. */
  isAudited({ url, standIn }: Facts): boolean {
    if (standIn === 'moves' || standIn === 'fileList') return false;
    return this.isOwn(url) && this.originalOf(url) === url && !this.softFault(url);
  }

  /** The canonical, if it names another address. Search engines heed none of several. */
  canonicalElsewhere({ url, canonicals }: Facts): string | undefined {
    return canonicals?.length === 1 && !isSameAddress(canonicals[0], url) ? canonicals[0] : undefined;
  }

  isIndexable(facts: Facts): boolean {
    const { url, noindex, standIn } = facts;
    if (noindex || standIn === 'moves' || this.resources.get(url)?.status !== 200) return false;
    const canonical = this.canonicalElsewhere(facts);
    return canonical === undefined || this.originalOf(canonical) === url;
  }

  /** Why a canonical, an hreflang link or a sitemap should not name the URL; undefined if there is no known reason. */
  flawOf(url: string): string | undefined {
    const resource = this.resources.get(url);
    if (!resource) return undefined;
    if (resource.redirectTo !== null) return 'redirects';
    const answer = judgeAnswer(resource);
    if (typeof answer === 'object' && answer.verdict === 'broken') return `fails with ${answer.reason}`;
    const facts = this.facts.get(url);
    if (facts?.standIn === 'moves') return 'redirects with a refresh';
    return facts?.noindex ? 'says noindex' : undefined;
  }
}
