import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CommandContext, Crawl } from '../../../src/index.js';
import { type PageText, PageTexts } from '../pages/PageTexts.js';
import { diffOf, type PageChange } from '../pages/pageChanges.js';
import { type Place, pairPages } from './pairPages.js';
import { type Page, Site, topOf } from './Site.js';

const ADDRESS = /https?:\/\/[^\s()<>[\]"`]*(?:\([^\s()]*\)[^\s()<>[\]"`]*){0,9}/g;

/** Gives the links of a text their new addresses, so that a link to a page that has moved is no change. */
function relinker(before: Site, after: Site, places: Map<Page, Place>): (page: PageText, isOld: boolean) => PageText {
  const relink = (link: string): string => {
    for (const url of [link.split('#', 1)[0], link.split(/[#?]/, 1)[0]]) {
      const page = before.pages.get(url);
      const place = page && places.get(page);
      if (place) return place.url + link.slice(url.length);
    }
    return after.counterpartOf(link, before);
  };
  // A copy of a site often has links to the original. Between crawls of one host, those are its own.
  const hasOwnHost = topOf(before.root) !== topOf(after.root);
  return (page, isOld) => (isOld || hasOwnHost ? { ...page, text: page.text.replace(ADDRESS, relink) } : page);
}

/** The old pages in the order of their URLs, and then the new ones. */
function* changesOf(before: Site, after: Site, places: Map<Page, Place>): Iterable<PageChange> {
  const relinked = relinker(before, after, places);
  for (const page of before.pages.values()) {
    const [{ url }, place, old] = [page, places.get(page), before.textOf(page)];
    const isEcho = !page.isContent;
    if (!place) {
      yield { url, change: 'gone', movedTo: null, diff: old.text && diffOf(url, old), isEcho };
      continue;
    }
    const diff = place.page
      ? diffOf(url, relinked(old, true), relinked(after.textOf(place.page), false), place.url)
      : '';
    if (place.url !== after.counterpartOf(url, before))
      yield { url, change: 'moved', movedTo: place.url, diff, isEcho };
    else if (diff !== '') yield { url, change: 'changed', movedTo: null, diff, isEcho };
  }
  const known = new Set(Array.from(places.values(), ({ page }) => page));
  // The old site may send its visitors to the new one already.
  for (const [url, { redirectTo }] of [...before.answers].filter(([, { redirectTo }]) => redirectTo).sort()) {
    const page = before.pageAt(before.destinationOf(url))
      ? undefined
      : after.pageAt(after.destinationOf(redirectTo as string));
    if (!page || known.has(page)) continue;
    known.add(page);
    if (page.url !== after.counterpartOf(url, before))
      yield { url, change: 'moved', movedTo: page.url, diff: '', isEcho: false };
  }
  for (const page of after.pages.values()) {
    if (known.has(page)) continue;
    const now = after.textOf(page);
    const diff = now.text && diffOf(page.url, undefined, now);
    yield { url: page.url, change: 'new', movedTo: null, diff, isEcho: !page.isContent };
  }
}

/** The new URLs of gone pages which the new crawl knows, and neither read nor found to be missing. */
function unreadOf(before: Site, after: Site, places: Map<Page, Place>): string[] {
  return [...before.pages.values()]
    .filter((page) => page.isContent && !places.has(page))
    .map(({ url }) => after.counterpartOf(url, before))
    .filter((url) => {
      const status = after.answers.get(url)?.status;
      return status === null || (status !== undefined && status >= 400 && status !== 404 && status !== 410);
    });
}

/** How a site differs from an older crawl, of any host. */
export async function* siteChanges(
  [old, now]: Crawl[],
  withContent: boolean,
  { log, signal }: Pick<CommandContext, 'log' | 'signal'>,
): AsyncIterable<PageChange> {
  const texts = new PageTexts();
  try {
    const [before, after] = [new Site(texts, 'before'), new Site(texts, 'after')];
    await before.read(old, withContent);
    await after.read(now, withContent);
    before.alignWith(after);
    log.info(`Comparing ${before.root} (old) with ${after.root} (new).`);
    const places = await pairPages(before, after, () => nextTurn(undefined, { signal }));
    const unread = unreadOf(before, after, places);
    if (unread.length > 0) {
      log.warn(
        `Of the pages listed as gone, the new crawl failed on or left out ${unread.length}, such as ${unread[0]}.`,
      );
    }
    yield* changesOf(before, after, places);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    texts.close();
  }
}
