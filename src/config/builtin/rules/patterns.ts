import { unescape as percentDecode } from 'node:querystring';
import type { Rule, RuleAnswer } from '../../../api/rule.js';
import type { ConfigSchema } from '../../../api/schema.js';
import { compilePattern } from '../../../model/pattern.js';
import { ignoreIf } from './answers.js';

interface Config {
  pattern: string;
  or?: Record<string, string>;
}

const config: ConfigSchema = {
  pattern: { format: 'regex', default: null, required: true, doc: 'A regular expression to look for in the URL.' },
};

const compiled = new WeakMap<Config, RegExp[]>();

function patternsOf({ pattern, or = {} }: Config): string[] {
  return [pattern, ...Object.values(or).filter(Boolean)];
}

/** Tries the URL as it is sent, and as people read it. */
function matches(url: string, settings: Config): boolean {
  const patterns = compiled.get(settings) ?? patternsOf(settings).map(compilePattern);
  compiled.set(settings, patterns);
  return patterns.some((pattern) => pattern.test(url) || (url.includes('%') && pattern.test(percentDecode(url))));
}

export const include: Rule<Config> = {
  name: 'Include',
  config: { ...config, or: { '*': { format: 'regex', default: null, doc: 'Another that may match instead.' } } },
  decide({ url, referrer, isSitemap }, settings): RuleAnswer {
    if (matches(url, settings)) return 'accept';
    // Without its starting points and sitemaps, a crawl would find nothing to include.
    return ignoreIf(referrer !== null && !isSitemap, `the URL does not match ${patternsOf(settings).join(' or ')}`);
  },
};

export const exclude: Rule<Config> = {
  name: 'Exclude',
  config,
  decide: ({ url }, settings): RuleAnswer => ignoreIf(matches(url, settings), `the URL matches ${settings.pattern}`),
};
