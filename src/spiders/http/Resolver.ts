import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { isPrivateAddress, type Lookup } from '../addresses.js';
import { Fault } from '../faults.js';

/** The system's resolver does not tell a record's own lifetime. */
const LIFETIME_MS = 60_000;
const MOST_CACHED = 10_000;

export function privateAddressFault(host: string): Fault {
  return new Fault(
    'private',
    `${host} is a private address, and the base URL is public (jspider.privateAddresses.allow)`,
  );
}

/** Remembers the addresses of host names. A failure is not remembered. */
export class Resolver {
  readonly #cache = new Map<string, { addresses: Promise<LookupAddress[]>; expiresAt: number }>();

  constructor(private readonly source: Lookup) {}

  readonly lookup: Lookup = (hostname) => {
    const cached = this.#cache.get(hostname);
    if (cached && cached.expiresAt > performance.now()) return cached.addresses;
    if (this.#cache.size >= MOST_CACHED) this.#cache.clear();
    const addresses = this.source(hostname);
    addresses.catch(() => this.#cache.delete(hostname));
    this.#cache.set(hostname, { addresses, expiresAt: performance.now() + LIFETIME_MS });
    return addresses;
  };

  /** For a socket, which connects only to what this hands it: a name cannot change between check and use. */
  forSocket(publicOnly: boolean): LookupFunction {
    return (hostname, _options, callback): void => {
      this.lookup(hostname).then(
        (all) => {
          const allowed = publicOnly ? all.filter(({ address }) => !isPrivateAddress(address)) : all;
          if (allowed.length > 0) callback(null, allowed);
          else callback(privateAddressFault(`${hostname} (${all[0]?.address})`), []);
        },
        (error) => callback(error, []),
      );
    };
  }
}
