import { isUtf8 } from 'node:buffer';
import { domainToUnicode } from 'node:url';

const ESCAPED_NON_ASCII = /(?:%[89a-f][\da-f])+/gi;
const ESCAPE = /%[\da-f]{2}/gi;
const PUNYCODE_LABEL = /(?<=^|[./])xn--[a-z\d-]+/g;
/** Unescaped, one of these would make another URL. */
const DELIMITER = /[%/?#&=+\x80-\xff]/;

/** `caf%C3%A9` and `xn--caf-dma` become `café`. No ASCII character is unescaped, so a pattern keeps its meaning. */
export function withAccents(text: string): string {
  return text
    .replace(PUNYCODE_LABEL, (label) => domainToUnicode(label) || label)
    .replace(ESCAPED_NON_ASCII, (escapes) => {
      const bytes = Buffer.from(escapes.replaceAll('%', ''), 'hex');
      return isUtf8(bytes) ? bytes.toString() : escapes;
    })
    .normalize();
}

/** As `withAccents`, and with spaces, brackets and the like written out. */
export function withoutEscapes(url: string): string {
  return withAccents(url).replace(ESCAPE, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return DELIMITER.test(character) ? escaped.toUpperCase() : character;
  });
}

/** Escapes are equal in either case, and equal to the letters that they stand for. */
export function isSameAddress(one: string, other: string): boolean {
  return one === other || ((one.includes('%') || other.includes('%')) && withoutEscapes(one) === withoutEscapes(other));
}
