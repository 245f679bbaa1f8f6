import { escapePattern } from './simple.js';

/** Java's escapes that JavaScript would read as plain letters, or refuse. */
const ANCHORS: Record<string, string> = {
  A: '(?<![^])',
  z: '(?![^])',
  Z: '(?=\\n?(?![^]))',
  R: '(?:\\r\\n|[\\n-\\r])',
};
const SETS: Record<string, string> = {
  h: '\\t \\xa0\\u1680\\u2000-\\u200a\\u202f\\u205f\\u3000',
  'p{Lower}': 'a-z',
  'p{Upper}': 'A-Z',
  'p{Alpha}': 'a-zA-Z',
  'p{Digit}': '0-9',
  'p{XDigit}': '0-9a-fA-F',
  'p{Alnum}': 'a-zA-Z0-9',
  'p{Punct}': '!-/:-@\\[-`{-~',
  'p{Blank}': ' \\t',
  'p{Space}': ' \\t-\\r',
};
const TOKEN = /\\Q(.*?)(?:\\E|$)|\\(p\{\w+\}|.)|[[\]]/gs;

/** Rewrites what a regular expression from a jsoup query may hold and JavaScript lacks. */
export function fromJava(pattern: string): string {
  let inSet = false;
  return pattern.replace(TOKEN, (token, quoted: string | undefined, name: string | undefined) => {
    if (quoted !== undefined) return escapePattern(quoted);
    if (name === undefined) {
      inSet = token === '[';
      return token;
    }
    if (name in SETS) return inSet ? SETS[name] : `[${SETS[name]}]`;
    return ANCHORS[name] ?? token;
  });
}
