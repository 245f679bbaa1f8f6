import type { Page } from '../../src/index.js';

const EXAMPLE_LENGTH = 60;

/** Only JSON gives more than texts and numbers. */
export type Value = string | number | boolean | object;
export type Values = Record<string, Value | Value[] | null>;

/** The finished records. */
export const ITEMS = 'items';
export type Item = Values & { _url: string };

/** Tells the writers of files that this run's items must not replace good ones. */
export const FAILED = `${ITEMS}.failed`;

/** One record, `{ fields }`, if the settings name a key. */
export const KEY = `${ITEMS}.key`;

/** What a trial crawl has found. */
export const SETTINGS = 'scraper.settings';

/** Items that wait for their detail pages. */
export const ROWS = 'scraper.rows';
export interface Row {
  item: Item;
  detailUrl: string | null;
}

export const DETAILS = 'scraper.details';
export interface Detail {
  url: string;
  values: Values;
}

/** What was there to read but could not be used. */
export const PROBLEMS = 'scraper.problems';
export interface Problem {
  /** The same for all problems of one kind. */
  kind: string;
  example: string;
}

export function report(page: Pick<Page, 'url' | 'emit'>, kind: string, text?: string): void {
  const quoted = text === undefined ? '' : `"${text.slice(0, EXAMPLE_LENGTH)}" `;
  page.emit(PROBLEMS, { kind, example: `${quoted}on ${page.url}` } satisfies Problem);
}

/** For a list that goes on where the scraper cannot follow. */
export function reportCut(page: Page, kind: string, text?: string): void {
  page.reportGap(text === undefined ? kind : `${kind}: "${text.slice(0, EXAMPLE_LENGTH)}"`);
}
