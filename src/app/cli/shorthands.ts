// The crawl's flags that stand for configuration keys.

import { InvalidArgumentError, Option } from 'commander';
import { ConfigError, messageOf } from '../../api/errors.js';
import { asText } from '../../engine/planning.js';
import { compilePattern } from '../../model/pattern.js';
import { flagKeys, RULES } from '../library/flags.js';
import { collect, type Overrides } from './options.js';

export interface Shorthands {
  input?: string;
  cookies?: string;
  data?: string;
  depth?: string;
  include?: string[];
  exclude?: string[];
  parent?: boolean;
  maxPages?: string;
  stripParam?: string[];
  header?: string[];
  userAgent?: string;
  rate?: number;
  threads?: string;
  render?: boolean;
  screenshots?: boolean;
  accept?: boolean;
  field?: Overrides;
  example?: Overrides;
}

function wholeNumber(least: number): (text: string) => string {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least) return text;
    throw new InvalidArgumentError(`Write a whole number, ${least} or more.`);
  };
}

function oneFile(path: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('Give only one file.');
  if (path.trim() === '') throw new InvalidArgumentError('The name of the file is empty.');
  return path;
}

/** Joins repeated values as curl joins a form's fields. An error does not quote the text, which may hold a password. */
function addData(text: string, earlier: string | undefined): string {
  if (text.trim() === '' || text.startsWith('@')) {
    throw new ConfigError('--data takes the body itself. For that of a file, write --data "$(cat FILE)".');
  }
  return earlier === undefined ? text : `${earlier}&${text}`;
}

function rateOf(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Write the requests a second as a number above 0, such as 5 or 0.5.');
}

function addPattern(pattern: string, earlier: string[] = []): string[] {
  if (pattern.trim() === '') throw new InvalidArgumentError('An empty pattern would match every URL.');
  try {
    compilePattern(pattern);
  } catch (error) {
    const advice = /^[*?]/.test(pattern) ? ' It is no wildcard: for *.pdf write \\.pdf$, and for ? write \\?.' : '';
    throw new InvalidArgumentError(`${messageOf(error)}.${advice}`);
  }
  return [...earlier, pattern];
}

export function scopeOptions(): Option[] {
  return [
    new Option(
      '-i, --input <file|->',
      'starting points, a line each or a CSV with a column of URLs (jspider.input.file)',
    ).argParser(oneFile),
    new Option('--depth <n>', 'the most links from a starting point; 0 for those alone (site.depth.max)').argParser(
      wholeNumber(0),
    ),
    new Option(
      '--include <regex>',
      `follow only URLs that match one of these; may be repeated (${RULES}.N.class=Include)`,
    ).argParser(addPattern),
    new Option('--exclude <regex>', `leave out URLs that match; may be repeated (${RULES}.N.class=Exclude)`).argParser(
      addPattern,
    ),
    new Option('--no-parent', `crawl no page above a starting point's folder (${RULES}.N.class=OnlyDeeperInSite)`),
    new Option('--max-pages <n>', 'the most URLs to fetch (jspider.limit.pages)').argParser(wholeNumber(1)),
    new Option(
      '--strip-param <name>',
      'take a parameter out of URLs; * matches any text; may be repeated (jspider.params.strip)',
    ).argParser(collect),
  ];
}

/** The options that also make sense for a single page. */
export function requestOptions(): Option[] {
  return [
    new Option(
      '-H, --header <line>',
      "send 'Name: value' to the sites that you name; may be repeated (site.header.NAME)",
    ).argParser(collect),
    new Option('-A, --user-agent <text>', 'the User-Agent header (site.userAgent)'),
    new Option('--cookies <file>', "a cookies.txt, or Playwright's storage state (site.cookies.file)").argParser(
      oneFile,
    ),
    new Option('--render', 'run the pages that need it in Chromium or Chrome (site.render=auto)'),
  ];
}

export function dataOption(): Option {
  return new Option(
    '--data <text>',
    'POST this to the starting points, as JSON or else as a form (jspider.data)',
  ).argParser(addData);
}

export function paceOptions(): Option[] {
  return [
    new Option(
      '--rate <n>',
      'the most requests a second, per site (site.throttle.provider, site.throttle.config.interval)',
    ).argParser(rateOf),
    new Option('--threads <n>', 'the most fetches at once, per site (site.threads.spiders.count)').argParser(
      wholeNumber(1),
    ),
  ];
}

/** Reads NAME=VALUE into the scraper's key for that name. */
function scraperKeys(keyOf: (name: string) => string): (text: string, earlier?: Overrides) => Overrides {
  return (text, earlier = {}) => {
    const [, name, value] = /^\s*([^=.]*[^=.\s])\s*=(.*\S.*)$/s.exec(text) ?? [];
    if (!name) throw new InvalidArgumentError('Write a name without dots, "=" and a value.');
    return { ...earlier, [`plugin.scraper.${keyOf(name)}`]: value };
  };
}

export function scrapeOptions(): Option[] {
  return [
    new Option(
      '--field <name=selector>',
      'scrape this field; may be repeated (plugin.scraper.field.NAME.select)',
    ).argParser(scraperKeys((name) => `field.${name}.select`)),
    new Option(
      '--example <name=text>',
      'also scrape the field that has this value on the first page; may be repeated',
    ).argParser(scraperKeys((name) => `example.${name}`)),
  ];
}

/** The values of one name are joined, as HTTP allows. */
function headersOf(lines: string[]): Record<string, string> {
  const byName = new Map<string, [key: string, value: string]>();
  for (const line of lines) {
    const [, name, value] = /^\s*([^\s:]+)\s*:(.*)$/s.exec(line) ?? [];
    // The line is not repeated: it may hold a token.
    if (!name) throw new ConfigError("-H takes a name, a colon and a value, in quotes: -H 'Accept-Language: de'.");
    const [key, earlier] = byName.get(name.toLowerCase()) ?? [name, ''];
    const separator = name.toLowerCase() === 'cookie' ? '; ' : ', ';
    byName.set(name.toLowerCase(), [key, [earlier, value.trim()].filter(Boolean).join(separator)]);
  }
  return Object.fromEntries(byName.values());
}

/** The `-D` pairs, and over them the keys that the flags stand for. */
export function overridesOf(flags: Shorthands, defined: Overrides = {}): Overrides {
  const [depth, maxPages, threads] = [flags.depth, flags.maxPages, flags.threads].map((text) =>
    text ? Number(text) : undefined,
  );
  const render = flags.render || flags.screenshots || undefined;
  const headers = headersOf(flags.header ?? []);
  return {
    ...flagKeys({ ...flags, depth, maxPages, threads, render, headers, noParent: flags.parent === false }, defined),
    ...flags.field,
    ...flags.example,
    ...asText({ 'jspider.input.file': flags.input, 'jspider.refresh.loss.max': flags.accept ? 100 : undefined }),
  };
}
