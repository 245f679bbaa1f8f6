// The summary groups by reason, so no reason names a single URL.

import { type Because, type Reason, reasonFrom, reasonKey, type Wording } from '../../model/Reason.js';
import type { Counted } from '../../model/ReasonCounts.js';
import { partsOf } from '../../model/url/parts.js';
import type { UrlPattern } from './urlPattern.js';

function nothingNewWords(path: string, ...names: string[]): string {
  const varying = names.length === 0 ? '' : ` as ${names.join(', ')} ${names.length === 1 ? 'varies' : 'vary'}`;
  return `trap: ${path} brings nothing new${varying} (site.traps.judge)`;
}

function noEffectWords(name: string, path: string): string {
  return `trap: ${name} changes nothing at ${path} (site.traps.judge)`;
}

export const TRAPS_WORDING = {
  'traps.barren': nothingNewWords,
  'traps.idle': noEffectWords,
} satisfies Wording;

const becauseOfTrap: Because<typeof TRAPS_WORDING> = reasonFrom;

const TRAP_CODES = ['traps.barren', 'traps.idle', 'repeatLimit', 'queryLimit'];

/** Also takes the reason of a rule's decision, which may be plain text. */
export function isTrapReason(reason: Reason | string | undefined): boolean {
  return typeof reason === 'object' && TRAP_CODES.includes(reason[0]);
}

export function nothingNewReason({ shape, parameters }: UrlPattern, referrer: string | null): Reason {
  const before = new Map(partsOf(referrer ?? '').parameters);
  const varied = parameters.find(([name, value]) => value !== '' && before.get(name) !== value) ?? parameters[0];
  return becauseOfTrap('traps.barren', partsOf(shape).path, ...(varied?.[0] ? [varied[0]] : []));
}

export function noEffectReason({ shape }: UrlPattern, name: string): Reason {
  return becauseOfTrap('traps.idle', name, partsOf(shape).path);
}

/** Joins the entries of one trap into one that names all its parameters. No two entries have the same reason. */
export function withTrapsJoined(entries: Counted[]): Counted[] {
  const joined = new Map<string, Counted>();
  for (const { reason, count, example } of entries) {
    const [code, path, ...names] = reason;
    const key = reasonKey(code === 'traps.barren' ? [code, path] : reason);
    const known = joined.get(key);
    if (known) joined.set(key, { ...known, reason: [...known.reason, ...names], count: known.count + count });
    else joined.set(key, { reason, count, example });
  }
  return [...joined.values()];
}
