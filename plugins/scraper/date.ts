import type { Unreadable } from './number.js';

/** Month names are looked up in these languages, after the one that `locale` names. */
const LANGUAGES = 'en de fr es it pt nl sv da nb pl cs sk ru uk tr ro hu el fi id'.split(' ');
const YEAR_FIRST = /(?<![\d.])(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)[日일]?/u;
const YEAR_LAST = /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d|\.\d)/;
const DAY_MONTH =
  /(?<![\d:])(\d\d?)(?:st|nd|rd|th|er|[.º°])?[ -]?(?:de |of )?(\p{L}{3,12})\.?,?[ -](?:del? )?(\d{4}|\d\d(?![:.]\d))(?!\d)/gu;
const MONTH_DAY = /(?<!\p{L})(\p{L}{3,12})\.?[ -](\d\d?)(?:st|nd|rd|th)?,?[ -](\d{4})(?!\d)/gu;
const YEAR_MONTH = /(?<!\d)(\d{4})\.?[ -](\p{L}{3,12})\.?[ -](\d\d?)(?!\d)/gu;
const TIME =
  /^\D{0,12}?(\d\d?)[:h](\d\d)(?::(\d\d)(\.\d+)?)? ?(?:([ap])\.?m\b\.?)? ?(?:(?:GMT|UTC)?([+-]\d\d):?(\d\d)|(?:GMT|UTC) ?([+-]\d\d?(?::\d\d)?)\b|(Z|GMT|UTC?|[ECMP][SD]T|CES?T)\b)?/i;
/** Without a colon, only the word after it makes a time of `7.30` or `7`. */
const LOOSE_TIME = /(?<![\d:.])(\d\d?)(?:\.(\d\d))?(?= ?(?:[ap]\.?m|Uhr)\b)/i;
const ZONES: Record<string, string> = {
  EST: '-05',
  EDT: '-04',
  CST: '-06',
  CDT: '-05',
  MST: '-07',
  MDT: '-06',
  PST: '-08',
  PDT: '-07',
  CET: '+01',
  CEST: '+02',
};
/** As C's asctime and git write it. */
const TIME_BEFORE_YEAR = /(\p{L}{3} \d\d?) (\d\d:\d\d:\d\d) (\d{4})/u;
const TIMESTAMP = /^\d{9,10}(\d{3})?$/;

type Day = [year: number, month: number, day: number, end: number];

const monthsByLanguage = new Map<string, Map<string, number>>();
const monthFirst = new Map<string, boolean>();

function monthsOf(language: string): Map<string, number> {
  let months = monthsByLanguage.get(language);
  if (months) return months;
  months = new Map();
  // Beside a day, many languages decline the name.
  for (const options of [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }] as const) {
    const format = new Intl.DateTimeFormat(language, { ...options, calendar: 'gregory', timeZone: 'UTC' });
    for (let month = 1; month <= 12; month++) {
      const part = format.formatToParts(Date.UTC(2001, month - 1, 15)).find(({ type }) => type === 'month');
      months.set((part?.value ?? '').toLowerCase().replace('.', ''), month);
    }
  }
  if (language === 'en') months.set('sept', 9);
  monthsByLanguage.set(language, months);
  return months;
}

function monthNamed(name: string, locale: string | null): number | undefined {
  const lower = name.toLowerCase();
  for (const language of locale === null ? LANGUAGES : [locale, ...LANGUAGES]) {
    const month = monthsOf(language).get(lower);
    if (month) return month;
  }
  return undefined;
}

export function writesMonthFirst(locale: string): boolean {
  if (!monthFirst.has(locale))
    monthFirst.set(locale, new Intl.DateTimeFormat(locale).formatToParts(0)[0].type === 'month');
  return monthFirst.get(locale) as boolean;
}

const fullYear = (digits: string): number =>
  Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 70 ? 2000 : 1900);
const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

function dayIn(text: string, locale: string | null): Day | Unreadable {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2]), Number(iso[3]), endOf(iso)];
  for (const [pattern, year, name, day] of [
    [MONTH_DAY, 3, 1, 2],
    [DAY_MONTH, 3, 2, 1],
    [YEAR_MONTH, 1, 2, 3],
  ] as const) {
    for (const match of text.matchAll(pattern)) {
      const month = monthNamed(match[name], locale);
      if (month) return [fullYear(match[year]), month, Number(match[day]), endOf(match)];
    }
  }
  const plain = YEAR_LAST.exec(text);
  if (!plain) return { problem: 'it holds no date with a day, a month and a year' };
  const [first, second] = [Number(plain[1]), Number(plain[3])];
  const isOpen = plain[2] !== '.' && first <= 12 && second <= 12 && first !== second;
  if (isOpen && locale === null) return { problem: 'the day or the month may come first (set locale)' };
  const isMonthFirst = isOpen ? writesMonthFirst(locale as string) : second > 12;
  return [fullYear(plain[4]), isMonthFirst ? first : second, isMonthFirst ? second : first, endOf(plain)];
}

function timeIn(written: string): string {
  const text = written.replace(LOOSE_TIME, (_, hours: string, minutes: string = '00') => `${hours}:${minutes}`);
  const [, hours, minutes, seconds = '00', fraction = '', half, offset, offsetMinutes, shift, zone] =
    TIME.exec(text) ?? [];
  if (hours === undefined || Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 60) return '';
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const named = zone && (ZONES[zone.toUpperCase()] ? `${ZONES[zone.toUpperCase()]}:00` : 'Z');
  const shifted = shift && shift[0] + (shift.includes(':') ? shift : `${shift}:00`).slice(1).padStart(5, '0');
  const ending = offset ? `${offset}:${offsetMinutes}` : (shifted ?? named ?? '');
  return `T${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction}${ending}`;
}

/** The date in a text, in ISO 8601. It has a time and an offset only where the text has them. */
export function parseDate(written: string, locale: string | null): string | Unreadable {
  const text = written.normalize('NFKC').replace(/\s+/g, ' ').trim().replace(TIME_BEFORE_YEAR, '$1 $3 $2');
  if (TIMESTAMP.test(text))
    return new Date(Number(text) * (text.length > 10 ? 1 : 1000)).toISOString().replace('.000', '');
  const found = dayIn(text, locale);
  if (!Array.isArray(found)) return found;
  const [year, month, day, end] = found;
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || year < 1000) return { problem: 'there is no such day' };
  return date.toISOString().slice(0, 10) + timeIn(text.slice(end, end + 60));
}
