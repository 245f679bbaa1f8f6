// Stores keep these texts, and the summary groups by them.

export const PAGE_LIMIT_KEY = 'jspider.limit.pages';
/** Why URLs are left out, where a setting changes that. */
export const ROBOTS_REASON = 'forbidden by robots.txt';
export const NOFOLLOW_REASON = 'linked only from pages that say nofollow';
export const STOPPED_LINK_REASON = 'linked only with nofollow';
export const OTHER_SITE_REASON = 'on another site, which is not crawled';
/** How the reasons of these kinds begin. */
export const CHALLENGE = 'a challenge of';
export const TRAP = 'trap:';
