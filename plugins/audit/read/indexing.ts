// What a page tells search engines about itself, in its elements and its headers.

import type { Element } from 'domhandler';
import type { Page } from '../../../src/index.js';
import { select } from '../../../src/index.js';
import { splitFragment } from '../../checking/faults.js';
import { isSameAddress } from '../../checking/spelling.js';
import type { Alternate, Facts, PageFault } from '../pageRecords.js';
import type { Elements } from './elements.js';

interface Relation {
  href: string;
  rel?: string;
  hreflang?: string;
  /** A header knows no `<base>`. */
  base?: string;
  isInBody?: boolean;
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

/** A `<noscript>` with an image ends the head only where scripts do not run, and search engines run them. */
function isInBody({ parent }: Element): boolean {
  const owner = parent as Element;
  if (owner.name !== 'body') return owner.name !== 'head';
  const [last] = select(owner.parent as Element, 'head > :last-child');
  return last?.name !== 'noscript';
}

function relationsOf(page: Page, elements: Elements): Relation[] {
  const inHeader = relationsIn(page.headers.link ?? '').map((relation) => ({ ...relation, base: page.url }));
  const inPage = elements.named('link').map((link) => {
    const { href, rel, hreflang } = link.attribs;
    return { href, rel, hreflang, isInBody: isInBody(link) };
  });
  return [...inPage.filter(({ href }) => href !== undefined), ...inHeader];
}

function saysNoindex(directives: string): boolean {
  let applies = true;
  for (const item of directives.toLowerCase().split(/[,;]/)) {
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
  // A crawler's name holds only within its own header.
  return page.headers['x-robots-tag']?.split('\n').some(saysNoindex) ? 'the X-Robots-Tag header' : undefined;
}

/** The address without its fragment, or what keeps it from being a page's. */
function addressOf({ href, base, isInBody }: Relation, page: Page): { url: string; flaw?: string } {
  const url = page.resolve((base && URL.parse(href, base)?.href) || href);
  if (url === undefined) return { url: href, flaw: 'is a malformed URL' };
  if (isInBody) return { url, flaw: 'stands in the body, or after an element that ends the head, and is ignored' };
  if (/^https?:/.test(url)) return { url: splitFragment(url)[0] };
  return { url, flaw: `is a ${url.slice(0, url.indexOf(':') + 1)} URL, which is not on the web` };
}

/** A relative address is a fault, and still counts. */
export function alternateOf(relation: Relation, page: Page, faults: PageFault[]): Alternate[] {
  const { url, flaw } = addressOf(relation, page);
  const code = relation.hreflang?.trim() ?? '';
  const fault = flaw ?? (/^\s*https?:\/\//i.test(relation.href) ? undefined : 'does not begin with http or https');
  if (fault) faults.push(['hreflang-invalid', `the address for "${code}" ${fault}`, url]);
  return flaw ? [] : [[code, url]];
}

export function readIndexing(
  page: Page,
  elements: Elements,
  faults: PageFault[],
): Pick<Facts, 'canonicals' | 'alternates' | 'noindex'> {
  const canonicals = new Set<string>();
  const alternates: Alternate[] = [];
  for (const relation of relationsOf(page, elements)) {
    const { rel = '', hreflang } = relation;
    const rels = rel.toLowerCase().split(/\s+/);
    if (rels.includes('canonical')) {
      const { url, flaw } = addressOf(relation, page);
      if (flaw) faults.push(['canonical-broken', `the canonical ${flaw}`, url]);
      else if (![...canonicals].some((other) => isSameAddress(other, url))) canonicals.add(url);
    }
    if (rels.includes('alternate') && hreflang !== undefined) alternates.push(...alternateOf(relation, page, faults));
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
