// One page in place of many is a block page, whatever it says.

import type { Comparison } from '../../html/signature/compare.js';
import type { StoredCopy } from '../../model/rows.js';

/** Fewer different pages may well become the same. */
const MANY = 4;

/** A page that a refresh has replaced: what it was known by, and what it is known by now. */
export interface Replacement {
  id: number;
  was: number | undefined;
  is: string;
}

/** The ways in which the new answer may be the same as others: by its bytes, its headings, or its look. */
export function sameness(id: number, old: StoredCopy, copy: StoredCopy, change: Comparison | undefined): Replacement[] {
  const was = old.signature?.content ?? old.checksum;
  const ways = copy.checksum === undefined ? [] : [{ id, was, is: `bytes ${copy.checksum}` }];
  if (!change?.isShort || change.keepsContent) return ways;
  if (!change.keepsName && copy.signature?.outline !== undefined)
    ways.push({ id, was: old.signature?.outline, is: `headings ${copy.signature.outline}` });
  if (copy.signature?.look !== undefined)
    ways.push({ id, was: old.signature?.look ?? was, is: `look ${copy.signature.look}` });
  return ways;
}

/** The ids of the pages in whose place, and in that of many different others, one same page stands. */
export function samePageIn(replacements: Replacement[]): Set<number> {
  const earlier = new Map<string, Set<Replacement['was']>>();
  for (const { was, is } of replacements) earlier.set(is, (earlier.get(is) ?? new Set()).add(was));
  return new Set(replacements.flatMap(({ id, is }) => ((earlier.get(is)?.size ?? 0) >= MANY ? id : [])));
}
