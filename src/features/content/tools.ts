import { Trait } from '../../html/signature/codes.js';
import { IN_SITEMAP } from '../../model/flags.js';
import { measure } from './measure.js';
import type { Page } from './Pages.js';
import type { SiteNorms } from './SiteNorms.js';

/** In letters: what a login page says beside its form, and the notice on another tool. */
const MOST_BESIDE_LOGIN = 300;
const MOST_NOTICE = 200;
const MOST_FORM_NOTICE = 60;
const MOST_IMAGES = 4;
const MOST_HELP_LINK = 25;
const SEARCH = /\/search(\.\w+|\/)?$/i;

/** Whether the page is one of an application's own forms or tools: a login, a search, a list of recent changes. */
export function isTool(page: Page, norms: SiteNorms): boolean {
  const { row, signature, pieces } = page;
  const isHidden = signature.noindex === true && norms.isIndexed && !(row.flags & IN_SITEMAP);
  const { plain, prose, links, controls, values } = measure(pieces, (hash) => !norms.isFrame(hash));
  if (!isHidden && plain > Math.max(MOST_BESIDE_LOGIN, MOST_NOTICE)) return false;
  if (signature.shows === 'login' && !norms.hasLoginBox && plain <= MOST_BESIDE_LOGIN && prose <= MOST_FORM_NOTICE * 2)
    return true;
  const hasForm = norms.hasOwnForm(page);
  const said = measure(pieces, (hash) => !norms.isLabel(hash));
  const inForm = measure(
    pieces,
    (hash, index) => !norms.isFrame(hash) && pieces.is(index, Trait.IN_FORM) && pieces.is(index, Trait.TEXT),
  );
  const isOnlyForm =
    (hasForm && plain === 0) || (said.controls > 0 && plain === inForm.plain && plain <= MOST_FORM_NOTICE);
  // A search page may tell how to search.
  const isSearch = pieces.where(Trait.FIELD).length > 0 && SEARCH.test(row.url) && plain <= MOST_NOTICE;
  if ((isOnlyForm || isSearch) && links <= MOST_HELP_LINK && values === 0) return true;
  // Some wikis say noindex of each page that was edited lately.
  if (!isHidden || signature.canonical === row.url) return false;
  const images = pieces
    .where(Trait.IMAGE)
    .filter((index) => !pieces.is(index, Trait.IS_PLACEHOLDER) && !norms.isLabel(pieces.hashes[index]));
  if (said.prose > MOST_NOTICE || images.length > MOST_IMAGES) return false;
  // The same words on several pages are the site's notice that it has no such page.
  const isNotice = plain > 0 && said.plain + said.links === 0;
  return hasForm || isNotice || (plain <= links + controls && prose <= MOST_NOTICE && links > 0);
}
