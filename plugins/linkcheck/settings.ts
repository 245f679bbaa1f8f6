import { type ConfigSchema, compilePattern } from '../../src/index.js';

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

const compiled = new WeakMap<Config, UrlTest>();

export function ignoredBy(config: Config): UrlTest {
  let test = compiled.get(config);
  if (!test) {
    const patterns = config.ignore.map((pattern) => compilePattern(pattern));
    test = (url) => patterns.some((pattern) => pattern.test(url));
    compiled.set(config, test);
  }
  return test;
}
