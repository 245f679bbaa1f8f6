// Keeps good files that a survey would delete or replace, although the site has not given them up.

import { lookup } from 'mrmime';
import type { Crawl } from '../../src/index.js';
import { addTo } from './addTo.js';
import { extensionOf, PAGE_TYPES } from './extensions.js';
import { naturalName, withoutTags } from './fileName.js';
import type { Manifest } from './manifest.js';
import { follow, type Survey } from './survey.js';

/** A temporary redirect from a URL that has a file, and the page at its end. */
export interface Detour {
  url: string;
  end: string;
}

/** The manifest also lists redirects, under the file of another URL. */
function isOwnFile(url: string, file: string): boolean {
  const names = [naturalName(url, lookup(file) ?? null), naturalName(url, null, extensionOf(file))];
  return names.some((name) => withoutTags(name) === withoutTags(file));
}

/** A temporary redirect is how an expired login or a maintenance page looks, so such a URL counts as not fetched. */
export function spareDetoured(survey: Survey, earlier: Manifest): Detour[] {
  const detours = [...survey.temporary]
    .map((url) => ({ url, end: follow(url, survey).end }))
    .filter(({ url, end }) => {
      const file = earlier.get(url);
      const endsInPage = PAGE_TYPES.includes(survey.answered.get(end)?.mime ?? '');
      return endsInPage && file !== undefined && file !== earlier.get(end) && isOwnFile(url, file);
    });
  for (const { url } of detours) survey.redirects.delete(url);
  return detours;
}

/** The files of the `kept` URLs were not renewed, so they still need what they linked to in the run before. */
export async function spareLinked(
  crawl: Crawl,
  { answered, missing, unlinked }: Survey,
  kept: string[],
): Promise<void> {
  if (kept.length === 0 || unlinked.size === 0) return;
  const targets = new Map<string, string[]>();
  for await (const { from, to } of crawl.previous.links()) {
    if (!answered.has(from) && !missing.has(from)) addTo(targets, from, to);
  }
  const needed = new Set(kept);
  for (const url of needed) {
    unlinked.delete(url);
    for (const target of targets.get(url) ?? []) needed.add(target);
  }
}
