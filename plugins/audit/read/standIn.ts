import type { Page } from '../../../src/index.js';
import type { Facts } from '../pageRecords.js';
import type { Elements } from './elements.js';

/** A page that waits longer before it moves on is there to be read. */
const MOST_REFRESH_SECONDS = 5;
const MOST_ERROR_PAGE_WORDS = 100;
const NOT_FOUND =
  /^(oops\W+)?(error\W+)?(404\W+(error\W+)?)?((page|file) )?not found\W*(404\W*)?$|^(error )?404( error)?$/i;
/** The site's error page, asked for by its own name. */
const ERROR_PAGE = /\/(404|not-?found|error)[^/]*\/?$/i;

function movesOn(page: Page, elements: Elements): boolean {
  const refresh = page.headers.refresh ?? elements.metas('refresh', 'http-equiv')[0];
  if (refresh === undefined || Number.parseFloat(refresh) > MOST_REFRESH_SECONDS) return false;
  return page.links.some(({ tag, kind, url }) => kind === 'link' && (tag === 'meta' || tag === '') && url !== page.url);
}

function saysMissing({ url, title = '', h1 = '', words }: Facts): boolean {
  if (words > MOST_ERROR_PAGE_WORDS || ERROR_PAGE.test(url)) return false;
  return [title.split(/ [|·–—-] /)[0], h1].some((heading) => NOT_FOUND.test(heading));
}

/** What the page stands in for, if it has no content of its own. */
export function standInOf(page: Page, elements: Elements, facts: Facts): Facts['standIn'] {
  // The engine makes up this page for a folder that has no index file.
  if (elements.metas('generator').includes('jspider')) return 'fileList';
  if (movesOn(page, elements)) return 'moves';
  return saysMissing(facts) ? 'missing' : undefined;
}
