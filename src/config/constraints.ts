import { suggest } from './closest.js';
import { isFile, shortName } from './componentNames.js';
import { type Constraint, demand } from './formats.js';
import type { Settings } from './settings.js';

/** By the short name of each spelling, Java JSpider's among them. */
export const STORAGE_PROVIDERS = new Map<string, Settings['storage']['provider']>([
  ['sqlite', 'sqlite'],
  ['memory', 'memory'],
  ['inmemory', 'memory'],
  ['postgres', 'postgres'],
  ['postgresql', 'postgres'],
]);

export function storageProvider(value: string): void {
  if (STORAGE_PROVIDERS.has(shortName(value))) return;
  const advice = suggest(shortName(value), [...new Set(STORAGE_PROVIDERS.values())]);
  throw new Error(`that is no storage provider. ${advice}`);
}

export function serverUrl(...schemes: string[]): Constraint<string> {
  return (value): void => {
    const known = schemes.some((scheme) => value.toLowerCase().startsWith(`${scheme}:`));
    demand(known, `write a URL that starts with ${schemes[0]}://`);
  };
}

export function hostAlone(value: string): void {
  const alone = /^([^\s/:@]+|\[?[\da-f]*:[\da-f]*:[\da-f:.]*\]?)$/i.test(value);
  demand(alone, 'write a host name or address alone, with no scheme, user or port');
}

export function headerValue(value: string): void {
  const sendable = /^[\t\x20-\x7e\xa0-\xff]*$/.test(value);
  demand(sendable, 'a header holds no line break, control character or letter beyond Latin-1');
}

export function parameterNames(value: string): void {
  demand(!/[=&?]/.test(value), 'write only names, with commas between them, as in sort,utm_*');
}

export function basicUser(value: string): void {
  demand(!value.includes(':'), 'it holds a colon, which Basic authentication forbids');
}

export function existingFile(path: string): void {
  demand(isFile(path), `there is no file ${path}`);
}
