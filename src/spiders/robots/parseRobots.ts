import { decode, markedEncoding } from '../../html/links/encoding.js';
import { leadingToken, productToken } from '../../model/productToken.js';
import { comparable, plainQuery, type RobotsRule, type RobotsRules } from './robotsRules.js';

/** RFC 9309 2.5 asks for at least 500 KiB. Every URL is tried against the rules, so their number needs a bound. */
const MOST_BYTES = 512 * 1024;

/** All the groups that name one agent, merged. */
interface Group {
  agent: string | null;
  rules: RobotsRule[];
  crawlDelayMs: number | null;
}

function asText(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

/** Not `trim`, which takes the byte 0xA0 off the end of a UTF-8 character. */
function trimmed(bytes: string): string {
  let end = bytes.length;
  while (end > 0 && bytes.charCodeAt(end - 1) <= 0x20) end--;
  return bytes.slice(0, end).replace(/^[ \t]+/, '');
}

/** Each line's key, in lower case, and value, one character to the byte. A forgotten colon is forgiven. */
function* fieldsOf(saved: Buffer): Generator<[string, string]> {
  const encoding = markedEncoding(saved);
  const body = encoding ? Buffer.from(decode(saved, encoding)) : saved;
  const lines = body
    .toString('latin1', 0, MOST_BYTES)
    .replace(/^\xef\xbb?/, '') // What is left of a broken byte order mark.
    .split(/[\r\n]+/);
  // Half a rule would be another rule.
  if (body.length > MOST_BYTES) lines.pop();
  for (const line of lines) {
    const field = /^[ \t]*(user[ _]agent|[\w-]+)(?:[ \t]*:|[ \t])([^#]*)/i.exec(line);
    if (field) yield [field[1].toLowerCase().replace(/[ _-]/g, ''), trimmed(field[2])];
  }
}

function ruleOf(allow: boolean, pattern: string): RobotsRule {
  const anchored = pattern.endsWith('$');
  // RFC 9309 unescapes the URL's letters, and is unclear about a pattern's: in doubt, they allow no more than they say.
  const spelledOut = allow && comparable(pattern, true) !== comparable(pattern, false);
  const pieces = (anchored ? pattern.slice(0, -1) : pattern).split('*').map((part) => comparable(part, spelledOut));
  const whole = pieces.join('*');
  // A wildcard may stand for the question mark, as in `/*next=/cart`.
  const query = whole.includes('?') || pieces.length === 1 ? whole.indexOf('?') : whole.indexOf('=', pieces[0].length);
  const line = `${allow ? 'Allow' : 'Disallow'}: ${asText(pattern)}`;
  return { allow, parts: plainQuery(whole, query).split('*'), anchored, spelledOut, hasQuery: query >= 0, line };
}

/** The longest pattern wins, and Allow wins a tie. */
function byPrecedence(rules: RobotsRule[]): RobotsRule[] {
  const rank = ({ parts, anchored, allow }: RobotsRule): number =>
    2 * (parts.join('*').length + Number(anchored)) + Number(allow);
  return rules
    .map((rule) => ({ rule, rank: rank(rule) }))
    .sort((one, other) => other.rank - one.rank)
    .map(({ rule }) => rule);
}

/** Reads a robots.txt by RFC 9309, with `Crawl-delay` and `Sitemap`, and keeps what applies to `userAgent`. */
export function parseRobots(body: Buffer, userAgent: string): RobotsRules {
  const token = productToken(userAgent);
  const ours: Group = { agent: null, rules: [], crawlDelayMs: null };
  const everyones: Group = { agent: null, rules: [], crawlDelayMs: null };
  const sitemaps = new Set<string>();
  const open = new Set<Group>();
  /** The groups named since the last Crawl-delay, which is no rule and so does not end a group (RFC 9309 2.2.4). */
  const paced = new Set<Group>();
  let afterRule = false;
  let afterDelay = false;

  for (const [key, value] of fieldsOf(body)) {
    if (key === 'useragent') {
      if (afterRule) open.clear();
      if (afterRule || afterDelay) paced.clear();
      afterRule = afterDelay = false;
      const group = /^\*(?:\s|$)/.test(value) ? everyones : token && leadingToken(value) === token ? ours : undefined;
      if (!group) continue;
      group.agent ??= asText(value);
      open.add(group);
      paced.add(group);
    } else if (key === 'allow' || key === 'disallow') {
      afterRule = true;
      if (value) for (const group of open) group.rules.push(ruleOf(key === 'allow', value));
    } else if (key === 'crawldelay') {
      afterDelay = true;
      const delayMs = Math.round(Number.parseFloat(value.replace(',', '.')) * 1000);
      if (delayMs >= 0) for (const group of paced) group.crawlDelayMs = Math.max(group.crawlDelayMs ?? 0, delayMs);
    } else if (key === 'sitemap' && value) {
      sitemaps.add(asText(value));
    }
  }
  const { agent, rules, crawlDelayMs } = ours.agent === null ? everyones : ours;
  return { agent, crawlDelayMs, sitemaps: [...sitemaps], rules: byPrecedence(rules) };
}
