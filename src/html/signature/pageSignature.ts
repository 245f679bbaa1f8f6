import { crc32 } from 'node:zlib';
import { referrerPolicyOf } from '../../model/referer.js';
import type { PageSignature } from '../../model/rows.js';
import type { Document } from '../links/Document.js';
import { isAppShell } from '../shells/shell.js';
import { readBlocks } from './blocks.js';
import { MOST_NOTICE_LENGTH } from './compare.js';
import { forwardingOf } from './forwarding.js';
import { isBareNotice, isNoticeHeading, lookOf, mayForward, namesAddress } from './notices.js';
import { passwordFieldIn, proseOf, textOf } from './roughText.js';
import { mayVary, steadySignature } from './steady.js';

/** Where the head and the headings are looked for. */
const TOP_BYTES = 256 << 10;
/** No larger page stands in for another. */
const MOST_STAND_IN_BYTES = 256 << 10;
const MOST_BLANK_BYTES = 512;
const MOST_HEADINGS = 3;
const MOST_HEADING_BYTES = 1000;
const MOST_STAND_IN_LINKS = 6;
const MOST_BARE_BYTES = 16 << 10;
const MOST_BARE_LINKS = 4;
/** Caches and counters add their comments after a page's end. */
const END_BYTES = 1024;

const EMPTY_FRAME = /<title>[^<]*|<\/?(!doctype|html|head|body|title|meta charset)[^<>]*>/gi;
const CANONICAL = /<link\s(?=[^<>]{0,2000}?\brel\s*=\s*["']?canonical\b)[^<>]{0,2000}?\bhref\s*=\s*["']?([^"'\s<>]+)/i;

export function titleOf(head: string): string {
  return textOf(/<title[^<>]*>([^<]*)/i.exec(head)?.[1] ?? '');
}

/** The first `h1` is often the site's logo. The search is for the digit, which is rarer than `<`. */
function headingsIn(top: Buffer): string[] {
  const headings: string[] = [];
  for (let end = top.indexOf('1>'); end >= 0 && headings.length < MOST_HEADINGS; end = top.indexOf('1>', end + 2)) {
    if ((top[end - 1] | 0x20) !== 0x68 || top[end - 2] !== 0x2f) continue;
    const html = top.toString('latin1', Math.max(0, end - MOST_HEADING_BYTES), end + 2);
    headings.push(textOf(html.slice(Math.max(0, html.toLowerCase().lastIndexOf('<h1')))));
  }
  return headings;
}

/** Whether a page is as small, and has as few links, as one that stands in for another. */
export function isNearlyUnlinked(body: Buffer): boolean {
  if (body.length > MOST_STAND_IN_BYTES) return false;
  let at = body.indexOf('<a ');
  for (let count = 0; at >= 0 && count < MOST_STAND_IN_LINKS; count++) at = body.indexOf('<a ', at + 1);
  return at < 0;
}

function isBlank(body: Buffer): boolean {
  return body.length <= MOST_BLANK_BYTES && body.toString().replace(EMPTY_FRAME, '').trim() === '';
}

interface PageFacts {
  url: string;
  /** The header of that name. */
  referrerPolicy: string | undefined;
  links: number;
  hasRecords: boolean;
  /** Whether anything reads or keeps the page, so that a later run has its content to guard. */
  isKept: boolean;
}

/** Notes what an HTML page is known by. It runs for every page, so it reads the whole only of a suspect one. */
export function signatureOf(
  document: Document,
  { url, referrerPolicy, links, hasRecords, isKept }: PageFacts,
): { signature: PageSignature; blocks?: string } {
  const body = document.utf8;
  const top = body.subarray(0, TOP_BYTES);
  const headEnd = top.indexOf('</head>');
  const head = top.toString('latin1', 0, headEnd < 0 ? undefined : headEnd);
  const html = (): string => body.toString('latin1');
  const headings = [titleOf(head), ...headingsIn(top)];
  const signature: PageSignature = { outline: headings.join('') ? crc32(headings.join('\n')) : undefined, links };
  const isShort = body.length <= MOST_BARE_BYTES && isNearlyUnlinked(body);
  if (headings.some(isNoticeHeading) || (isShort && isBareNotice(html(), proseOf(html())))) signature.notice = true;
  if (isShort && mayForward(html())) signature.forwards = true;
  signature.referrerPolicy = referrerPolicyOf(document.referrerPolicies, referrerPolicy);
  if (mayVary(url, head, hasRecords ? body : undefined)) {
    const href = CANONICAL.exec(head)?.[1].replaceAll('&amp;', '&');
    const canonical = href === undefined ? undefined : document.target(Buffer.from(href, 'latin1').toString());
    signature.canonical = canonical?.origin ? canonical.url : undefined;
    Object.assign(signature, steadySignature(html(), url, hasRecords));
  }
  if (passwordFieldIn(body) >= 0) signature.shows = 'login';
  else if (isBlank(body)) signature.shows = 'blank';
  if (isAppShell(body)) signature.shell = true;
  if (!isKept) return { signature };

  const { length, record } = readBlocks(body);
  signature.length = length;
  if (signature.forwards) signature.forwardsTo = forwardingOf(document);
  signature.closed = /<\/html>/i.test(body.toString('latin1', Math.max(0, body.length - END_BYTES))) || undefined;
  const isLikeError = length <= MOST_NOTICE_LENGTH && links <= MOST_BARE_LINKS && !signature.shows;
  if (isShort && isLikeError) signature.look = lookOf(html(), proseOf(html()), namesAddress(headings, url) ? url : '');
  return { signature, blocks: record };
}
