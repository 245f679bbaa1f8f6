import { unescape as percentDecode } from 'node:querystring';
import { originOf, type Target, targetOf } from './target.js';

/** A `;` starts a parameter only before a `name=`: in `wght@400;700` it is part of a value. */
const BEFORE_QUERY_PARAMETER = /(?=&|;[^&;=]+=)/;
const PATH_PARAMETER = /;[^;/=]+=[^;/]*/g;

/** In `pattern`, a `*` stands for any text. */
function fits(name: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  let at = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

/** A pattern for a name with only such values as are as long as this one. No name holds `=`. */
export function patternByLength(name: string, value: string): string {
  return `${name}=${value.length}`;
}

/** For an absolute URL. The other parameters keep their order and spelling. */
export function withoutParams(url: string, patterns: readonly string[]): string {
  if (patterns.length === 0 || !/[?;]/.test(url)) return url;
  const isStripped = (parameter: string): boolean => {
    const [name, value = ''] = parameter.slice(1).split('=', 2);
    const spellings = [name, percentDecode(name.replaceAll('+', ' '))];
    return patterns.some((pattern) =>
      pattern.includes('=') ? pattern === patternByLength(name, value) : spellings.some((each) => fits(each, pattern)),
    );
  };
  const [, path, query = '', fragment] = /^([^?#]*)(\?[^#]*)?(.*)$/s.exec(url) as RegExpExecArray;
  const all = query.split(BEFORE_QUERY_PARAMETER);
  const kept = all.filter((parameter) => !isStripped(parameter));
  const rest = kept.join('').replace(/^[?&;]+/, '');
  const keptQuery = kept.length === all.length ? query : rest && `?${rest}`;
  return path.replace(PATH_PARAMETER, (whole) => (isStripped(whole) ? '' : whole)) + keptQuery + fragment;
}

function hostOf(url: string): string {
  return originOf(url).replace(/^https?:\/\/(www\.)?/, '');
}

/**
 * Strips a link of the page at `pageUrl`. On another site the same name may mean something else, and a link to the
 * page itself, such as `#top`, has to stay one.
 */
export function strippedLink(target: Target, pageUrl: string, patterns: readonly string[]): Target {
  if (patterns.length === 0 || target.url === pageUrl || hostOf(target.url) !== hostOf(pageUrl)) return target;
  const url = withoutParams(target.url, patterns);
  return url === target.url ? target : targetOf(url);
}
