/** Where a text stands, which decides what could be taken for markup in it. */
export interface Place {
  startsLine?: boolean;
  inLink?: boolean;
}

// Each pattern starts with its character and looks behind it after that, which is several times as fast.
const ALONE = /\*(?:(?<! \*)|(?! ))|<(?! )|&(?=#?\w{1,40};)/.source;
const UNDERSCORE = /_(?:(?<![\p{L}\p{N}]_)|(?![\p{L}\p{N}]))/u.source;
/** GitHub makes a link of a bare address, and takes the markup after it for a part of that. */
const BARE_ADDRESS = /:(?=\/\/)|\.(?<=[wW]{3}\.)|@(?<=[\w.+-]@)(?=[\w-]{0,63}\.)/.source;
const IN_LINK = new RegExp(`[\\\\\`~[\\]]|${ALONE}|${UNDERSCORE}|^\\^`, 'gu');
const IN_TEXT = new RegExp(`[\\\\\`~[\\]]|${ALONE}|${UNDERSCORE}|${BARE_ADDRESS}`, 'gu');
const MAY_BE_MARKUP = /[\\`~[\]*<&_@^]|:\/\/|[wW]\./;
const BLOCK_MARKER = /^(?:\d{1,9}(?=[.)](?: |$))|(?=[>=|]|#{1,6}(?: |$)|\+(?: |$)|[-:][-:| ]*$|- ))/;

/** `text` is on one line, with single spaces. */
export function escapeText(text: string, { startsLine, inLink }: Place = {}): string {
  const escaped = MAY_BE_MARKUP.test(text) ? text.replace(inLink ? IN_LINK : IN_TEXT, '\\$&') : text;
  return startsLine && BLOCK_MARKER.test(escaped) ? escaped.replace(BLOCK_MARKER, '$&\\') : escaped;
}

/** A parser would drop the `#` at its end. */
export const escapeHeading = (text: string, place?: Place): string =>
  escapeText(text, place).replace(/(?<= )#(?=#*$)/, '\\#');

/** The addresses that stay links. */
export const SAFE_URL = /^(?:https?|ftp|mailto|tel):/;

const PAIRED_BRACKETS = /^[^()]*(?:\([^()]*\)[^()]*){0,8}$/;

export function escapeUrl(url: string): string {
  if (!/[^!#-%'*-;=?-[\]-_a-{}~]/.test(url)) return url;
  const plain = url.replace(/[\s<>\\|`]/g, encodeURIComponent).replace(/&(?=#?\w{1,40};)/g, '\\&');
  return PAIRED_BRACKETS.test(plain) ? plain : plain.replace(/[()]/g, '\\$&');
}

/** At least `least` backticks, and more than `code` has in a row. */
export function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

export function codeSpan(code: string): string {
  if (code[0] !== ' ' && !code.includes('`')) return `\`${code}\``;
  const fence = fenceFor(code, 1);
  // A parser takes one space from each end, if both have one.
  const padding = fence.length > 1 || (code.startsWith(' ') && code.endsWith(' ') && code.trim() !== '') ? ' ' : '';
  return fence + padding + code + padding + fence;
}

export function codeBlock(code: string, language: string): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}
