import type { Noise } from '../../html/signature/Noise.js';
import type { Reason } from '../../model/Reason.js';
import type { Pages } from './Pages.js';
import { because } from './reasons.js';
import { EmptyPage, Variants } from './variants.js';

const SAMPLE_PAGES = 40;

/** The pages in doubt that share a path. */
export interface Group {
  members: { id: number; url: string; isBarren: boolean }[];
  /** Further URLs of it were left out as a trap. */
  isTrap: boolean;
}

/** The verdicts that need a page's group, by id. The page with the shortest URL always stays. */
export async function judgeGroup({ members, isTrap }: Group, pages: Pages, noise: Noise): Promise<Map<number, Reason>> {
  const verdicts = new Map<number, Reason>();
  if (members.length < 2 || !(isTrap || members.some(({ url }) => url.includes('?')))) return verdicts;
  members.sort((a, b) => a.url.length - b.url.length || (a.url < b.url ? -1 : 1));
  const barren = isTrap ? members.filter(({ isBarren }) => isBarren) : [];
  const empty = new EmptyPage(await pages.withIds(barren.slice(-SAMPLE_PAGES).map(({ id }) => id)), noise);
  for (const { id } of barren.length > 0 ? members.filter(({ isBarren }) => !isBarren) : []) {
    for (const page of await pages.withIds([id])) empty.discount(page);
  }
  const variants = new Variants(noise);
  for (const [place, { id, isBarren }] of members.entries()) {
    const [page] = await pages.withIds([id]);
    if (!page) continue;
    if (variants.isOne(page)) verdicts.set(id, because('content.variant'));
    else if (place > 0 && isTrap && (isBarren || empty.fits(page))) verdicts.set(id, because('content.empty'));
    else variants.keep(page);
  }
  return verdicts;
}
