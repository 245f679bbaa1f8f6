// What a page tells search engines about itself, in its elements and its headers.

import type { Page } from '../../../src/index.js';
import { splitFragment } from '../../checking/faults.js';
import type { Alternate, Facts, PageFault } from '../pageRecords.js';
import type { Elements } from './elements.js';
import { isHreflang } from './languageCodes.js';

interface Relation {
  href: string;
  rel?: string;
  hreflang?: string;
}

const LINK_OR_PARAMETER = /<([^<>]*)>|;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;,]*))/g;
const SEARCH_ENGINES = ['robots', 'googlebot', 'bingbot'];
/** A colon after one of these introduces a value; after any other word, that word names a crawler. */
const WITH_VALUE = /^(max-[\w-]+|unavailable_after)$/;

/** RFC 8288. The header's bytes arrive as Latin-1. */
function relationsIn(header: string): Relation[] {
  const relations: Relation[] = [];
  for (const [, href, name, quoted, bare] of Buffer.from(header, 'latin1').toString().matchAll(LINK_OR_PARAMETER)) {
    const [last, parameter] = [relations.at(-1), name?.toLowerCase()];
    if (href !== undefined) relations.push({ href });
    else if (last && (parameter === 'rel' || parameter === 'hreflang')) last[parameter] ??= quoted ?? bare;
  }
  return relations;
}

function relationsOf(page: Page, elements: Elements): Relation[] {
  // A header knows no `<base>`.
  const inHeader = relationsIn(page.headers.link ?? '').map((relation) => ({
    ...relation,
    href: URL.parse(relation.href, page.url)?.href ?? relation.href,
  }));
  const inPage = elements.named('link').map(({ attribs: { href, rel, hreflang } }) => ({ href, rel, hreflang }));
  return [...inPage.filter(({ href }) => href !== undefined), ...inHeader];
}

function saysNoindex(directives: string): boolean {
  let applies = true;
  for (const item of directives.toLowerCase().split(/[,;\n]/)) {
    const [before, after] = item.split(':').map((part) => part.trim());
    const namesCrawler = after !== undefined && /^[\w*-]+$/.test(before) && !WITH_VALUE.test(before);
    if (namesCrawler) applies = before === '*' || SEARCH_ENGINES.includes(before);
    if (applies && /(^|\s)(noindex|none)(\s|$)/.test(namesCrawler ? after : before)) return true;
  }
  return false;
}

function noindexSource(page: Page, elements: Elements): string | undefined {
  const name = SEARCH_ENGINES.find((engine) => elements.metas(engine).some(saysNoindex));
  if (name) return `<meta name="${name}">`;
  return saysNoindex(page.headers['x-robots-tag'] ?? '') ? 'the X-Robots-Tag header' : undefined;
}

/** The address without its fragment, or what keeps it from being a page's. */
function addressOf(href: string, page: Page): { url: string; flaw?: string } {
  const url = page.resolve(href);
  if (url === undefined) return { url: href, flaw: 'is a malformed URL' };
  if (/^https?:/.test(url)) return { url: splitFragment(url)[0] };
  return { url, flaw: `is a ${url.slice(0, url.indexOf(':') + 1)} URL, which is not on the web` };
}

export function readIndexing(
  page: Page,
  elements: Elements,
  faults: PageFault[],
): Pick<Facts, 'canonicals' | 'alternates' | 'noindex'> {
  const canonicals = new Set<string>();
  const alternates: Alternate[] = [];
  for (const { href, rel = '', hreflang } of relationsOf(page, elements)) {
    const rels = rel.toLowerCase().split(/\s+/);
    if (rels.includes('canonical')) {
      const { url, flaw } = addressOf(href, page);
      if (flaw) faults.push(['canonical-broken', `the canonical ${flaw}`, url]);
      else canonicals.add(url);
    }
    if (rels.includes('alternate') && hreflang !== undefined) {
      const { url, flaw } = addressOf(href, page);
      const code = hreflang.trim();
      if (flaw) faults.push(['hreflang-invalid', `the address for "${code}" ${flaw}`, url]);
      else alternates.push([code, url]);
      if (!flaw && !isHreflang(code)) faults.push(['hreflang-invalid', `"${code}" is no valid hreflang code`, url]);
    }
  }
  if (canonicals.size > 1)
    faults.push(['canonical-conflict', `the canonicals differ: ${[...canonicals].slice(0, 3).join(' and ')}`]);
  const source = noindexSource(page, elements);
  if (source) faults.push(['noindex', `${source} says noindex`]);
  return {
    canonicals: canonicals.size > 0 ? [...canonicals] : undefined,
    alternates: alternates.length > 0 ? alternates : undefined,
    noindex: source ? true : undefined,
  };
}
