import { createRequire } from 'node:module';

let library: typeof import('tough-cookie') | undefined;

/** Loaded on demand: the library brings the public suffix list, which most crawls never need. */
export function toughCookie(): typeof import('tough-cookie') {
  library ??= createRequire(import.meta.url)('tough-cookie') as typeof import('tough-cookie');
  return library;
}

/** By the public suffix list with its private section. An address, or a name that nobody can register, stands alone. */
export function registrableDomain(hostname: string): string {
  if (/^(\[|[\d.]+$)/.test(hostname)) return hostname;
  const name = hostname.replace(/\.$/, '');
  return toughCookie().getPublicSuffix(name, { allowSpecialUseDomain: true, ignoreError: true }) ?? name;
}

/** Whether two host names have one owner, so that one cookie or password could be meant for both. */
export function shareDomain(one: string, other: string): boolean {
  return one === other || registrableDomain(one) === registrableDomain(other);
}
