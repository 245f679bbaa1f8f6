import { partsOf } from '../../model/url/parts.js';

/** The pattern of URLs that one piece of a site's code makes, and that may go on without end. */
export interface UrlPattern {
  /** What all patterns of one path share. For a calendar in the path, the first folder. */
  prefix: string;
  /** The prefix, with the names of the parameters or the shape of the path. */
  key: string;
  /** The URL up to its query, with `*` for each part that holds a number. */
  shape: string;
  parameters: [name: string, value: string][];
  isCalendar: boolean;
}

/** A path with a number, but without a query or a date, may be a trap only from this depth on. */
const LONG_CHAIN = 12;

const DATE = /(?<!\d)\d{4}[-/_.](0?[1-9]|1[0-2])([-/_.]\d\d?)?(?!\d)|^(19|2\d)\d\d(0[1-9]|1[0-2])([0-3]\d)?$/;
const DATE_NAME = /(^|[^a-z])(cal(endar)?|date|day|week|month|year|y|yr|mo|ym|ymd)([^a-z]|$)|date$/i;
const CALENDAR_PATH =
  /(?<!\d)\d{4}[-/_]\d\d?([-/_]\d\d?)?(\/|\.\w+)?$|\d{4}[-/](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}(\/\d\d?)?\/?$|(calendar|kalender|agenda|\/(day|week|month|year)\/)\D{0,40}\d/i;

export function isDate(name: string, value: string): boolean {
  return /\d/.test(value) && (DATE_NAME.test(name) || DATE.test(value));
}

export function isCalendarPath(path: string): boolean {
  return /\d/.test(path) && CALENDAR_PATH.test(path);
}

const NUMBER = /(?:(?<==)-)?\d+/g;

/** Whether the two differ only in their numbers. */
export function areOfSeries(url: string, other: string | null): boolean {
  return other !== null && url.replace(NUMBER, '#') === other.replace(NUMBER, '#');
}

/** Undefined for a URL that cannot be part of a trap, which is true of most. */
export function urlPatternOf(url: string, depth: number): UrlPattern | undefined {
  const rest = url.slice(url.indexOf('/', 'https://'.length));
  if (!/[?;]/.test(rest) && !(depth < LONG_CHAIN ? isCalendarPath(rest) : /\d/.test(rest))) return undefined;
  const { origin, path, parameters } = partsOf(url);
  const shape = origin + path.replace(/[^/]+/g, (part) => (/\d/.test(part) ? '*' : part));
  const inPath = isCalendarPath(path);
  const prefix = inPath ? origin + path.replace(/(?<=.)\/.*|\d.*/, '') : parameters.length > 0 ? origin + path : shape;
  // A month's pages and a day's often share their parameter.
  const names = parameters.map(([name, value]) =>
    isDate(name, value) ? `${name}=${value.replace(/\d+/g, '9')}` : name,
  );
  const isCalendar = inPath || /calendar|kalender/i.test(path) || parameters.some((pair) => isDate(...pair));
  return {
    prefix,
    key: `${inPath ? shape : prefix}?${[...new Set(names)].sort().join('&')}`,
    shape,
    parameters,
    isCalendar,
  };
}
