import { crc32 } from 'node:zlib';
import { blocksOf } from '../../html/signature/roughText.js';
import type { PageChecksums } from './slots.js';
import { isCalendarPath, isDate, partsOf, type UrlPattern } from './urlPattern.js';

/** A pager links to the page numbers within this distance of its own. */
const PAGER_RANGE = 10;

const MONTH =
  'jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|ma[iy]|ju[nl][eiy]?|aug(ust)?|sep(t|tember)?|o[ck]t(ober)?|nov(ember)?|de[cz](ember)?';
const WEEKDAY = '(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?';
const DAY_NAME = new RegExp(`\\b(${MONTH}|${WEEKDAY})\\b`, 'g');
/** Dates, times, durations and tokens, which differ on pages that say the same. */
const VOLATILE =
  /\b\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\b\d\d?:\d\d(:\d\d(\.\d{1,9})?)?|\b\d{1,9}(\.\d{1,20})? ?(ms|s|sec|seconds?|minutes?)\b|\b[a-f\d]{16,128}\b|\b1\d{9}(\d{3})?\b/g;
const SAYS_EMPTY =
  /\bno (more |matching )?(results|items|entries|posts|products|records|events|matches)|nothing (found|here|to show)/;

const FILE = /\.(png|jpe?g|gif|webp|avif|pdf|zip|gz|mp[34]|csv|xlsx?|docx?)$/i;
const MONTH_AND_YEAR = new RegExp(`^\\W*(\\w+\\W+){0,3}(${MONTH})\\W+\\d{4}\\W*(\\w+\\W*){0,3}$`);
/** A block with this many words counts as content, even if it repeats a number of the URL. */
const LONG_BLOCK = 12;
/** A page with less text than this is likely to have its content in a script. */
const LEAST_TEXT = 200;

/** What a page's links add to its own URL: their paths, and their parameters one by one. */
function blocksOfLinks(url: string, links: string[]): string[] {
  const own = partsOf(url);
  const ownNames = new Set(own.parameters.map(([name]) => name));
  const blocks: string[] = [];
  for (const link of links) {
    const { origin, path, parameters } = partsOf(link);
    const isSamePath = origin === own.origin && path.replace(/\d+/g, '') === own.path.replace(/\d+/g, '');
    if (isCalendarPath(path)) continue;
    if (!isSamePath) blocks.push(path);
    for (const [name, value] of origin === own.origin ? parameters : []) {
      const isReturnAddress = /\/|%2f|%3f/i.test(value);
      if (!(isSamePath && ownNames.has(name)) && !isReturnAddress && !isDate(name, value))
        blocks.push(`${name} ${value}`);
    }
  }
  return blocks;
}

/** A block of a calendar's text, without its dates and its grid of days. */
function withoutDates(block: string, isReflected: (number: string) => boolean): string {
  const undated = block.replace(DAY_NAME, '').replace(/\b\d\d?(st|nd|rd|th)\b/g, '');
  const isGrid = /^[\d\s]*$/.test(block) && block.split(' ').every((number) => +number <= 53);
  const isDateLine = undated !== block || isGrid || /\b(week|day|month)\b/.test(block);
  const isPartOfDate = (number: string): boolean =>
    isDateLine || (+number > 1900 && +number < 2200) || (+number > 31 && isReflected(number));
  return undated.replace(/\d+/g, (number) => (isPartOfDate(number) ? '' : number)).replace(/[^\w\x80-\xff]+/g, ' ');
}

function textsOf(html: string): string[] {
  const shown = blocksOf(html.replace(/<[^<>]{0,200}\shidden\b[^<>]{0,200}>[^<]*/g, ''));
  const scripts = shown.join('').length < LEAST_TEXT ? (html.match(/<script[^<>]*>[^<]+/gi) ?? []) : [];
  return [...shown, ...scripts.map((script) => script.slice(script.indexOf('>')))].map((text) =>
    text.toLowerCase().replace(VOLATILE, ''),
  );
}

/** Cuts a page into blocks that can be compared with other pages'. `html` has a character for each byte. */
export function pageChecksumsOf(html: string, url: string, pattern: UrlPattern, links: string[]): PageChecksums {
  const ownNumbers = (url.slice(url.indexOf('/', 'https://'.length)).match(/\d+/g) ?? []).slice(-8).map(Number);
  const isReflected = (number: string): boolean => ownNumbers.some((own) => Math.abs(own - +number) <= PAGER_RANGE);
  const texts = textsOf(html);
  const files = links.map((link) => partsOf(link).path).filter((path) => FILE.test(path));
  const isCalendar =
    pattern.isCalendar || texts.some((text, at) => at < 3 && text.length < 80 && MONTH_AND_YEAR.test(text));
  const [blocks, reflected] = [new Set(files.map((path) => crc32(path))), new Set<number>()];
  for (const block of [...texts, ...blocksOfLinks(url, links).map((block) => block.replace(VOLATILE, ''))]) {
    const text = isCalendar ? withoutDates(block, isReflected) : block;
    const reflectsUrl =
      !isCalendar && text.match(/\d+/g)?.some(isReflected) && text.split(' ', LONG_BLOCK).length < LONG_BLOCK;
    (reflectsUrl ? reflected : blocks).add(crc32(text));
  }
  return {
    blocks: [...blocks],
    reflected: texts.some((text) => SAYS_EMPTY.test(text)) ? [] : [...reflected],
    checksum: [...texts, ...files].reduce((sum, text) => (sum + crc32(text)) >>> 0, 0),
  };
}
