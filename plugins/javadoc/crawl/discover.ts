import type { Page } from '../../../src/index.js';
import { guideLinks, letterLinks, listedPackages, typeLinks } from './links.js';
import { PACKAGE_LISTS, rootOf, sourcesFor } from './root.js';

/** The `page.data` of a page that stands in for the one that the user named. */
export const ENTRY = 'entry';

/** The `page.data` of a page that only leads to types. A type page has none. */
export interface Lead {
  root: string;
  role: 'types' | 'packages' | 'guide';
  /** What to try if this page is missing or names nothing. */
  fallback?: Fallback;
}

interface Fallback {
  sources: string[];
  /** The last resort. */
  guides: string[];
}

function followAll(page: Page, urls: string[], data?: Lead): void {
  for (const url of urls) page.follow(url, { data });
}

function tryNext(page: Page, root: string, { sources: [source, ...sources], guides }: Fallback): void {
  if (source === undefined) followAll(page, guides, { root, role: 'guide' });
  else {
    const role = PACKAGE_LISTS.includes(source) ? 'packages' : 'types';
    followAll(page, [root + source], { root, role, fallback: { sources, guides } });
  }
}

/** Returns whether the page named anything. */
function followNamed(page: Page, { root, role }: Lead): boolean {
  if (role === 'packages') {
    const packages = page.mime === 'text/html' && page.text.includes('<') ? [] : listedPackages(page, root);
    followAll(page, packages, { root, role: 'guide' });
    return packages.length > 0;
  }
  const types = typeLinks(page, root);
  followAll(page, types);
  followAll(page, (role === 'guide' ? guideLinks : letterLinks)(page, root), { root, role });
  return types.length > 0;
}

export function followLead(page: Page, lead: Lead): void {
  const found = page.status < 300 && followNamed(page, lead);
  if (!found && lead.fallback) tryNext(page, lead.root, lead.fallback);
}

/** Begins at the page that the user named, which may be any page of the Javadoc. */
export function enter(page: Page): void {
  const root = rootOf(page);
  if (root === undefined) {
    // A file of the author's own lies below its package's page.
    const folder = page.url.lastIndexOf('/doc-files/');
    if (folder >= 0) page.follow(`${page.url.slice(0, folder)}/package-summary.html`, { data: ENTRY });
    return;
  }
  // This page comes by only once, so what it would have led to in a later role is followed now.
  if (/\/(?:allclasses(?:-\w+)?|index-\w+|package-summary)\.html$/.test(page.url))
    followNamed(page, { root, role: 'types' });
  const guides = guideLinks(page, root);
  if (page.url !== root) guides.push(`${root}index.html`);
  tryNext(page, root, { sources: sourcesFor(page.text), guides });
}
