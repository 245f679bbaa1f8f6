import { escapedByte } from '../../model/url/escapes.js';

/** What a rule makes of a request. */
export interface Route {
  status: number;
  target: URL;
  /** Whether the rule gives this one target to a whole family of addresses. */
  shared: boolean;
}

interface Rule {
  /** Matches a path in the form of `comparable`, with a group for each of `names`. */
  from: RegExp;
  names: string[];
  /** Query parameters that must be present: each with its value, or with a placeholder for it. */
  parameters: [name: string, value: string][];
  to: string;
  status: number;
  forced: boolean;
}

const ABSOLUTE = /^https?:\/\//i;
const STATUS = /^([2-5]\d\d)(!?)$/;
/** A rule with one of these conditions holds only for some visitors. */
const CONDITION = /^(country|language|role|cookie)=/i;
/** A splat, or a placeholder at the start of a segment. */
const WILDCARD = /(\*|(?<=\/):[a-z]\w*)/i;
const PLACEHOLDER = /:([a-z]\w*)/gi;
const PLAIN_IN_SEGMENT = /[\w.~!$&'()*+,;=:@-]/;
const DEFAULT_STATUS = 301;

/** One spelling for a path, whichever of its characters were escaped. */
function comparable(path: string): string {
  const bytes = Buffer.from(path).toString('latin1');
  return bytes.replace(/%[\da-f]{2}|[^\w/.-]/gi, (found) => {
    const character = found.length === 1 ? found : String.fromCharCode(Number.parseInt(found.slice(1), 16));
    return PLAIN_IN_SEGMENT.test(character) ? character : escapedByte(character);
  });
}

function patternOf(path: string): Pick<Rule, 'from' | 'names'> | undefined {
  // As at Cloudflare, a rule has one splat at most. With more, matching could backtrack for long.
  if (path.indexOf('*') !== path.lastIndexOf('*')) return undefined;
  const names: string[] = [];
  const pieces = path
    .replace(/\/$/, '')
    .split(WILDCARD)
    .map((piece, index) => {
      if (index % 2 === 0) return comparable(piece).replace(/[.()*+$]/g, '\\$&');
      names.push(piece === '*' ? 'splat' : piece.slice(1));
      return piece === '*' ? '(.*)' : '([^/]+)';
    });
  // A slash at the end makes no difference, and `/blog/*` takes `/blog` too.
  return { from: new RegExp(`^${pieces.join('').replace(/\/\(\.\*\)$/, '(?:/(.*))?')}/?$`), names };
}

/** The path that a rule is for, and its target. A rule that does not name the folder's own path is meant to lie below it. */
function placed(from: string, to: string, root: URL): [path: string, to: string] | undefined {
  if (ABSOLUTE.test(from)) {
    const url = URL.parse(from);
    return url?.origin === root.origin ? [url.pathname, to] : undefined;
  }
  const isBelowRoot = (path: string): boolean => `${path}/`.startsWith(root.pathname);
  const rooted = (path: string): string => root.pathname + path.replace(/^\//, '');
  if (isBelowRoot(from)) return [from, to];
  return [rooted(from), ABSOLUTE.test(to) || isBelowRoot(to) ? to : rooted(to)];
}

/** `from [name=value …] to [status[!]] [conditions] [# comment]`. Hosts pass over a line that they cannot read. */
function ruleOf(line: string, root: URL): Rule | undefined {
  const [from, ...words] = line.split(/(?:^|\s)#/, 1)[0].match(/\S+/g) ?? [];
  const at = words.findIndex((word) => word.startsWith('/') || ABSOLUTE.test(word) || !word.includes('='));
  if (from === undefined || at < 0 || STATUS.test(words[at])) return undefined;
  const [to, ...options] = words.slice(at);
  const place = placed(from, to, root);
  const pattern = place && patternOf(place[0]);
  if (!pattern || options.some((option) => CONDITION.test(option))) return undefined;
  const [, status = DEFAULT_STATUS, force] = STATUS.exec(options[0] ?? '') ?? [];
  const parameters = words.slice(0, at).flatMap((word) => [...new URLSearchParams(word)]);
  return { ...pattern, parameters, to: place[1], status: Number(status), forced: force === '!' };
}

/** What each placeholder stands for, or undefined if the rule is not for this URL. */
function valuesOf({ from, names, parameters }: Rule, path: string, url: URL): Map<string, string> | undefined {
  const match = from.exec(path);
  if (!match) return undefined;
  const values = new Map(names.map((name, index) => [name, match[index + 1] ?? '']));
  for (const [name, wanted] of parameters) {
    const value = url.searchParams.get(name);
    if (value !== null && wanted.startsWith(':')) values.set(wanted.slice(1), encodeURIComponent(value));
    else if (value !== wanted) return undefined;
  }
  return values;
}

/** The rules of a `_redirects` file, as Netlify, Cloudflare Pages and GitLab Pages read it. */
export class Redirects {
  readonly #rules: Rule[];
  readonly #forced: Rule[];

  /** `rootUrl` is where the folder that holds the file is served. */
  constructor(text: string, rootUrl: string) {
    const root = new URL(rootUrl);
    this.#rules = text.split(/[\r\n]/).flatMap((line) => ruleOf(line, root) ?? []);
    this.#forced = this.#rules.filter(({ forced }) => forced);
  }

  /** The first rule that matches decides. Where the URL has a file, only a rule with `!` counts. */
  routeOf(address: string, hasFile: boolean): Route | undefined {
    const rules = hasFile ? this.#forced : this.#rules;
    if (rules.length === 0) return undefined;
    const url = new URL(address);
    const path = comparable(url.pathname);
    for (const rule of rules) {
      const values = valuesOf(rule, path, url);
      if (!values) continue;
      const to = rule.to.replace(PLACEHOLDER, (written, name: string) => values.get(name) ?? written);
      const target = URL.parse(to, url.origin);
      if (!target) continue;
      const shared = values.size > 0 && to === rule.to;
      if (!shared && target.search === '' && rule.parameters.length === 0) target.search = url.search;
      // As `/a /a/ 301!` would, a rule must not send an address to itself.
      if (rule.status >= 400 || target.href.split('#')[0] !== url.href) return { status: rule.status, target, shared };
    }
    return undefined;
  }
}
