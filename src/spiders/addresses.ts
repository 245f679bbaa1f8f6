import type { LookupAddress } from 'node:dns';
import { BlockList, isIP } from 'node:net';
import { unbracketed } from '../model/hostnames.js';

/** Resolves to all addresses of a host name, or rejects. */
export type Lookup = (hostname: string) => Promise<LookupAddress[]>;

/** The system's resolver does not tell a record's own lifetime. */
const LIFETIME_MS = 60_000;
const MOST_CACHED = 10_000;

/** This network, private, shared, loopback, link-local, protocol, benchmarking, multicast and reserved. */
const IPV4_RANGES = [
  ['0.0.0.0', 8],
  ['10.0.0.0', 8],
  ['100.64.0.0', 10],
  ['127.0.0.0', 8],
  ['169.254.0.0', 16],
  ['172.16.0.0', 12],
  ['192.0.0.0', 24],
  ['192.168.0.0', 16],
  ['198.18.0.0', 15],
  ['224.0.0.0', 3],
] as const;

/** Unspecified and loopback, local NAT64, unique local, link-local, site-local and multicast. */
const IPV6_RANGES = [
  ['::', 96],
  ['64:ff9b:1::', 48],
  ['fc00::', 7],
  ['fe80::', 9],
  ['ff00::', 8],
] as const;

const PRIVATE = new BlockList();
for (const [network, bits] of IPV6_RANGES) PRIVATE.addSubnet(network, bits, 'ipv6');
for (const [network, bits] of IPV4_RANGES) {
  // BlockList matches ::ffff:a.b.c.d by itself. NAT64 and 6to4 also lead to an IPv4 address.
  const hex = Buffer.from(network.split('.').map(Number)).toString('hex');
  PRIVATE.addSubnet(network, bits, 'ipv4');
  PRIVATE.addSubnet(`64:ff9b::${network}`, 96 + bits, 'ipv6');
  PRIVATE.addSubnet(`2002:${hex.slice(0, 4)}:${hex.slice(4)}::`, 16 + bits, 'ipv6');
}

/** Whether an IP address is outside the public internet. Text that is no address counts as private. */
export function isPrivateAddress(address: string): boolean {
  const bare = unbracketed(address).replace(/%.*/, '');
  const family = isIP(bare);
  return family === 0 || PRIVATE.check(bare, family === 4 ? 'ipv4' : 'ipv6');
}

export async function systemLookup(hostname: string): Promise<LookupAddress[]> {
  const { lookup } = await import('node:dns/promises');
  return lookup(hostname, { all: true });
}

/** Remembers the addresses of host names. A failure is not remembered. */
export function cachingLookup(source: Lookup): Lookup {
  const cache = new Map<string, { addresses: Promise<LookupAddress[]>; expiresAt: number }>();
  return (hostname) => {
    const cached = cache.get(hostname);
    if (cached && cached.expiresAt > performance.now()) return cached.addresses;
    if (cache.size >= MOST_CACHED) cache.clear();
    const addresses = source(hostname);
    addresses.catch(() => cache.delete(hostname));
    cache.set(hostname, { addresses, expiresAt: performance.now() + LIFETIME_MS });
    return addresses;
  };
}

/** A name that does not resolve counts as public: only a proxy can reach it, and the guard stays on. */
export async function isPublicHost(hostname: string, lookup: Lookup = systemLookup): Promise<boolean> {
  if (isIP(unbracketed(hostname)) !== 0) return !isPrivateAddress(hostname);
  if (/(^|\.)localhost\.?$/.test(hostname)) return false;
  const addresses = await lookup(hostname).catch(() => undefined);
  return addresses?.some(({ address }) => !isPrivateAddress(address)) ?? true;
}
