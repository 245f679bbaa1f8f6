import type { AnyNode } from 'domhandler';
import { compilePattern, type Page, select, textOf } from '../../src/index.js';
import { followFrames } from '../frames/followFrames.js';
import { DETAILS, type Detail, ITEMS, ROWS, type Row, type Values } from './collections.js';
import { FieldReader } from './FieldReader.js';
import { findFollowed, linkOf, sendForms } from './follow.js';
import { pagedOf, type Role } from './roles.js';
import { scrapeJson, scrapeScripts } from './scrapeJson.js';
import type { ScraperConfig } from './settings.js';
import { type TableRow, tableRows } from './table.js';

/** An item's part of the page, and what was read there. */
type Found = [scope: AnyNode, values: Values];

export const HTML = /^(text\/html|application\/xhtml\+xml)$/;
export const XML = /(?<!xhtml)[/+]xml$/;
const POSTBACKS = '[href*=__doPostBack], [onclick*=__doPostBack]';

export function isFilled(value: Values[string] | undefined): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== null && value !== undefined;
}

/**
 * Returns whether the page is a detail page. A product that is gone often redirects to a list, which must stay a list.
 */
function scrapeAsDetail(page: Page, reader: FieldReader, { detail }: ScraperConfig): boolean {
  const role = page.data as Role | undefined;
  if (role?.scraper !== 'detail' || page.url === page.baseUrl) return false;
  const values = reader.read(page.root, detail.field);
  if (role.url !== page.url && !Object.values(values).some(isFilled)) return false;
  page.emit(DETAILS, { url: page.url, values } satisfies Detail);
  return true;
}

/** A field with the name of a column takes its place, and reads its cell. Any other reads the row. */
function readRow({ element, columns }: TableRow, reader: FieldReader, { field: fields }: ScraperConfig): Values {
  const values = new Map<string, Values[string]>(Array.from(columns, ([name, { text }]) => [name, text || null]));
  for (const [name, field] of Object.entries(fields)) {
    const scope = columns.has(name) ? columns.get(name)?.cell : element;
    values.set(name, scope ? reader.read(scope, { [name]: field })[name] : null);
  }
  return Object.fromEntries(values);
}

function findItems({ root }: Page, reader: FieldReader, config: ScraperConfig): Found[] {
  const { item, table, follow, field } = config;
  if (table === null)
    return (item === null ? [root] : select(root, item)).map((scope) => [scope, reader.read(scope, field)]);
  const links = [...select(root, POSTBACKS), ...(follow === null ? [] : select(root, follow))];
  return tableRows(root, table, links).map((row) => [row.element, readRow(row, reader, config)]);
}

function emitItem(page: Page, [scope, values]: Found, { detail, expect }: ScraperConfig): void {
  const item = { ...values, _url: page.url } as Row['item'];
  if (detail.select === null) {
    page.emit(ITEMS, item);
    return;
  }
  const [detailUrl = null] = select(scope, detail.select).flatMap((link) => linkOf(page, link) ?? []);
  page.emit(ROWS, { item, detailUrl } satisfies Row);
  // With found settings, nobody has asked for the page of an item that leads to another site.
  if (detailUrl !== null)
    page.follow(detailUrl, {
      required: expect.length === 0 || page.isBaseSite(detailUrl),
      data: { scraper: 'detail', url: detailUrl } satisfies Role,
    });
}

export function scrapePage(page: Page, config: ScraperConfig): void {
  const { json, script, follow, match, detail, expect } = config;
  if (json !== null && script === null && (scrapeJson(page, json, config) || !HTML.test(page.mime))) return;
  const reader = new FieldReader(page, config.locale);
  if (follow !== null) page.skipLinks();
  else followFrames(page);
  if (scrapeAsDetail(page, reader, config)) return;
  const followed = follow === null ? undefined : findFollowed(page, follow);
  const data: Role | undefined = detail.select === null ? undefined : null;
  const urls = followed?.urls ?? [];
  // A broad selector also matches links to other sites, which turn no page.
  const staysOnSite = urls.some((url) => page.isBaseSite(url));
  const turnsPage = (url: string): boolean => new URL(url).pathname === new URL(page.url).pathname;
  for (const url of urls) page.follow(url, { data, required: page.isBaseSite(url) || !staysOnSite || turnsPage(url) });
  const givesItems = match === null || compilePattern(match).test(page.url);
  if (givesItems && json !== null && script !== null) scrapeScripts(page, script, json, config);
  const found = givesItems && json === null ? findItems(page, reader, config) : [];
  for (const item of found) {
    if (expect.length === 0 || Object.values(item[1]).some(isFilled)) emitItem(page, item, config);
  }
  if (followed && (followed.controls.length > 0 || pagedOf(page))) {
    sendForms(
      page,
      followed,
      found.map(([scope, values]) => [textOf(scope), values]),
    );
  }
}
