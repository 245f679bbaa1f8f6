import { unescape as percentDecode } from 'node:querystring';

/** The recipients of a `mailto:` URL. Any other URL has none. */
export function addressesIn(url: string): string[] {
  const recipients = /^mailto:([^?]*)/.exec(url)?.[1];
  if (recipients === undefined) return [];
  return percentDecode(recipients)
    .split(',')
    .map((address) => address.trim())
    .filter(Boolean);
}
