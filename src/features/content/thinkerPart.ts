import type { Document } from '../../html/links/Document.js';
import { Piece, Range, Trait } from '../../html/signature/codes.js';
import type { PageText } from '../../html/signature/PageText.js';
import { FIRST_PIECES, PIECES, StoredPieces } from '../../html/signature/StoredPieces.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { namesView } from './kinds.js';
import { SENTENCE_LETTERS } from './measure.js';
import { FINDINGS, LIST_LINKS, type ListLinks } from './slots.js';

/** More letters between two links are no excerpt, unless a heading links to their page. */
const MOST_EXCERPT_LETTERS = 600;
const MOST_PAGER_LINKS = 3;
const MOST_FORM_LETTERS = 1500;
const MOST_DATE_LETTERS = 40;
const DATE = /(?<!\d)((19|20)\d\d(?!\d)|\d\d?:\d\d)|\bago\b/;
const TIMESTAMP = /\d\d?:\d\d|\d{4}[-/.]\d\d?[-/.]\d|\d[-/. ]\w{1,9}[-/. ](19|20)\d\d|\d, (19|20)\d\d|\bago\b/;

/** A list has a link in a heading, or little text between links: several, or one with an excerpt after it. */
function mayList(text: PageText): boolean {
  let [run, longest, links, hasExcerpt] = [0, 0, 0, false];
  for (const index of text.content) {
    if (!text.is(index, Trait.LINK)) run += text.lettersOf(index);
    else if (text.is(index, Trait.IN_HEADING) && !text.textOf(index).includes('#')) return true;
    else {
      run = 0;
      links++;
    }
    longest = Math.max(longest, run);
    hasExcerpt ||= links > 0 && run >= SENTENCE_LETTERS;
  }
  const isAllLinks = text.content.every(
    (index) => text.is(index, Trait.IN_LINK) || text.lettersOf(index) < SENTENCE_LETTERS,
  );
  return longest <= MOST_EXCERPT_LETTERS && (hasExcerpt || links > (isAllLinks ? 1 : MOST_PAGER_LINKS));
}

/** `prose` are pieces of the text. */
function longestSentenceOf(text: PageText, prose: number[]): number | undefined {
  if (prose.length === 0) return undefined;
  const longest = prose.reduce((best, index) => (text.lettersOf(index) > text.lettersOf(best) ? index : best));
  return text.lettersOf(longest) >= SENTENCE_LETTERS * 2 ? text.get(longest, Piece.HASH) : undefined;
}

function listLinksOf(document: Document): ListLinks {
  const text = document.pageText;
  const found: ListLinks = { base: document.resolve(''), links: [], dates: [] };
  for (const [place, index] of text.content.slice(0, FIRST_PIECES).entries()) {
    const href = text.is(index, Trait.LINK) ? text.textOf(index) : undefined;
    // Few links are ever looked up. Only one with parameters needs the page's encoding and the crawl's settings.
    const url = href !== undefined && /[?;]/.test(href) ? document.target(href)?.url : href;
    if (url !== undefined) found.links.push([place, url]);
    const mayBeDate = text.is(index, Trait.HAS_DIGIT) && text.lettersOf(index) <= MOST_DATE_LETTERS;
    if (mayBeDate && DATE.test(text.textOf(index))) found.dates.push(place);
  }
  return found;
}

/** A short link leads back to the page itself, and has no type. */
function declaredIn(document: Document): [url: string, type: string][] {
  const [hrefs, relations, types] = [Range.LINK_HREF, Range.LINK_REL, Range.LINK_TYPE].map((range) =>
    document.factsWithText.values(range),
  );
  return hrefs.flatMap((href, at): [string, string][] => {
    const isDeclared =
      /^shortlink$/i.test(relations[at]) || (types[at] !== '' && !/stylesheet|icon|sitemap/i.test(relations[at]));
    const target = isDeclared ? document.target(href) : undefined;
    return target ? [[target.url, types[at].split(';')[0].trim().toLowerCase()]] : [];
  });
}

export default {
  inspect({ task, document }, parseResult): void {
    if (!task.isKept) return;
    const { records } = parseResult;
    const text = document.pageText;
    if (!records.some(([collection]) => collection === PIECES)) records.push([PIECES, StoredPieces.of(text).record]);
    const prose = text.where(Trait.TEXT, Trait.IN_MENU | Trait.IN_LINK);
    const sentence = longestSentenceOf(text, prose);
    const findings = FINDINGS.put(parseResult, { declared: declaredIn(document), sentence });
    if (mayList(text)) {
      findings.mayList = true;
      records.push([LIST_LINKS, JSON.stringify(listLinksOf(document))]);
    }
    const isEntry = (index: number): boolean =>
      text.is(index, Trait.TEXT) && text.is(index, Trait.HAS_DIGIT) && TIMESTAMP.test(text.textOf(index));
    if (namesView(task.url.slice(task.site.length)) && text.content.some(isEntry)) findings.hasEntries = true;
    const letters = prose.reduce((sum, index) => sum + text.lettersOf(index), 0);
    if (letters <= MOST_FORM_LETTERS && text.where(Trait.FIELD | Trait.IN_CONTROL, Trait.IN_MENU).length > 0)
      findings.mayBeForm = true;
  },
} satisfies ThinkerPart;
