export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** undici writes a header as Latin-1, so this sends its UTF-8. The cookie jar holds the same form. */
export function asSent(text: string): string {
  return Buffer.from(text).toString('latin1');
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}
