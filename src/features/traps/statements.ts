import { crc32 } from 'node:zlib';
import type { Document } from '../../html/links/Document.js';
import { Piece, Trait } from '../../html/signature/codes.js';
import { partsOf } from '../../model/url/parts.js';
import { Echo, isNumber } from './Echo.js';
import { HAS_FIGURE, STARTS_LINE, type Statements } from './slots.js';
import { isCalendarPath, isDate, type UrlPattern, urlPatternOf } from './urlPattern.js';

const FILE = /\.(png|jpe?g|gif|webp|avif|pdf|zip|gz|mp[34]|csv|xlsx?|docx?)$/i;
const IS_ADDRESS = /\/|%2f|%3f/i;
/** An image that is told the address of its page counts visits. */
const HOLDS_ADDRESS = /=[^&=]*(\/|%2f)[^&.=]*(\?|%3f)/i;
/** How many results a filter would leave. */
const COUNT = /\(\s*\d[\d,.]*\s*\)$/;
/** A longer text with a number in it is prose. */
const MOST_FIGURE_TOKENS = 12;
const WEEK = 7;
const MOST_WEEKS = 53;
/** A longer text is no heading or label, and is taken as it is. A script may repeat the address anywhere. */
const MOST_ECHOING_LETTERS = 300;

interface Statement {
  key: number;
  startsLine: boolean;
  /** The words and numbers that are no echo, or the hash of a piece that is taken as it is. */
  says: string[] | number;
}

function hasFigure(says: Statement['says']): boolean {
  return typeof says !== 'number' && says.length <= MOST_FIGURE_TOKENS && says.some(isNumber);
}

/** What a link adds to the page's own URL: its path, and its parameters one by one. */
function saidByLink(link: string, url: string, echo: Echo): Statement['says'][] {
  const [own, { origin, path, parameters }] = [partsOf(url), partsOf(link)];
  if (FILE.test(path)) return [crc32(path)];
  if (isCalendarPath(path)) return [];
  const isSamePath = origin === own.origin && path.replace(/\d+/g, '') === own.path.replace(/\d+/g, '');
  const isNew = ([name, value]: [string, string]): boolean =>
    !(isSamePath && own.parameters.some(([other]) => other === name)) &&
    !IS_ADDRESS.test(value) &&
    !isDate(name, value);
  const added = origin === own.origin ? parameters.filter(isNew) : [];
  return [...(isSamePath ? [] : [path]), ...added.map((pair) => pair.join(' '))].map((part) => echo.strip(part));
}

/** A month's grid of days is laid out anew for each month, and says nothing. */
function dropGrid(statements: Statement[], bare: [statement: number, value: number][]): void {
  let [run, weeks] = [0, 0];
  bare.forEach(([, value], at) => {
    const before = bare[at - 1]?.[1];
    run = value === before + 1 || (value === 1 && before >= 28) ? run + 1 : 1;
    if (run % WEEK === 0) weeks++;
  });
  if (weeks < 3 || !bare.some(([, value]) => value === 28)) return;
  const isGrid = bare.length <= 60 * Math.ceil(weeks / 4);
  for (const [at, value] of isGrid ? bare : []) if (value <= MOST_WEEKS) statements[at].says = [];
}

/** What the page at `url` says beyond its address. */
export function statementsOf(document: Document, url: string, pattern: UrlPattern): Statements {
  const text = document.pageText;
  const echo = new Echo(url, pattern);
  const statements: Statement[] = [];
  const bare: [statement: number, value: number][] = [];
  const links: Statement[] = [];
  let dates = 0;
  const saidBy = (index: number, key: number): Statement['says'] => {
    if (text.lettersOf(index) > MOST_ECHOING_LETTERS) return text.get(index, Piece.HASH);
    const written = text.textOf(index);
    if (text.is(index, Trait.IMAGE))
      return HOLDS_ADDRESS.test(written.slice(0, 500)) ? [] : text.get(index, Piece.HASH);
    if (text.is(index, Trait.LINK)) {
      const link = written.startsWith('#') ? undefined : document.resolve(written);
      if (link && pattern.isCalendar && urlPatternOf(link, 0)?.isCalendar) dates++;
      for (const says of link ? saidByLink(link, url, echo) : []) links.push({ key, startsLine: true, says });
      return [];
    }
    const isBare = /^[\d\s]+$/.test(written);
    if (isBare) for (const value of written.split(/\s+/)) bare.push([statements.length, +value]);
    if (!text.is(index, Trait.IN_LINK))
      return written.startsWith('(') && COUNT.test(written) ? [] : echo.strip(written);
    // A number that is a link belongs to a pager. Other links count one by one, since filters come and go in any mix.
    if (!isBare) links.push({ key, startsLine: true, says: echo.strip(written.replace(COUNT, '')) });
    return [];
  };
  for (const [place, index] of text.content.entries()) {
    const key = text.keys[place];
    statements.push({ key, startsLine: text.is(index, Trait.STARTS_LINE), says: saidBy(index, key) });
  }
  dropGrid(statements, bare);
  const all = statements.concat(links);
  return {
    keys: Int32Array.from(all, ({ key }) => key),
    hashes: Int32Array.from(all, ({ says }) => (typeof says === 'number' ? says : crc32(says.join(' ')))),
    marks: Uint8Array.from(
      all,
      ({ startsLine, says }) => (startsLine ? STARTS_LINE : 0) | (hasFigure(says) ? HAS_FIGURE : 0),
    ),
    branches: dates >= WEEK,
  };
}
