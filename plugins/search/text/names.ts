import type { Heading } from '../format.js';
import { MOST_HEADING_LENGTH } from './clipped.js';

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*$/u;
const TERM_LEVEL = 7;

/** What a name's entry in a list is worth, beside a definition under its own heading. */
export const LISTED_AUTHORITY = 0.2;

export interface Definition {
  name: string;
  /** How surely this is the place that documents the name, up to 1. */
  authority: number;
}

/** `os.path.join` of `os.path.join(a, b)`, with dots between its parts. Undefined for a text that is no name. */
export function identifierIn(text: string): string | undefined {
  const name = text.split('(', 1)[0].trim();
  return IDENTIFIER.test(name) ? name.replace(/::|#/g, '.') : undefined;
}

/** The id of a defined term often has its full name, as `pathlib.Path.glob` has for `glob(pattern)`. */
export function definitionOf({ level, text, fragment }: Heading): Definition | undefined {
  const heading = text.slice(0, MOST_HEADING_LENGTH);
  const id = level === TERM_LEVEL && fragment ? identifierIn(fragment.slice(0, MOST_HEADING_LENGTH)) : undefined;
  if (id && heading.includes(id.slice(id.lastIndexOf('.') + 1))) return { name: id, authority: 1 };
  const name = identifierIn(heading.split(/ [—–-] /, 1)[0]);
  return name ? { name, authority: level === 1 ? 1 : 0.7 } : undefined;
}

/** A name in bold or as code that starts a list's item or a table's row, and then has its type or its meaning. */
const LISTED = /\n *[-|] (?:\*\*`?|`)-{0,2}([A-Za-z_$\\][\w$\\-]{1,60})(?:`?\*\*|`)(?::| [-–—(|]| \[?\\<)/g;

/** The names that a text defines without a heading, as a list of parameters does. */
export function listedNamesIn(markdown: string): { name: string; offset: number }[] {
  return Array.from(markdown.matchAll(LISTED), (match) => ({
    name: match[1].replaceAll('\\', ''),
    offset: match.index + match[0].indexOf(match[1]),
  }));
}

/** The term under which a definition is found: the name's last part. No word gives such a term. */
export const termOfName = (name: string): string => `=${name.slice(name.lastIndexOf('.') + 1).toLowerCase()}`;
