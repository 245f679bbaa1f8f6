import type { Crawl, Resource } from '../../../src/index.js';
import {
  Collector,
  counted,
  type FaultyLink,
  placeOf,
  Referrers,
  type Source,
  TwinLinks,
} from '../../linkcheck/shared.js';
import { splitFragment, unpackLinks } from '../../linkcheck/sharedReading.js';
import type { Findings } from '../Findings.js';
import { LINKS, type PageLinksRecord } from '../pageRecords.js';
import type { Config } from '../settings.js';
import { LinkGraph } from './LinkGraph.js';
import type { Site } from './Site.js';

/** What the links of all pages add up to. */
export interface Links {
  graph: LinkGraph;
  /** What pages load or name, without a link that a visitor follows. */
  embedded: Set<string>;
  /** The links that could not be judged. */
  unverifiable: FaultyLink[];
}

/** A fault of an address, which is reported there with the places that link to it. */
interface AddressFault {
  check: 'redirect-chain' | 'soft-404' | 'image-heavy';
  detail: string;
  referrers: Referrers;
}

function addressFaultsOf(resource: Resource, site: Site, { image }: Config): AddressFault[] {
  const { url, mime, size, redirectTo } = resource;
  const faults: [AddressFault['check'], string][] = [];
  const way = redirectTo === null ? undefined : site.crawled.destinationOf(url);
  if (way && !way.loops && way.last.cause !== 'redirects' && way.hops.length > 2)
    faults.push(['redirect-chain', `${way.hops.length - 1} redirects lead to ${way.last.url}`]);
  const soft = site.softFault(url);
  if (soft) faults.push(['soft-404', soft]);
  if (mime?.startsWith('image/') && site.crawled.isUp(url) && (size ?? 0) > image.max * 1024)
    faults.push(['image-heavy', `has ${Math.ceil((size ?? 0) / 1024).toLocaleString('en')} KB, over ${image.max}`]);
  return faults.map(([check, detail]) => ({ check, detail, referrers: new Referrers() }));
}

function linkedFrom(referrers: Referrers): string {
  const [first] = referrers.first(1);
  if (!first) return '';
  const others = referrers.length > 1 ? ` and ${counted(referrers.length - 1, 'more place')}` : '';
  return `; linked from ${placeOf({ ...first, file: undefined, line: null })}${others}`;
}

/** Joins each page's links with what the crawl found at their ends. */
class LinkJoin {
  readonly graph = new LinkGraph();
  readonly embedded = new Set<string>();
  readonly #collector: Collector;
  readonly #twins: TwinLinks;
  readonly #addressFaults = new Map<string, AddressFault[]>();

  constructor(
    private readonly site: Site,
    private readonly findings: Findings,
    config: Config,
  ) {
    this.#collector = new Collector(site.files);
    this.#twins = new TwinLinks(this.#collector, site.resources.values());
    for (const resource of site.resources.values()) {
      const faults = site.isOwn(resource.url) ? addressFaultsOf(resource, site, config) : [];
      if (faults.length > 0) this.#addressFaults.set(resource.url, faults);
    }
  }

  addPage({ url: address, clicks, others }: PageLinksRecord): void {
    const { site } = this;
    const resource = site.resources.get(address);
    if (!resource || !site.crawled.isUp(address) || !site.isOwn(address) || site.softFault(address)) return;
    const page = resource.url;
    const source: Source = { url: page, file: site.files.fileOf(page) };
    const original = site.originalOf(page);
    const targets: string[] = [];
    for (const links of [clicks, others]) {
      for (const { url, malformed, places } of unpackLinks({ url: page, links })) {
        const judgement = site.judge.judge(url, malformed);
        if (!site.files.isAlias(page)) this.#twins.add(source.file ? page : original, url, judgement, page, places);
        const target = site.resources.get(splitFragment(url)[0]);
        if (!target?.baseSite) continue;
        if (links === others) this.embedded.add(site.pageAt(target.url));
        else targets.push(target.url, site.pageAt(target.url));
        if (page !== original) continue;
        for (const { referrers } of this.#addressFaults.get(target.url) ?? [])
          for (const [line, text] of places) referrers.add(source, line, text);
        if (links === clicks && target.redirectTo !== null) this.#addRedirect(page, target, places[0][0]);
      }
    }
    this.graph.add(original, targets);
  }

  /** Call after the last page. Returns the links that could not be judged. */
  settle(listed: ReadonlyMap<string, string>): FaultyLink[] {
    const { site, findings } = this;
    this.#twins.settle();
    const starts = new Set(site.starts);
    for (const url of starts) this.#collector.add(url, site.judge.judge(url), url, []);
    for (const [url, faults] of this.#addressFaults) {
      for (const { check, detail, referrers } of faults) {
        const isMidChain = check !== 'image-heavy' && referrers.length === 0 && !starts.has(url) && !listed.has(url);
        if (!isMidChain) findings.add(check, url, detail, { referrers });
      }
    }
    const faulty = this.#collector.faultyLinks().filter((link) => this.#isOwnFault(link));
    for (const { url, verdict, reason, referrers } of faulty) {
      if (verdict !== 'broken') continue;
      const way = site.crawled.destinationOf(url);
      const check = way?.loops || way?.last.cause === 'redirects' ? 'redirect-loop' : 'link-broken';
      findings.add(check, url, reason + linkedFrom(referrers), { referrers });
    }
    return faulty.filter(({ verdict }) => verdict === 'unverifiable');
  }

  /** A link to a preview server or to a soft 404 has a check of its own. */
  #isOwnFault({ url, internal }: FaultyLink): boolean {
    const resource = this.site.resources.get(splitFragment(url)[0]);
    return internal && (resource?.baseSite !== false || !/^https?:/.test(url)) && !this.site.softFault(url);
  }

  #addRedirect(page: string, { url }: Resource, line: number): void {
    const judgement = this.site.judge.judge(url);
    const way = this.site.crawled.destinationOf(url);
    if (!way || !this.site.isOwn(url) || (typeof judgement === 'object' && judgement.verdict === 'broken')) return;
    const detail = `links to ${url}, which redirects to ${way.last.redirectTo ?? way.last.url}`;
    this.findings.add('link-to-redirect', page, detail, { target: url, line });
  }
}

/** `listed` are the URLs in sitemaps. */
export async function checkLinks(
  crawl: Crawl,
  site: Site,
  listed: ReadonlyMap<string, string>,
  findings: Findings,
  config: Config,
): Promise<Links> {
  const join = new LinkJoin(site, findings, config);
  for await (const record of crawl.records<PageLinksRecord>(LINKS, { duplicates: true })) join.addPage(record);
  const { graph, embedded } = join;
  const sitemaps = site.crawled.sitemaps();
  // Nobody clicks through a sitemap, so the site's top stands in for one.
  const starts = site.starts.map((url) => (sitemaps.has(site.pageAt(url)) ? new URL('/', url).href : url));
  graph.countClicks([...site.starts, ...starts, ...starts.map((url) => site.pageAt(url))]);
  return { graph, embedded, unverifiable: join.settle(listed) };
}
