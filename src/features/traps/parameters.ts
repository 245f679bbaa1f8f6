import type { Family } from './family.js';

/** One parameter of a URL, as the subject of the question "does it change the page?" */
export interface Trial {
  /** Names the question, which is the same for all URLs of one shape. */
  key: string;
  name: string;
  /** The URL without the parameter. */
  rest: string;
}

/** A word or a number is tried by itself: `view=grid` says nothing of `view=reviews`, nor `page=1` of `page=2`. */
const IS_TOKEN = /^(?:\d{10,}|(?=.*\d)(?=.*[a-z])[\w-]{8,}|.*(?:\/|%2f).*)$/i;
const MOST_PARAMETERS = 16;

function without(url: string, { parameters }: Family, index: number): string {
  const pairs = parameters.toSpliced(index, 1).map((pair) => pair.join('='));
  return url.split(/[?;]/, 1)[0] + (pairs.length > 0 ? `?${pairs.join('&')}` : '');
}

export function trialsOf(url: string, family: Family): Trial[] {
  if (family.parameters.length > MOST_PARAMETERS) return [];
  return family.parameters.flatMap(([name, value], index) => {
    const key = `${family.shape}?${name}=${value.length > 200 || IS_TOKEN.test(value) ? '*' : value}`;
    return value === '' ? [] : { key, name, rest: without(url, family, index) };
  });
}
