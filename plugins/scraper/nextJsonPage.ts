import type { Page, RequestOptions } from '../../src/index.js';
import { report, reportCut } from './collections.js';
import { bigNumber, isRounded, rewriteExactly, valuesAt } from './jsonPath.js';
import { nextInLinkHeader } from './linkHeader.js';
import type { ScraperConfig } from './settings.js';

export interface NextPage extends RequestOptions {
  url: string;
}

type Cursor = string | number | object;

/** The other pairs stay as they are spelled. */
function withParameter(pairs: string, name: string, cursor: Cursor, answer: string): string {
  const value = typeof cursor === 'object' ? rewriteExactly('0', () => asAnswered(cursor, answer)) : String(cursor);
  const pair = `${encodeURIComponent(name)}=${encodeURIComponent(value)}`;
  const all = pairs.split('&').filter(Boolean);
  const at = all.findIndex((other) => new URLSearchParams(other).has(name));
  return (at < 0 ? [...all, pair] : all.with(at, pair)).join('&');
}

/** Dots in the name lead into objects, as in `variables.after`. */
function withMember(object: unknown, [name, ...rest]: string[], cursor: Cursor): object {
  const members = { ...(object as Record<string, unknown>) };
  return { ...members, [name]: rest.length === 0 ? cursor : withMember(members[name], rest, cursor) };
}

/** A long number was read as a text, and goes back as the number that it was. */
function asAnswered(value: unknown, answer: string): unknown {
  if (typeof value === 'string') {
    return isRounded(value) && new RegExp(`[:,[]\\s*${value}\\s*[,\\]}]`).test(answer) ? bigNumber(value) : value;
  }
  if (Array.isArray(value)) return value.map((part) => asAnswered(part, answer));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, asAnswered(part, answer)]));
}

/** The page's own request again. The cursor goes into its body, if it has one and the URL lacks the parameter. */
function withCursor(page: Page, name: string, cursor: Cursor): NextPage {
  const { method, body, headers } = page.request;
  const url = new URL(page.url);
  if (body === undefined || url.searchParams.has(name) || /^\s*\[/.test(body)) {
    url.search = withParameter(url.search.slice(1), name, cursor, page.text);
    return { url: url.href, method, body, headers };
  }
  const next = /^\s*\{/.test(body)
    ? rewriteExactly(body, (sent) => withMember(sent, name.split('.'), asAnswered(cursor, page.text) as Cursor))
    : withParameter(body, name, cursor, page.text);
  return { url: page.url, method, body: next, headers };
}

function atUrl(page: Page, href: string | undefined): NextPage | undefined {
  const url = href === undefined ? undefined : page.resolve(href);
  if (href !== undefined && url === undefined) reportCut(page, 'Paging ends where the next URL is malformed', href);
  return url === undefined ? undefined : { url };
}

export function nextJsonPage(
  page: Page,
  top: unknown,
  { next }: ScraperConfig,
  isFirst: boolean,
): NextPage | undefined {
  if (next.json === null) return atUrl(page, nextInLinkHeader(page.headers.link ?? ''));
  const value = valuesAt(top, next.json).at(-1);
  if (value === undefined && isFirst)
    report(page, `Only the first page is read where it has no ${next.json} (next.json)`);
  if (value === undefined || value === null || value === '' || value === false) return undefined;
  if (next.param !== null) return withCursor(page, next.param, value as Cursor);
  if (typeof value === 'string' && /[/?]|\.json$/.test(value)) return atUrl(page, value);
  reportCut(page, 'Paging ends where next.json gives no URL (for a cursor, set next.param)', JSON.stringify(value));
  return undefined;
}
