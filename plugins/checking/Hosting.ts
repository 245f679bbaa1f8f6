import type { Crawl } from '../../src/index.js';
import type { Fault } from './faults.js';

/** Paths that Cloudflare serves in front of any site, or that its script takes out of the page. */
const CLOUDFLARE_PATH = /^https?:\/\/[^/]+\/cdn-cgi\//;
/** What these hosts add to a deployed folder: functions, image resizing and analytics. */
const STATIC_HOST_PATH = /^https?:\/\/[^/]+\/(\.netlify|_vercel)\//;

// The URL parser has already spelled out short and numeric addresses, such as `127.1`.
const OWN_MACHINE = /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;
/** Spares nearly every link the cost of being parsed. */
const MAY_BE_OWN_MACHINE = /^https?:\/\/([\d[]|[^/]*localhost)/;
const LOCAL_NETWORK = /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$|\.local\.?$|^host\.docker\.internal$/;
/** Where a folder is served when no `--as` gives it an address. */
const NO_ADDRESS = 'local.invalid';

function hostOf(url: string): string {
  return /^https?:/.test(url) ? new URL(url).hostname : '';
}

function isPublic(host: string): boolean {
  return host !== NO_ADDRESS && !OWN_MACHINE.test(host) && !LOCAL_NETWORK.test(host);
}

/** Whether a link on a public page leads to the visitor's own machine. */
export function leadsToOwnMachine(url: string, pageUrl: string): boolean {
  return MAY_BE_OWN_MACHINE.test(url) && OWN_MACHINE.test(hostOf(url)) && isPublic(hostOf(pageUrl));
}

/** What follows from where a site is hosted, whatever a request finds. */
export class Hosting {
  readonly #isPublicBuild: boolean;

  constructor(private readonly local: Crawl['local']) {
    this.#isPublicBuild = local !== null && isPublic(hostOf(local.url));
  }

  /** Whether the URL is the provider's and not the site's, so that its response to a crawler means nothing. */
  isProviderPath(url: string): boolean {
    if (CLOUDFLARE_PATH.test(url)) return true;
    return this.local !== null && STATIC_HOST_PATH.test(url) && hostOf(url) === hostOf(this.local.url);
  }

  /** A preview server may well answer on the machine that builds the site, but not on a visitor's. */
  previewFault(hops: string[]): Fault | undefined {
    for (const host of this.#isPublicBuild ? hops.map(hostOf) : []) {
      if (OWN_MACHINE.test(host)) {
        return { verdict: 'broken', status: null, reason: `a preview server: ${host} is the visitor's own machine` };
      }
      if (LOCAL_NETWORK.test(host)) {
        return { verdict: 'unverifiable', status: null, reason: `${host} is on a local network, as a preview may be` };
      }
    }
    return undefined;
  }
}
