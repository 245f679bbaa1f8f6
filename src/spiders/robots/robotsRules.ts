import { escapedByte } from '../../model/url/escapes.js';

export interface RobotsRule {
  allow: boolean;
  /** The pattern's literal parts, which `*` separates, in the form of `comparable`. */
  parts: string[];
  /** Whether the pattern ends with `$`. */
  anchored: boolean;
  /** Whether escaped letters and digits match only escaped ones. */
  spelledOut: boolean;
  /** Whether the pattern reaches into the query, and is compared with `plainQuery`. */
  hasQuery: boolean;
  /** The rule as it is quoted in a reason. */
  line: string;
}

/** What one robots.txt says to one crawler. Plain data, so that it can cross threads. */
export interface RobotsRules {
  /** The name of the group that applies, as written; null where none does. */
  agent: string | null;
  crawlDelayMs: number | null;
  sitemaps: string[];
  /** In order of precedence: the first that matches decides. */
  rules: RobotsRule[];
}

/** The characters that mean the same escaped or not: the unreserved, and the reserved that delimit nothing here. */
const INERT = /[\w.~!(),:@[\]-]/;
const INERT_MARK = /[_.~!(),:@[\]-]/;
/** Besides escapes: what a URL may or may not have escaped, and the two characters that patterns must escape. */
const VARIABLE = /%[\da-f]{2}|[^\w.~!&()+,/:;=?@%[\]-]/gi;

/** Spells a path, given one character to the byte, in the one way in which it is compared (RFC 9309 2.2.2). */
export function comparable(bytes: string, spelledOut: boolean): string {
  return bytes.replace(VARIABLE, (found) => {
    if (found.length === 1) return escapedByte(found);
    const character = String.fromCharCode(Number.parseInt(found.slice(1), 16));
    return (spelledOut ? INERT_MARK : INERT).test(character) ? character : found.toUpperCase();
  });
}

/** Takes a result of `comparable`. In the query, which starts at `from`, a slash or a question mark delimits nothing. */
export function plainQuery(path: string, from: number = path.indexOf('?')): string {
  return from < 0 ? path : path.slice(0, from) + path.slice(from).replaceAll('%2F', '/').replaceAll('%3F', '?');
}

/** Taking each part at its first place is never wrong, so there is no backtracking. */
function matches({ parts, anchored }: RobotsRule, path: string): boolean {
  if (!path.startsWith(parts[0])) return false;
  let at = parts[0].length;
  const last = parts.length - 1;
  for (let index = 1; index <= last; index++) {
    const part = parts[index];
    if (anchored && index === last) return path.length - part.length >= at && path.endsWith(part);
    const found = path.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return !anchored || at === path.length;
}

/** The line that forbids `url`, which has the form of `Target.url`; undefined when it is allowed. */
export function forbiddingRule({ rules }: RobotsRules, url: string): string | undefined {
  if (rules.length === 0) return undefined;
  const written = url.slice(url.indexOf('/', url.indexOf('//') + 2));
  const [path, spelled] = [comparable(written, false), comparable(written, true)];
  if (path === '/robots.txt') return undefined;
  const forms = [path, spelled].map((form) => [form, plainQuery(form)]);
  const rule = rules.find((one) => matches(one, forms[Number(one.spelledOut)][Number(one.hasQuery)]));
  return rule && !rule.allow ? rule.line : undefined;
}
