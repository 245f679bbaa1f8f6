import type { LookupAddress } from 'node:dns';
import { isIP } from 'node:net';
import { unbracketed } from '../../model/hostnames.js';
import { isPrivateAddress, isPublicHost, systemLookup } from '../../spiders/addresses.js';

/** A list with more host names than this is assumed to have a public one. */
const MOST_NAMES = 16;

/** Finds out whether a list is one of the public web, or of the user's own network. */
export class ListedHosts {
  readonly #names = new Set<string>();
  #hasPublic = false;
  #hasPrivate = false;

  add(origin: string): void {
    if (this.#hasPublic) return;
    const { hostname } = new URL(origin);
    if (isIP(unbracketed(hostname)) === 0) this.#hasPublic = this.#names.add(hostname).size > MOST_NAMES;
    else if (isPrivateAddress(hostname)) this.#hasPrivate = true;
    else this.#hasPublic = true;
  }

  /** Names that do not resolve count as public, unless another listed host is known to be private. */
  async arePublic(): Promise<boolean> {
    if (this.#hasPublic) return true;
    for (const name of this.#names) {
      let isDead = false;
      const lookup = (): Promise<LookupAddress[]> =>
        systemLookup(name).catch(() => {
          isDead = true;
          return [];
        });
      if (await isPublicHost(name, lookup)) return true;
      this.#hasPrivate ||= !isDead;
    }
    return !this.#hasPrivate;
  }
}
