// Tells a nonce or CSRF token from the other opaque values in links.
import type { Address, Parameter } from './Address.js';

const TOKEN_NAME =
  /nonce|csrf|xsrf|forgery|^(_token|sectok|sesskey|form_?(key|hash))$|(authenticity|verification|security|form|link|user)_?token/i;
/** Parameters that name content: a record, a revision, a build, or a place in a list. */
const CONTENT_NAME =
  /(^|[_-])(u?u?id|guid|ids|sha\d*|commit|rev|revision|ref|branch|tree|h|hb|v|ver|version|build|cb|project|_|cursor|after|before|slug|sku|q)$|[a-z]Id$|^utm_|(page|next|continuation)_?token/i;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const COMMIT = /^[\da-f]{40}$/;
const ALIKE = /\d+|[A-Z][a-z]{3,}|[A-Z]+|[a-z]+/g;
const IN_SCRIPT = /(?:nonce|csrf|xsrf|token)\w{0,20}["']?\s{0,5}[:=]\s{0,5}["']([^"'\s]{8,200})["']/gi;

export function isTokenName(name: string): boolean {
  return TOKEN_NAME.test(name) && !/announce|annonce/i.test(name);
}

/** Hexadecimal, or a run in which letters, capitals and digits keep changing places. */
export function looksRandom(value: string): boolean {
  if (value.length < 8 || value.length > 500 || /\s|^\/|:\/\/|\.[a-z]{2,4}$/.test(value)) return false;
  if (/^(?=.*\d)(?=.*[a-f])[\da-f-]+$/i.test(value)) return true;
  return value.split(/[^a-z\d]/i).some((run) => (run.match(ALIKE)?.length ?? 0) >= 5);
}

function namesContent([name, value]: Parameter): boolean {
  return CONTENT_NAME.test(name) || UUID.test(value) || COMMIT.test(value);
}

/** The opaque values that a page, or the session, keeps out of sight. */
export class HiddenValues {
  /** The values whose field, tag or cookie is named as a token. */
  readonly #tokens = new Set<string>();
  readonly #others = new Set<string>();

  add(name: string, value: string): void {
    const isToken = isTokenName(name) || /^token$/i.test(name);
    // `<meta name="csrf-param">` holds the name of a parameter.
    if (isToken && value.length >= 8 && !/^[a-z_-]+$/.test(value)) this.#tokens.add(value);
    else if (looksRandom(value) && !namesContent([name, value])) this.#others.add(value);
    // Joomla's token is the name of its field.
    if (/^[\da-f]{32}$/.test(name)) this.#tokens.add(name);
  }

  addScript(source: string): void {
    for (const [, value] of source.matchAll(IN_SCRIPT)) if (looksRandom(value)) this.#tokens.add(value);
  }

  /** With `onlyTokens`, a value counts only if its holder calls it a token. */
  standIn({ segments, parameters }: Address, onlyTokens: boolean): boolean {
    const isSecret = ([name, value]: Parameter): boolean =>
      this.#tokens.has(name) ||
      this.#tokens.has(value) ||
      (!onlyTokens && this.#others.has(value) && !CONTENT_NAME.test(name));
    return parameters.some(isSecret) || segments.some((segment) => this.#tokens.has(segment));
  }
}

/** The addresses that share an opaque value with a link to another record. What the page's own address holds is context. */
export function sharingAValue(addresses: Address[], page: Address): Set<Address> {
  const context = new Set([...page.segments, ...page.parameters.map(([, value]) => value)]);
  const holders = new Map<string, Map<string, Address[]>>();
  for (const address of addresses) {
    for (const parameter of address.parameters) {
      const value = parameter[1] === '1' ? parameter[0] : parameter[1];
      if (!looksRandom(value) || namesContent(parameter) || context.has(value)) continue;
      const record = JSON.stringify([address.segments, address.operands]);
      const byRecord = holders.get(value) ?? new Map<string, Address[]>();
      const same = byRecord.get(record) ?? [];
      same.push(address);
      holders.set(value, byRecord.set(record, same));
    }
  }
  return new Set([...holders.values()].flatMap((byRecord) => (byRecord.size > 1 ? [...byRecord.values()].flat() : [])));
}

/** Whether the address has an opaque value beside a record's id, as a link with a nonce of its own does. */
export function signsRecord({ operands, segments }: Address, page: Address): boolean {
  const isOpaque = (one: Parameter): boolean => looksRandom(one[1]) && !namesContent(one) && !page.url.includes(one[1]);
  const isNumber = (part: string): boolean => /^\d+$/.test(part);
  return operands.some(isOpaque) && [...segments, ...operands.map(([, value]) => value)].some(isNumber);
}
