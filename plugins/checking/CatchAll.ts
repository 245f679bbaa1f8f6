import type { CrawledSite, Destination } from './CrawledSite.js';
import type { Fault } from './faults.js';
import type { TargetRecord } from './pageRecords.js';

const PROBE = 'jspider-probe-for-a-missing-page';

const INDEX_FILE = /\/index\.\w+$/;

/** The URL of a page that cannot exist. Requesting it shows what the site does with a broken link. */
export function probeUrl(baseUrl: string): string {
  return new URL(PROBE, baseUrl).href;
}

export function isProbe(url: string): boolean {
  return url.endsWith(`/${PROBE}`);
}

function areAlike(a: TargetRecord | undefined, b: TargetRecord | undefined): boolean {
  return a?.likeness?.some((checksum) => b?.likeness?.includes(checksum)) ?? false;
}

/** What a site that answers 200 to everything sends in place of a 404. */
export class CatchAll {
  readonly url: string;
  readonly fault: Fault;
  /** Where the site sends the visitor, if it redirects unknown URLs. */
  readonly #landing: string | undefined;
  readonly #page: TargetRecord | undefined;
  /** The real pages that look like the catch-all page. */
  readonly #genuine: string[];
  readonly #verdict: Fault['verdict'];

  static of(site: CrawledSite, baseUrl: string): CatchAll | undefined {
    const url = [...site.resources.keys()].find(isProbe);
    const probe = url === undefined ? undefined : site.destinationOf(url);
    if (!probe?.last.baseSite || !site.isUp(probe.last.url)) return undefined;
    return new CatchAll(probe, site.destinationOf(baseUrl));
  }

  private constructor({ hops, last, page }: Destination, home: Destination | undefined) {
    const reason = `the site answers ${last.status} for a page that does not exist, so a broken link can look sound`;
    this.url = hops[0];
    this.fault = { verdict: 'unverifiable', status: last.status, reason };
    this.#landing = isProbe(last.url.replace(/\/$/, '')) ? undefined : last.url;
    this.#page = page;
    this.#genuine = [last.url, new URL('/', last.url).href, ...(home?.hops ?? [])];
    // The home page, a login form or an app shell may be what a sound link leads to as well.
    const isErrorPage = this.#landing === undefined && !last.shell && !areAlike(page, home?.page);
    this.#verdict = page && (page.saysMissing || isErrorPage) ? 'broken' : 'unverifiable';
  }

  /** The fault of a link that gets the same treatment as the page that cannot exist. */
  judge({ hops, last, page }: Destination): Fault | undefined {
    const same = this.#landing === undefined ? areAlike(page, this.#page) : last.url === this.#landing;
    if (!same || this.#isGenuine(hops[0])) return undefined;
    const reason = `answers ${last.status}, with the page that the site sends for any unknown address`;
    return { verdict: this.#verdict, status: last.status, reason };
  }

  #isGenuine(url: string): boolean {
    const path = (address: string): string => new URL(address).pathname.replace(INDEX_FILE, '').replace(/\/$/, '');
    return this.#genuine.some((genuine) => path(genuine) === path(url));
  }
}
