import type { Crawl, Resource } from '../../../src/index.js';
import { Collector, type FaultyLink } from '../../checking/Collector.js';
import type { Destination } from '../../checking/CrawledSite.js';
import { DuplicateLinks } from '../../checking/DuplicateLinks.js';
import { splitFragment } from '../../checking/faults.js';
import type { Judgement } from '../../checking/LinkJudge.js';
import { counted, placeOf } from '../../checking/output/wording.js';
import { Referrers, type Source } from '../../checking/Referrers.js';
import { isRoute } from '../../checking/routes.js';
import type { Findings } from '../Findings.js';
import { LINKS, type LinksRecord, placesIn } from '../linkRecords.js';
import type { Config } from '../settings.js';
import { LinkGraph, type Node } from './LinkGraph.js';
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

/** All that is the same for each link to one document. */
interface Target {
  url: string;
  judgement: Judgement;
  /** The page at which the link ends, as a target of fragments. */
  ending: Destination['page'];
  /** What the link reaches on the base site. */
  nodes: Node[];
  page: string | undefined;
  faults: AddressFault[] | undefined;
  /** Set where the link redirects to something sound. */
  redirect: string | undefined;
}

/** `#/guide` and `#!/guide` are pages of their own in a crawl that renders. */
const ROUTE = /^!?\/[^?#]*/;

/** Joins each page's links with what the crawl found at their ends. */
class LinkJoin {
  readonly graph = new LinkGraph();
  readonly embedded = new Set<string>();
  readonly #collector: Collector;
  readonly #duplicateLinks: DuplicateLinks;
  readonly #addressFaults = new Map<string, AddressFault[]>();
  readonly #targets = new Map<string, Target>();

  constructor(
    private readonly site: Site,
    private readonly findings: Findings,
    config: Config,
  ) {
    this.#collector = new Collector(site.files);
    this.#duplicateLinks = new DuplicateLinks(this.#collector, site.resources.values());
    for (const resource of site.resources.values()) {
      const faults = site.isOwn(resource.url) ? addressFaultsOf(resource, site, config) : [];
      if (faults.length > 0) this.#addressFaults.set(resource.url, faults);
    }
  }

  addPage(record: LinksRecord): void {
    const { site } = this;
    const page = site.resources.get(record.url)?.url;
    if (!page || !site.crawled.isUp(page) || !site.isOwn(page) || site.softFault(page)) return;
    const source: Source = { url: page, file: site.files.fileOf(page) };
    const original = site.originalOf(page);
    // Each file of a folder has to be mended, whatever it is a copy of.
    const toMend = source.file ? page : original;
    const placeAt = placesIn(record);
    const reached: Node[] = [];
    let link = 0;
    for (const [index, packed] of record.documents.entries()) {
      const [shared, rest] = packed;
      const isClick = index < record.clicks;
      const document = this.#targetAt(shared < 0 ? rest : page.slice(0, shared) + rest, shared < 0);
      for (let at = 2; at < packed.length; at++, link++) {
        const fragment = packed[at] as string;
        const target = this.#routeIn(document, fragment) ?? document;
        const isWhole =
          fragment === '' ||
          target !== document ||
          (target.ending && site.crawled.anchorsOf(target.ending).has(fragment));
        const url = isWhole ? target.url : `${target.url}#${fragment}`;
        const judgement = isWhole ? target.judgement : site.judge.judge(url);
        if (typeof judgement === 'object' && !site.files.isAlias(page))
          this.#duplicateLinks.add(toMend, url, judgement, page, [placeAt(link)]);
        if (at > 2 && target === document && !ROUTE.test(packed[2] as string)) continue;
        if (isClick) for (const node of target.nodes) reached.push(node);
        else if (target.page) this.embedded.add(target.page);
        if (page !== original) continue;
        if (target.faults) for (const { referrers } of target.faults) referrers.add(source, ...placeAt(link));
        if (isClick && target.redirect)
          this.findings.add('link-to-redirect', page, target.redirect, { target: target.url, line: placeAt(link)[0] });
      }
    }
    this.graph.add(this.graph.nodeOf(original), reached);
  }

  /** Call after the last page. Returns the links that could not be judged. */
  settle(listed: ReadonlyMap<string, string>): FaultyLink[] {
    const { site, findings } = this;
    this.#duplicateLinks.settle();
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
      findings.add(check, url, reason + linkedFrom(referrers), { referrers, reason });
    }
    return faulty.filter(({ verdict }) => verdict === 'unverifiable');
  }

  /** A link to a preview server or to a soft 404 has a check of its own. */
  #isOwnFault({ url, internal }: FaultyLink): boolean {
    const resource = this.site.resources.get(splitFragment(url)[0]);
    return internal && (resource?.baseSite !== false || !/^https?:/.test(url)) && !this.site.softFault(url);
  }

  #routeIn(document: Target, fragment: string): Target | undefined {
    const route = isRoute(fragment) ? ROUTE.exec(fragment) : null;
    const urls = route ? [fragment, route[0]].map((path) => `${document.url}#${path}`) : undefined;
    const url = urls?.find((one) => this.site.resources.has(one));
    return url === undefined ? undefined : this.#targetAt(url, false);
  }

  #targetAt(url: string, malformed: boolean): Target {
    const known = this.#targets.get(url);
    if (known) return known;
    const { site, graph } = this;
    const resource = site.resources.get(url);
    const judgement = site.judge.judge(resource?.url ?? url, malformed);
    const way = site.crawled.destinationOf(url);
    const page = resource?.baseSite ? site.pageAt(resource.url) : undefined;
    const isBroken = typeof judgement === 'object' && judgement.verdict === 'broken';
    const end = way && resource?.redirectTo && site.isOwn(url) && !isBroken && (way.last.redirectTo ?? way.last.url);
    const target: Target = {
      url: resource?.url ?? url,
      judgement,
      ending: way?.page,
      nodes: resource?.baseSite ? site.reachedBy(resource.url).map((one) => graph.nodeOf(one)) : [],
      page,
      faults: this.#addressFaults.get(url),
      redirect: end ? `links to ${url}, which redirects to ${end}` : undefined,
    };
    this.#targets.set(target.url, target);
    return target;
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
  for await (const record of crawl.records<LinksRecord>(LINKS, { duplicates: true })) join.addPage(record);
  const { graph, embedded } = join;
  const sitemaps = site.crawled.sitemaps();
  // Nobody clicks through a sitemap, so the site's top stands in for one.
  const starts = site.starts.map((url) => (sitemaps.has(site.pageAt(url)) ? new URL('/', url).href : url));
  graph.countClicks([...site.starts, ...starts].flatMap((url) => site.reachedBy(url)));
  return { graph, embedded, unverifiable: join.settle(listed) };
}
