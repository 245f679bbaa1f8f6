// The library's options that stand for configuration keys, as the command's flags do.

import type { Within } from '../../api/engine.js';
import { ConfigError } from '../../api/errors.js';
import type { FormatOptions } from '../../api/get.js';
import type { CrawlFlags, RequestFlags } from '../../api/options.js';
import { asText } from '../../engine/planning.js';

type Overrides = Record<string, string>;
export type Flags = CrawlFlags & { within?: Within };
type RuleSettings = [name: string, settings: Record<string, string>];

export const RULES = 'jspider.rules.spider';
export const REQUEST_FLAGS: (keyof RequestFlags)[] = ['headers', 'userAgent', 'cookies', 'render', 'data'];
export const CRAWL_FLAGS: string[] = [
  ...REQUEST_FLAGS,
  ...['depth', 'maxPages', 'include', 'exclude', 'noParent', 'stripParam', 'rate', 'threads'],
];

const SINGLE_FLAGS = ['userAgent', 'cookies', 'render', 'depth', 'maxPages', 'noParent', 'rate', 'threads'] as const;
const LEAST = { depth: 0, maxPages: 1, threads: 1 } as const;

function bodyOf(data: RequestFlags['data']): string | undefined {
  if (typeof data !== 'object' || data === null || data instanceof URLSearchParams) return data?.toString();
  if (Array.isArray(data) || Object.getPrototypeOf(data) === Object.prototype) return JSON.stringify(data);
  throw new ConfigError('The option `data` is a text, URLSearchParams, or a plain object to send as JSON.');
}

function patternsOf(given: CrawlFlags['include'] = []): string[] {
  return [given].flat().map((one) => (one instanceof RegExp ? `${one.ignoreCase ? '(?i)' : ''}${one.source}` : one));
}

function withinRule({ include = [], exclude = [], ...settings }: Within): RuleSettings {
  const numbered = Object.entries({ include, exclude }).flatMap(([name, patterns]) =>
    patterns.map((pattern, index) => [`${name}.${index + 1}`, pattern]),
  );
  return ['Within', { ...asText(settings), ...Object.fromEntries(numbered) }];
}

function rulesOf(flags: Flags): RuleSettings[] {
  const rules = patternsOf(flags.exclude).map((pattern): RuleSettings => ['Exclude', { pattern }]);
  const included = patternsOf(flags.include).map((pattern, index) => [
    index === 0 ? 'pattern' : `or.${index}`,
    pattern,
  ]);
  if (included.length > 0) rules.push(['Include', Object.fromEntries(included)]);
  if (flags.noParent) rules.push(['OnlyDeeperInSite', { assets: 'true', checks: 'true', sitemaps: 'true' }]);
  if (flags.within) rules.push(withinRule(flags.within));
  return rules;
}

/** Numbers the rules after those of `-D`, and within its count if it gives one. */
function ruleKeys(rules: RuleSettings[], defined: Overrides): Overrides {
  const numbers = Object.keys(defined).map((key) => Number(/^jspider\.rules\.spider\.(\d+)\./.exec(key)?.[1] ?? 0));
  const count = Number.parseInt(defined[`${RULES}.count`], 10);
  let number = count >= 0 ? count : Math.max(0, ...numbers);
  const keys: Overrides = {};
  for (const [name, settings] of rules) {
    keys[`${RULES}.${++number}.class`] = name;
    for (const [setting, value] of Object.entries(settings)) keys[`${RULES}.${number}.config.${setting}`] = value;
    if (count >= 0) keys[`${RULES}.count`] = String(number);
  }
  return keys;
}

/** The overrides, and over them the keys that the flags stand for. */
export function flagKeys(flags: Flags, defined: Overrides): Overrides {
  const { rate, render, stripParam, headers = {} } = flags;
  if (rate !== undefined && !(rate > 0)) throw new ConfigError('The option `rate` is a number above 0.');
  if (typeof headers !== 'object' || Array.isArray(headers)) {
    throw new ConfigError("The option `headers` is an object, such as { 'Accept-Language': 'de' }.");
  }
  const mistyped = SINGLE_FLAGS.find(
    (name) => flags[name] !== null && ['object', 'function'].includes(typeof flags[name]),
  );
  if (mistyped) throw new ConfigError(`The option \`${mistyped}\` takes one plain value, and no object or list.`);
  for (const [name, least] of Object.entries(LEAST)) {
    const count = Number(flags[name as keyof typeof LEAST] ?? least);
    if (!Number.isInteger(count) || count < least)
      throw new ConfigError(`The option \`${name}\` is a whole number from ${least}.`);
  }
  const pairs = Symbol.iterator in headers ? [...(headers as never as string[][])] : Object.entries(headers);
  const asked = defined['site.render'] === 'always' ? 'always' : 'auto';
  return {
    ...defined,
    ...asText({
      'jspider.data': bodyOf(flags.data),
      'site.cookies.file': flags.cookies,
      'site.depth.max': flags.depth,
      'jspider.limit.pages': flags.maxPages,
      'jspider.params.strip': stripParam && [stripParam, defined['jspider.params.strip'] ?? []].flat().join(),
      'site.render': typeof render === 'boolean' ? (render ? asked : 'never') : render,
      'site.handle': flags.within?.subdomains || flags.within?.external || undefined,
      'site.userAgent': flags.userAgent,
      'site.throttle.provider': rate && 'Adaptive',
      'site.throttle.config.interval': rate && Math.ceil(1000 / rate),
      'site.threads.spiders.count': flags.threads,
      ...Object.fromEntries(pairs.map(([name, value]) => [`site.header.${name}`, value])),
    }),
    ...ruleKeys(rulesOf(flags), defined),
  };
}

/** The keys of the plugin `formats`, and of the actions. */
export function formatKeys({ formats, mainContent, select, omit, actions = [] }: FormatOptions): Overrides {
  return asText({
    'plugin.formats.make': formats?.join(),
    'plugin.formats.mainContent': mainContent,
    'plugin.formats.select': select,
    'plugin.formats.omit': omit,
    ...(actions.length > 0 && { 'site.render': 'always', 'site.render.actions': JSON.stringify(actions) }),
  });
}
