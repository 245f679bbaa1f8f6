// What short pages say. Words only add to other evidence: none of them makes a block page of a page that keeps its content.

import { unescape as unescapeUrl } from 'node:querystring';
import { crc32 } from 'node:zlib';
import { originOf } from '../../model/url/target.js';

const OUTAGE =
  /(for|under|scheduled|undergoing|in) maintenance|maintenance mode|wartungs(arbeiten|modus)|en (maintenance|mantenimiento)|(temporarily|service) (unavailable|offline)|be (right back|back (soon|shortly))|site (is )?(currently )?offline|database (connection|error)|(fatal|server) error|went wrong|try again/i;
const REFUSAL =
  /(permission|access) denied|members only|(login|authentication) required|please (log|sign) ?in|session (has )?expired|zugriff verweigert|too many requests|request rejected/i;
/** These say so only as a whole title or heading, or as the part before the site's name. */
const ALONE = /^(maintenance|error|(401 |403 )?(forbidden|unauthori[sz]ed)|(log|sign)[ -]?in)( ?[-|:] .*)?$/i;
/** A request's id, a time or an address. */
const VARYING = /\S*(\d[\d:.-]{3}|\d[a-f]+\d|\/)\S*/gi;

const MOST_BARE_PROSE_LENGTH = 300;
const MOST_WORD_LENGTH = 200;

export function namesLogin(url: string): boolean {
  return /\b(log[-_]?[io]n|sign[-_]?(in|on|up)|sso|auth(orize)?|register|password|userlogin)\b/i.test(url);
}

/** Whether a title or heading tells of an outage or a refusal. */
export function isNoticeHeading(text: string): boolean {
  return text.length < 100 && (OUTAGE.test(text) || REFUSAL.test(text) || ALONE.test(text));
}

/** Whether a page with hardly a link says little else, or only sends its visitor to a login by its `forwarder` markup. */
export function isBareNotice(prose: string, forwarder: string | undefined): boolean {
  if (prose === '') return forwarder !== undefined && namesLogin(forwarder);
  return prose.length <= MOST_BARE_PROSE_LENGTH && (OUTAGE.test(prose) || REFUSAL.test(prose));
}

/** Whether a title or heading tells the page from others by its address, as that of a folder's listing does. */
export function namesAddress(headings: string[], url: string): boolean {
  const { pathname, search } = new URL(url);
  const address = Buffer.from(unescapeUrl(pathname + search)).toString('latin1');
  const words = headings.flatMap((heading) => heading.split(' ')).filter((word) => word.length <= MOST_WORD_LENGTH);
  return words.some(
    (word) => word.length > 1 && word.search(VARYING) >= 0 && address.includes(word.replace(/(?<=.)\/$/, '')),
  );
}

/** Whether the text has a number of the page's address, as an item's page has its id. An echo of the path is none. */
export function namesOwnNumber(text: string, url: string): boolean {
  const own = new Set(url.slice(originOf(url).length).match(/\d{4,}/g));
  if (own.size === 0) return false;
  return text.split(' ').some((word) => !/[/?=]/.test(word) && word.match(/\d+/g)?.some((number) => own.has(number)));
}

/** A checksum that short pages share if they say the same, and have the same images and `name`. */
export function lookOf(text: string, images: string, name: string): number {
  const words = text.split(' ').map((word) => word.slice(0, MOST_WORD_LENGTH).replace(VARYING, ''));
  return crc32(name + [...words, images].join(' '));
}
