import { Matcher } from './Matcher.js';
import { type Profile, profilesOf } from './Profile.js';
import { isGood, type Page, type Site } from './Site.js';
import { similarity } from './sketch.js';

/** Content overrules an address, or joins two pages in one, only if it is this sure. */
const SURE_SCORE = 0.9;
/** Below this, the page at an old address may be another one. */
const LEAST_KEPT = 0.2;

/** Where an old page is now. `page` is missing where the new crawl has no text of that URL. */
export interface Place {
  url: string;
  page?: Page;
}

/** By its path, and the redirects of both sites. */
function placeByAddress(url: string, before: Site, after: Site, aliases: string[]): Place | undefined {
  for (const address of [url, ...aliases]) {
    const start = after.counterpartOf(address, before);
    const end = after.destinationOf(start);
    const [page, answer] = [after.pageAt(end), after.answers.get(end)];
    if (page) return { url: end, page };
    // A redirect may lead to a URL that was not crawled.
    if (answer && isGood(answer) ? address === url : end !== start && !answer?.status) return { url: end };
  }
  return undefined;
}

/** For each page, the other URLs that led to it. */
function aliasesOf(site: Site): Map<Page, string[]> {
  const aliases = new Map<Page, string[]>();
  for (const [url, { redirectTo, duplicateOf }] of site.answers) {
    const page = (redirectTo ?? duplicateOf) ? site.pageAt(site.destinationOf(url)) : undefined;
    if (!page) continue;
    if (!aliases.has(page)) aliases.set(page, []);
    aliases.get(page)?.push(url);
  }
  for (const urls of aliases.values()) urls.sort();
  return aliases;
}

const isAlike = (a: Profile, b: Profile): boolean =>
  a.labels.text === b.labels.text ||
  (a.labels.title !== '' && a.labels.title === b.labels.title && a.sketch.length === 0) ||
  similarity(a.sketch, b.sketch) >= LEAST_KEPT;

/** The place of each old page that is not gone. */
export async function pairPages(before: Site, after: Site, pause: () => Promise<void>): Promise<Map<Page, Place>> {
  const [old, now] = await profilesOf([before, after], pause);
  const aliases = aliasesOf(before);
  const places = new Map<Page, Place>();
  const taken = new Set<Page>();
  const unsure: Profile[] = [];
  for (const [page, profile] of old) {
    const place = placeByAddress(page.url, before, after, aliases.get(page) ?? []);
    const isHome = page.url === before.root;
    const isSure = place && (!place.page || isHome || isAlike(profile, now.get(place.page) as Profile));
    // A site that sends every unknown path to its home page has lost those pages.
    const isLost = place?.url === after.destinationOf(after.root) && !isHome && profile.labels.path !== '/';
    if (place && !isLost) places.set(page, place);
    if (!isSure || isLost) unsure.push(profile);
    else if (place.page) taken.add(place.page);
  }
  if (unsure.length === 0) return places;

  const matcher = new Matcher([...old.values()], [...now.values()]);
  await pause();
  const matches = unsure.flatMap((profile) => matcher.matchesOf(profile)).sort((a, b) => b.score - a.score);
  const settled = new Set<Page>();
  for (const mayJoin of [false, true]) {
    for (const { old: from, now: to, score } of matches) {
      if (settled.has(from.page) || (taken.has(to.page) && !mayJoin)) continue;
      const byAddress = places.get(from.page)?.page;
      if (byAddress !== to.page && (byAddress || mayJoin) && score < SURE_SCORE) continue;
      if (mayJoin && (byAddress || similarity(from.sketch, to.sketch) < SURE_SCORE)) continue;
      if (byAddress !== to.page) places.set(from.page, { url: to.page.url, page: to.page });
      settled.add(from.page);
      taken.add(to.page);
    }
  }
  return places;
}
