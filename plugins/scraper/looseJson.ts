import { parseExactly } from './jsonPath.js';

/** What a script element holds: its JSON values, and whether something else was left out. */
export interface LooseJson {
  values: unknown[];
  broken: boolean;
}

/** Comments, and the marks that hid a script from old browsers and from XML parsers. */
const DEBRIS = /(?:\/\/ ?)?<!\[CDATA\[|\/\*.*?(?:\*\/|$)|\/\/[^\r\n]*|<!--(?:[^{[<]*-->)?|-->/sy;
const COMMENT = /\/\*.*?(?:\*\/|$)|\/\/[^\r\n]*|<!--.*?(?:-->|$)/sy;
const FILLER = /[\s;,}\]>\0\u200b]/;

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

function stringEnd(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}

/** Sites leave raw line breaks in strings, and escape what JSON does not, such as an apostrophe. */
function mendedString(quoted: string): string {
  return quoted
    .replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])|\\(')?/g, (all, valid, quote) => (valid ? all : (quote ?? '\\\\')))
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ');
}

/** The object or list at `start`, without comments and trailing commas, and where it ends. */
export function valueAt(text: string, start: number): [json: string, end: number] {
  const tokens: string[] = [];
  let depth = 0;
  let at = start;
  do {
    const character = text[at];
    const end = character === '"' ? stringEnd(text, at) : '/<'.includes(character) ? endOf(COMMENT, text, at) : at;
    if (character === '"') tokens.push(mendedString(text.slice(at, end)));
    else if (end === at && !/\s/.test(character)) {
      const closes = character === '}' || character === ']';
      if (closes && tokens.at(-1) === ',') tokens.pop();
      depth += closes ? -1 : Number(character === '{' || character === '[');
      tokens.push(character);
    } else if (/\w/.test(tokens.at(-1) ?? '')) tokens.push(' ');
    at = Math.max(end, at + 1);
  } while (depth > 0 && at < text.length);
  return [tokens.join(''), at];
}

/** Reads JSON as templates write it: wrapped, commented, ended by a semicolon, or several values in a row. */
export function parseLooseJson(text: string): LooseJson {
  const found: LooseJson = { values: [], broken: false };
  for (let at = 0; at < text.length; ) {
    if (text[at] !== '{' && text[at] !== '[') {
      const end = endOf(DEBRIS, text, at);
      found.broken ||= end === at && !FILLER.test(text[at]);
      at = Math.max(end, at + 1);
      continue;
    }
    const [json, end] = valueAt(text, at);
    try {
      found.values.push(parseExactly(json));
    } catch {
      // Where it ends is unsure, and a part of it must not pass for a thing of its own.
      return { ...found, broken: true };
    }
    at = end;
  }
  return found;
}
