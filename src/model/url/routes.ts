// Hash routes: the fragments that an application's router shows as pages of their own. In a crawl that renders, such a
// page's URL keeps its fragment.

import { withoutFragment } from './target.js';

const ROUTE = /^#(\/|!\/?)[^/?#]|^#!?\/\?./;
const ID_PARAMETER = /(?<=[?&])id=([^&]*)&?/;

/** Where the route of a URL starts, or -1. */
export function routeStart(url: string): number {
  const hash = url.indexOf('#');
  return hash >= 0 && ROUTE.test(url.slice(hash, hash + 5)) ? hash : -1;
}

/** A row's key may end in the digest of its request, which no route is spelled like. */
export function urlOfKey(key: string): string {
  return routeStart(key) < 0 ? withoutFragment(key) : key;
}

/** The page that a link to a route leads to, without an anchor within it. Undefined for any other link. */
export function routeOf(link: string, isAnchor: (id: string) => boolean): string | undefined {
  const start = routeStart(link);
  if (start < 0) return undefined;
  const route = withoutFragment(link.slice(start + 1))
    .replace(ID_PARAMETER, (parameter, id) => (isAnchor(id) ? '' : parameter))
    .replace(/[?&]$/, '');
  const url = `${link.slice(0, start)}#${route}`;
  return routeStart(url) < 0 ? undefined : url;
}

/** As `routeOf`, for a URL that the user has typed. No page shows its anchors, so any id but a number counts as one. */
export function typedRouteOf(url: string): string | undefined {
  return routeOf(url, (id) => !/^\d+$/.test(id));
}
