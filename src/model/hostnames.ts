import { BlockList, isIP } from 'node:net';

/** A URL's host name as a socket takes it: an IPv6 address loses its brackets. */
export function unbracketed(hostname: string): string {
  return hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
}

/** A test for host names that are addresses in a range such as `10.0.0.0/8`. Undefined if `range` is malformed. */
export function rangeTest(range: string): ((hostname: string) => boolean) | undefined {
  const [, address, bits] = /^\[?([\da-f:.]+)\]?\/(\d+)$/i.exec(range) ?? [];
  // For anything but an IPv4 address, `isIP` first compiles a pattern, which takes milliseconds.
  const version = address ? isIP(address) : 0;
  if (version === 0 || Number(bits) > (version === 4 ? 32 : 128)) return undefined;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const addresses = new BlockList();
  addresses.addSubnet(address, Number(bits), family);
  return (hostname) => addresses.check(unbracketed(hostname), family);
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' ? 443 : 80));
}
