// The checks of what a page says of other addresses: its canonical and its hreflang links.
import type { Findings } from '../Findings.js';
import type { Facts } from '../pageRecords.js';
import { isHreflang } from '../read/languageCodes.js';
import type { Site } from './Site.js';

const MOST_HOPS = 10;

/** The canonical for which the page at `url` gives up its place. */
function canonicalAt(url: string | undefined, site: Site): string | undefined {
  const facts = url === undefined ? undefined : site.facts.get(url);
  return facts && !site.isIndexable(facts) ? site.canonicalElsewhere(facts) : undefined;
}

/** Why a canonical is wrong whose own page names a further one. */
function flawOfChain({ url }: Facts, target: string, site: Site): string | undefined {
  const second = canonicalAt(target, site);
  for (let hops = 0, next = second; next !== undefined && hops < MOST_HOPS; hops++, next = canonicalAt(next, site)) {
    if (site.isSamePage(next, url)) return 'leads back to this page by its own canonical';
  }
  return second && `has the canonical ${second}`;
}

export function checkCanonical(facts: Facts, site: Site, findings: Findings): void {
  for (const target of facts.canonicals ?? []) {
    const flaw = site.isSamePage(target, facts.url)
      ? undefined
      : (site.flawOf(target) ?? flawOfChain(facts, target, site));
    if (flaw) findings.add('canonical-broken', facts.url, `the canonical ${target} ${flaw}`, { target });
  }
}

/** For an indexable page. */
export function checkAlternates({ url, alternates = [] }: Facts, site: Site, findings: Findings): void {
  const namesPage = ([, address]: [string, string]): boolean => site.isSamePage(site.pageAt(address), url);
  if (alternates.length > 0 && !alternates.some(namesPage))
    findings.add('hreflang-invalid', url, 'no hreflang link names the page itself');
  for (const [code, target] of alternates) {
    if (!isHreflang(code)) findings.add('hreflang-invalid', url, `"${code}" is no valid hreflang code`, { target });
    const other = site.facts.get(target);
    // The default may well be an address that sends each visitor on to a language.
    const isChooser = code.toLowerCase() === 'x-default' && site.flawOf(target)?.startsWith('redirects');
    if (site.isSamePage(target, url) || isChooser) continue;
    const canonical = canonicalAt(target, site);
    const flaw = site.flawOf(target) ?? (canonical && `has the canonical ${canonical}`);
    if (flaw) findings.add('hreflang-invalid', url, `the page for "${code}", ${target}, ${flaw}`, { target });
    else if (other && other.standIn !== 'shell' && !other.alternates?.some(namesPage))
      findings.add('hreflang-no-return', url, `the page for "${code}", ${target}, does not point back`, { target });
  }
}
