// What a link tells the page that it leads to. A page keeps the first role that it is given.
import type { Page } from '../../src/index.js';

/** A later page of a list that is paged by forms or through JSON. */
export interface Paged {
  scraper: 'paged';
  /** The URL of the list's first page. */
  first: string;
  /** How many pages in a row before this one had no items. */
  empty?: number;
  /** The first members of the previous JSON response. Null if that was a list. */
  members?: string[] | null;
  /** The page's number in the ASP.NET grid whose link led to it. */
  grid?: { name: string; page: number };
}

/** A linked list page's role is null, so that it can still be a duplicate of a start page, which has none. */
export type Role = null | Paged | { scraper: 'detail'; url: string };

export function pagedOf(page: Page): Paged | undefined {
  const role = page.data as Role | undefined;
  return role?.scraper === 'paged' ? role : undefined;
}
