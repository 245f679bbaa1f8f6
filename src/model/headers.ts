export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** undici writes a header as Latin-1, so this sends its UTF-8. The cookie jar holds the same form. */
export function asSent(text: string): string {
  return Buffer.from(text).toString('latin1');
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** Headers that a browser sends to any site unasked, and that say what it wants or can read. */
const PUBLIC_HEADER =
  /^(accept(-\w+)?|user-agent|from|referer|origin|content-type|cache-control|pragma|priority|te|dnt|upgrade-insecure-requests|save-data|x-requested-with|sec-(fetch|ch|gpc).*)$/i;

/** A site may take any header of its own for a key, so each one that is not known to be public counts. */
export function isCredentialHeader(name: string): boolean {
  return !PUBLIC_HEADER.test(name);
}

/** The value of a header whose name may be in any case. `name` is in lower case. */
export function headerIn(headers: Record<string, string>, name: string): string | undefined {
  return Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
}

export function hasHeader(headers: Record<string, string>, name: string): boolean {
  return headerIn(headers, name) !== undefined;
}
