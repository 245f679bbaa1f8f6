import { compilePattern } from '../../src/index.js';
import { withAccents, withoutEscapes } from './spelling.js';

export type UrlTest = (url: string) => boolean;

const ESCAPED = /%|xn--/;
const NON_ASCII = /[^ -~]/;

const compiled = new WeakMap<object, UrlTest>();

/** A URL that is pasted as it is needs no backslashes. */
function holdsAny(texts: string[]): UrlTest {
  const patterns = texts.map((text) => compilePattern(text));
  return (url) => patterns.some((pattern) => pattern.test(url)) || texts.some((text) => url.includes(text));
}

/** A pattern may spell a URL as it is sent, or as an address bar shows it. */
function matcherOf(ignore: string[]): UrlTest {
  const asSent = holdsAny(ignore.filter((pattern) => !NON_ASCII.test(pattern)));
  const asShown = holdsAny(ignore.map(withAccents));
  return (url) =>
    ESCAPED.test(url) || NON_ASCII.test(url)
      ? asSent(url) || asShown(withAccents(url)) || asShown(withoutEscapes(url))
      : asShown(url);
}

export function ignoredBy(config: { ignore: string[] }): UrlTest {
  let test = compiled.get(config);
  if (!test) {
    test = config.ignore.length === 0 ? () => false : matcherOf(config.ignore);
    compiled.set(config, test);
  }
  return test;
}
