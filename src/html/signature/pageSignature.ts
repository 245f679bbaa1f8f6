import { crc32 } from 'node:zlib';
import { referrerPolicyOf } from '../../model/referer.js';
import type { PageSignature } from '../../model/rows.js';
import type { Document } from '../links/Document.js';
import { Range, Sign, Trait } from './codes.js';
import { MOST_BARE_BYTES, MOST_NOTICE_LENGTH } from './compare.js';
import { forwardingOf, mayForward } from './forwarding.js';
import { isBareNotice, isNoticeHeading, lookOf, namesAddress, namesOwnNumber } from './notices.js';
import type { PageFacts } from './PageFacts.js';
import type { PageText } from './PageText.js';
import { isAppShell, MOST_SHELL_LINKS } from './shell.js';

/** No larger page stands in for another. */
const MOST_STAND_IN_BYTES = 256 << 10;
const MOST_SHELL_BYTES = 4 << 20;
const MOST_BLANK_BYTES = 512;
const MOST_STAND_IN_LINKS = 6;

const MOST_BARE_LINKS = 4;

const NOINDEX = /\b(noindex|none)\b(?!\s*:)/i;

/** Whether a page is as small, and has as few links, as one that stands in for another. */
export function isNearlyUnlinked({ utf8, facts }: Document): boolean {
  return utf8.length <= MOST_STAND_IN_BYTES && facts.anchors <= MOST_STAND_IN_LINKS;
}

/** A title is all that it has. */
function isBlank(facts: PageFacts, text: PageText): boolean {
  return !facts.has(Sign.MARKUP | Sign.REFRESH) && text.where(~0, Trait.IS_NAME).length === 0;
}

interface PageResponse {
  url: string;
  headers: Record<string, string>;
  links: number;
  /** Whether anything reads or keeps the page, so that a later run has its content to guard. */
  isKept: boolean;
}

/** Notes what an HTML page is known by. It runs for every page, so it asks for the text only of a suspect one. */
export function signatureOf(document: Document, { url, headers, links, isKept }: PageResponse): PageSignature {
  const { facts, utf8 } = document;
  const headings = [facts.title, ...facts.headings];
  const signature: PageSignature = { outline: headings.join('') ? crc32(headings.join('\n')) : undefined, links };
  signature.referrerPolicy = referrerPolicyOf(document.referrerPolicies, headers['referrer-policy']);
  signature.content = facts.text?.checksum;
  const [href] = facts.values(Range.CANONICAL);
  const canonical = href ? document.target(href) : undefined;
  if (canonical?.origin) signature.canonical = canonical.url;
  const robots = [...facts.values(Range.ROBOTS), headers['x-robots-tag'] ?? ''];
  if (robots.some((rules) => NOINDEX.test(rules.replace(/-preview\s*:\s*none/gi, '')))) signature.noindex = true;

  const isShort = utf8.length <= MOST_BARE_BYTES && isNearlyUnlinked(document);
  const prose = isShort ? document.pageText.prose : '';
  if (isShort && mayForward(document)) signature.forwards = true;
  const isNotice = isShort && isBareNotice(prose, signature.forwards && document.text);
  if (isNotice || headings.some(isNoticeHeading)) signature.notice = true;
  if (facts.has(Sign.PASSWORD)) signature.shows = 'login';
  else if (utf8.length <= MOST_BLANK_BYTES && isBlank(document.factsWithText, document.pageText))
    signature.shows = 'blank';
  const mayBeShell = facts.anchors <= MOST_SHELL_LINKS && facts.has(Sign.SCRIPT) && utf8.length <= MOST_SHELL_BYTES;
  if (mayBeShell && isAppShell(document.factsWithText, document.pageText)) signature.shell = true;
  if (!isKept) return signature;

  const { pageText } = document;
  signature.length = pageText.blocks.length;
  if (signature.forwards) signature.forwardsTo = forwardingOf(document);
  signature.closed = facts.has(Sign.CLOSED) || undefined;
  const isLikeError = signature.length <= MOST_NOTICE_LENGTH && links <= MOST_BARE_LINKS && !signature.shows;
  if (isShort && isLikeError && !signature.forwards && prose !== '') {
    const said = `${prose} ${pageText.join(pageText.where(Trait.TEXT).filter((index) => pageText.is(index, Trait.IN_LINK)))}`;
    const isOwn = namesAddress(headings, url) || (!signature.notice && namesOwnNumber(said, url));
    signature.look = lookOf(said, pageText.join(pageText.where(Trait.IMAGE)), isOwn ? url : '');
  }
  return signature;
}
