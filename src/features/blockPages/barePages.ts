// New pages have no earlier answer, so only the site's other pages can tell whether a bare one is a block page.

import { Slot } from '../../model/featureData.js';
import { IS_PROBE, isPage } from '../../model/flags.js';
import type { StoredCopy } from '../../model/rows.js';
import type { Samples } from '../../store/frontier/Samples.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';

/** So many new pages that are bare and alike are suspect. */
const MANY_BARE = 3;
const MOST_KNOWN_LOOKS = 50;
/** With a run: each look that it has found suspect, and how many pages had it then. */
const KNOWN_LOOKS = new Slot<[look: number, pages: number][]>('blockPages');

/** Bare pages that say the same. */
export interface Lookalikes {
  ids: number[];
  /** They may as well be stubs, frames or thank-you pages. */
  mayBePages: boolean;
}

interface Group extends Lookalikes {
  /** The blocks of the first. A block page often differs from the next by a time or a request's id. */
  text: string;
  isNotice?: boolean;
}

/** A filter or a failing program as a rule links to nothing, and sends no date. */
function looksAuthored({ signature, lastModified }: StoredCopy): boolean {
  return !signature?.notice && (Boolean(signature?.links) || lastModified !== undefined);
}

/** The new bare pages of one site. */
export class BarePages {
  readonly #ids: number[] = [];
  readonly #looks: number[] = [];
  /** By look. A notice counts as many. */
  readonly #counts = new Map<number, number>();

  add(id: number, { signature }: StoredCopy): void {
    const look = signature?.look as number;
    this.#ids.push(id);
    this.#looks.push(look);
    this.#counts.set(look, (this.#counts.get(look) ?? 0) + (signature?.notice ? MANY_BARE : 1));
  }

  /** The ids of those whose look is frequent or `known`. Only their texts need be read. */
  suspects(known: ReadonlyMap<number, number>): number[] {
    const isSuspect = (look: number): boolean => known.has(look) || (this.#counts.get(look) as number) >= MANY_BARE;
    return this.#ids.filter((_, at) => isSuspect(this.#looks[at]));
  }
}

/** The site of the `bare` pages has `others` pages besides. `pages` are a sample of those. */
export async function findLookalikes(
  unit: UnitOfWork,
  bare: BarePages,
  pages: Samples,
  others: number,
): Promise<Lookalikes[]> {
  const groups = new Map<number, Group>();
  const usual = new Set<number>();
  const known = new Map(KNOWN_LOOKS.in(unit.state));
  for await (const rows of unit.rowsWith(bare.suspects(known))) {
    for (const { id, site, flags, grant, notes } of rows) {
      const copy = notes.copy as StoredCopy;
      const blocks = await pages.blocksOf(id);
      const look = copy.signature?.look as number;
      // A probe asks for a page that cannot exist, so its answer is how the site says "not found".
      if (flags & IS_PROBE) usual.add(look);
      if (!blocks || grant !== 'full' || !isPage(flags)) continue;
      const isStranger = (await pages.frameOf(site)).isMissingFrom(blocks);
      if (!isStranger && !copy.signature?.notice) continue;
      const text = blocks.all.join();
      const group = groups.get(look) ?? { ids: [], mayBePages: true, text };
      groups.set(look, group);
      group.ids.push(id);
      group.mayBePages &&= text === group.text && looksAuthored(copy);
      group.isNotice ||= isStranger && copy.signature?.notice;
    }
  }
  const found: Lookalikes[] = [];
  for (const [look, { ids: alike, mayBePages, isNotice }] of groups) {
    if (usual.has(look) || !(alike.length >= MANY_BARE || isNotice || known.has(look))) continue;
    if (!known.has(look)) known.set(look, alike.length);
    // What has passed for one of them was an error.
    const hasPassed = alike.length < (known.get(look) as number);
    found.push({ ids: alike, mayBePages: mayBePages && !hasPassed && alike.length <= others });
  }
  if (found.length > 0) KNOWN_LOOKS.put(unit.state, [...known].slice(-MOST_KNOWN_LOOKS));
  return found;
}
