import { compilePattern, type Page, select } from '../../src/index.js';
import { ITEMS, type Item, report, reportCut } from './collections.js';
import { jsonIn } from './embeddedJson.js';
import { FieldReader } from './FieldReader.js';
import { entriesAt, parseExactly, valuesAt } from './jsonPath.js';
import { nextJsonPage } from './nextJsonPage.js';
import { type Paged, pagedOf } from './roles.js';
import { NO_PAGING, type ScraperConfig } from './settings.js';

/** An API that filters after it pages may give many empty pages on the way. */
const MOST_EMPTY_PAGES = 100;
const MOST_MEMBERS = 20;

const membersOf = (top: unknown): string[] | null =>
  Array.isArray(top) ? null : Object.keys(top ?? {}).slice(0, MOST_MEMBERS);

/** JSON Lines is a list. Its type says so, or else a whole object on each of several lines. */
function parseLines({ text, mime }: Page): unknown[] | undefined {
  if (!/ndjson|jsonl|json-?lines/.test(mime) && !/^\{.*\}\r?\n+\{/.test(text)) return undefined;
  return text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [parseExactly(line)]));
}

/** Undefined for a page that is not JSON and need not be. Servers label JSON as all kinds of things. */
export function bodyOf(page: Page): { top: unknown } | undefined {
  const isExpected = pagedOf(page) !== undefined || (page.mime.includes('json') && page.body.length > 0);
  if (page.status === 204 || (!isExpected && !/^\W{0,3}\s*[[{]/.test(page.body.toString('latin1', 0, 1024))))
    return undefined;
  try {
    return { top: parseLines(page) ?? parseExactly(page.text) };
  } catch (error) {
    if (isExpected) throw new Error(`the answer (${page.mime}) is not JSON: ${(error as Error).message}`);
    return undefined;
  }
}

/** Without fields, an object is a record as it stands. */
function emitItems(page: Page, entries: unknown[], { field, locale }: ScraperConfig): void {
  const reader = new FieldReader(page, locale);
  const hasFields = Object.keys(field).length > 0;
  for (const entry of entries) {
    const whole = typeof entry === 'object' && !Array.isArray(entry) ? entry : { value: entry };
    page.emit(ITEMS, { ...(hasFields ? reader.readJson(entry, field) : whole), _url: page.url } as Item);
  }
}

const withoutDigits = (...parts: unknown[]): string => JSON.stringify(parts).replace(/\d+/g, '');

function turnPage(page: Page, top: unknown, entries: unknown[], config: ScraperConfig): void {
  const paged = pagedOf(page);
  const next = nextJsonPage(page, top, config, !paged);
  if (!next && !paged) return;
  const first = paged?.first ?? page.url;
  page.identify(JSON.stringify([first, entries.length > 0 ? entries : [page.url, page.request.body]]));
  if (!next) return;
  const { url, ...request } = next;
  const empty = entries.length > 0 ? 0 : (paged?.empty ?? 0) + 1;
  const isKnown = request.body === undefined ? url === first : url === page.url && request.body === page.request.body;
  if (empty === MOST_EMPTY_PAGES) {
    // Some APIs count pages up for ever past the last. A cursor says that there is more.
    const counts = withoutDigits(url, request.body) === withoutDigits(page.url, page.request.body);
    (counts ? report : reportCut)(page, `Paging ends after ${MOST_EMPTY_PAGES} empty pages in a row`);
  } else if (!isKnown) {
    page.follow(url, {
      ...request,
      required: true,
      data: { scraper: 'paged', first, empty, members: membersOf(top) } satisfies Paged,
    });
  }
}

/** A last page may leave out its empty list. An error has members of its own in the list's place. */
function isNoPageOfList(page: Page, top: unknown, lacksItems: boolean): boolean {
  const before = pagedOf(page)?.members;
  if (before === undefined || !(lacksItems || before === null)) return false;
  return membersOf(top)?.some((name) => !before?.includes(name)) ?? false;
}

/** Emits the items of the JSON that a page embeds. */
export function scrapeScripts(page: Page, script: string, path: string, config: ScraperConfig): void {
  const tops = select(page.root, script).flatMap((element) => jsonIn(element, null));
  emitItems(
    page,
    tops.flatMap((top) => entriesAt(top, path)),
    config,
  );
}

/** Returns whether the page is JSON. */
export function scrapeJson(page: Page, path: string, config: ScraperConfig): boolean {
  const body = bodyOf(page);
  if (!body) return false;
  page.skipLinks();
  const entries = entriesAt(body.top, path);
  const isMissing = entries.length === 0 && valuesAt(body.top, path).length === 0 && !path.includes('*');
  if (isNoPageOfList(page, body.top, isMissing) && !nextJsonPage(page, body.top, config, false)) {
    reportCut(page, 'Paging ends at an answer that is no page of the list', JSON.stringify(body.top));
    return true;
  }
  if (config.match === null || compilePattern(config.match).test(page.url)) {
    if (isMissing) report(page, `An answer gives no items where it has no ${path}`, JSON.stringify(body.top));
    emitItems(page, entries, config);
  }
  if (config.follow !== NO_PAGING) turnPage(page, body.top, entries, config);
  return true;
}
