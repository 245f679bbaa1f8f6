import type { UrlPattern } from './urlPattern.js';

/** A test of whether one parameter of a URL changes the page. */
export interface ParameterTest {
  /** The same for all URLs of one shape that test this parameter. */
  key: string;
  name: string;
  /** The URL without the parameter. */
  urlWithout: string;
}

/** A word or a number is tested by itself: `view=grid` says nothing of `view=reviews`, nor `page=1` of `page=2`. */
const IS_TOKEN = /^(?:\d{10,}|(?=.*\d)(?=.*[a-z])[\w-]{8,}|.*(?:\/|%2f).*)$/i;
const MOST_PARAMETERS = 16;

function without(url: string, { parameters }: UrlPattern, index: number): string {
  const pairs = parameters.toSpliced(index, 1).map((pair) => pair.join('='));
  return url.split(/[?;]/, 1)[0] + (pairs.length > 0 ? `?${pairs.join('&')}` : '');
}

export function parameterTestsOf(url: string, pattern: UrlPattern): ParameterTest[] {
  if (pattern.parameters.length > MOST_PARAMETERS) return [];
  return pattern.parameters.flatMap(([name, value], index) => {
    const key = `${pattern.shape}?${name}=${value.length > 200 || IS_TOKEN.test(value) ? '*' : value}`;
    return value === '' ? [] : { key, name, urlWithout: without(url, pattern, index) };
  });
}
