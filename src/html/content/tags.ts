import { words } from '../select/visibleText.js';

export { words };

/** A browser starts a new line or cell at each of these. */
export const BLOCKS = words(`address article aside blockquote body br button caption center dd details dialog div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre
  search section summary table td th tr ul`);

/** Elements whose content is no text of the page. */
export const UNREAD = words('datalist head iframe noembed noframes rp script select style svg template textarea title');

export const HEADINGS = words('h1 h2 h3 h4 h5 h6');

export const VERBATIM = words('pre code math');

/** Table cells are never dropped, since that would shift the cells after them. */
export const CELLS = words('td th');
