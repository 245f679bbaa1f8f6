import { type ConfigSchema, compilePattern } from '../../src/index.js';
import { withAccents, withoutEscapes } from './spelling.js';

const FAIL_LEVELS = ['broken', 'unverifiable', 'never'] as const;
const FORMATS = ['text', 'json', 'junit', 'markdown', 'github', 'none'] as const;

export type FailLevel = (typeof FAIL_LEVELS)[number];
export type Format = (typeof FORMATS)[number];

export interface Config {
  external: boolean;
  ignore: string[];
  baseline: string | null;
  format: Format | null;
  fail: { internal: FailLevel; external: FailLevel; newOnly: boolean };
}

export const schema: ConfigSchema = {
  external: { format: Boolean, default: true, doc: 'Whether links to other sites are checked.' },
  ignore: {
    format: 'regexes',
    default: [],
    doc: 'Patterns, separated by spaces or commas, of URLs that are not checked.',
  },
  baseline: { format: 'path', default: null, doc: 'A file of known findings. Without it, the previous run is used.' },
  format: { format: [...FORMATS], default: null, doc: 'What is printed: text, or github in GitHub Actions.' },
  fail: {
    internal: { format: [...FAIL_LEVELS], default: 'broken', doc: 'What fails the run, of links to the base site.' },
    external: { format: [...FAIL_LEVELS], default: 'broken', doc: 'What fails the run, of links to other sites.' },
    newOnly: { format: Boolean, default: false, doc: 'Whether only new findings fail the run.' },
  },
};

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

export function ignoredBy(config: Pick<Config, 'ignore'>): UrlTest {
  let test = compiled.get(config);
  if (!test) {
    test = config.ignore.length === 0 ? () => false : matcherOf(config.ignore);
    compiled.set(config, test);
  }
  return test;
}
