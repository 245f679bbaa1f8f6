import { portOf, rangeTest } from '../model/hostnames.js';
import { problem } from './setting.js';
import type { Setting } from './settings.js';

/** A line of `sites.properties` that gives some hosts a file. */
export interface HostEntry {
  pattern: string;
  /** Its value is the NAME of `sites/NAME.properties`. */
  file: Setting;
  /** Higher for a narrower pattern. */
  rank: number;
  matches(url: URL): boolean;
}

const RANK = { range: 0, domain: 1000, host: 2000 };

/** A property file ends a key at its first colon, so that `host:8080=name` arrives as `host` and `8080=name`. */
function rejoined(setting: Setting): [pattern: string, file: Setting] {
  const [, rest, name] = /^([^=]*?)\s*=\s*(.*)$/.exec(setting.value) ?? [];
  if (name === undefined) return [setting.key, setting];
  const key = `${setting.key}:${rest}`;
  return [key, { ...setting, key, value: name }];
}

function range(pattern: string): Pick<HostEntry, 'rank' | 'matches'> | undefined {
  const isInRange = rangeTest(pattern);
  const bits = Number(pattern.split('/')[1]);
  return isInRange && { rank: RANK.range + bits, matches: ({ hostname }): boolean => isInRange(hostname) };
}

function hostOf({ hostname }: URL): string {
  return hostname.replace(/\.$/, '');
}

function named(pattern: string): Pick<HostEntry, 'rank' | 'matches'> | undefined {
  const [, star, name, port] = /^(\*\.)?([^\s*/:@?#\\]+|\[[\da-f:.]+\])(?::(\d+))?$/i.exec(pattern) ?? [];
  if (!name || !URL.canParse(`http://${name}:${port ?? 80}`)) return undefined;
  const host = hostOf(new URL(`http://${name}`));
  return {
    rank: (star ? RANK.domain + 2 * host.length : RANK.host) + (port ? 1 : 0),
    matches: (url): boolean =>
      (star ? hostOf(url).endsWith(`.${host}`) : hostOf(url) === host) && (!port || Number(port) === portOf(url)),
  };
}

function matcherOf(pattern: string, setting: Setting): Pick<HostEntry, 'rank' | 'matches'> {
  const matcher = range(pattern) ?? named(pattern);
  if (matcher) return matcher;
  throw problem(setting, `${pattern} is no host. Write host, host:port, *.domain or a range such as 10.0.0.0/8.`);
}

export function hostEntry(setting: Setting): HostEntry {
  const [pattern, file] = rejoined(setting);
  return { pattern, file, ...matcherOf(pattern, setting) };
}

/** For a value that lists hosts, with commas or spaces between them. */
export function hostsTest(setting: Setting): (url: URL) => boolean {
  const matchers = (setting.value.match(/[^\s,]+/g) ?? []).map((pattern) => matcherOf(pattern, setting));
  return (url) => matchers.some(({ matches }) => matches(url));
}

/** The narrowest entry that matches; of equals, the last. */
export function bestEntry(entries: HostEntry[], url: URL): HostEntry | undefined {
  return entries
    .filter((entry) => entry.matches(url))
    .sort((a, b) => a.rank - b.rank)
    .at(-1);
}
