import { unescape as percentDecode } from 'node:querystring';
import { crc32 } from 'node:zlib';
import type { Page } from '../../src/index.js';
import type { TargetRecord } from './pageRecords.js';

/** Error pages are small, so a larger page is not searched for their signs. */
const MOST_STAND_IN_BYTES = 256 * 1024;

/** Any but a block of data, such as JSON-LD. */
const SCRIPT = /<script\b(?![^<>]*\btype\s*=\s*["']?[\w/+]*json)/i;
const SCRIPT_OR_TEMPLATE = /<(script|template)\b[\s\S]*?(?:<\/\1|$)/gi;
/** As in `id="a"`, `node.id = 'a'` and `setAttribute('id', 'a')`, also inside a string. */
const GIVEN_ID = /(?<![\w-])id\\?["']?\s{0,9}[=,]\s{0,9}\\?["'`]([^\s"'`\\]{1,200})/g;
const MISSING_TITLE = /\b404\b|not found/i;

/** An error page may repeat the address that was asked for, and holds times, counters and tokens in its markup. */
function likenessOf(url: string, html: string): number[] {
  const words = html.replace(/<(script|style)\b[\s\S]*?(?:<\/\1|$)[^<>]*>?|<[^<>]*>/gi, '');
  // Pages without words, such as frames and pictures, are told apart by their markup.
  if (!/[^\s\d]/.test(words)) return [crc32(html)];
  const { href, pathname, search } = new URL(url);
  const forms = [href, pathname + search, pathname, pathname.slice(1), pathname.slice(pathname.lastIndexOf('/') + 1)];
  const echo = [...new Set(href.includes('%') ? forms.flatMap((text) => [text, percentDecode(text)]) : forms)].find(
    (text) => text.length > 1 && words.includes(text),
  );
  // What looks like an echo may be chance, as with /missing and "This page is missing".
  return [words, ...(echo ? [words.replaceAll(echo, '')] : [])].map((text) => crc32(text.replace(/\d+/g, '')));
}

function scriptAnchorsOf(html: string): string | undefined {
  const ids = new Set<string>();
  for (const [code] of html.matchAll(SCRIPT_OR_TEMPLATE)) for (const [, id] of code.matchAll(GIVEN_ID)) ids.add(id);
  return ids.size > 0 ? [...ids].join('\n') : undefined;
}

/** Markup reads the same in any encoding but UTF-16, and this costs far less than decoding. */
export function markupOf(page: Page): string {
  return /^utf-16/i.test(page.encoding) ? page.text : page.body.toString('latin1');
}

export function describePage(page: Page, html: string = markupOf(page)): TargetRecord {
  const record: TargetRecord = { url: page.url, anchors: page.anchors.join('\n'), hasScripts: SCRIPT.test(html) };
  const isOwn = page.isBaseSite(page.url);
  if (record.hasScripts && !page.rendered && isOwn) record.scriptAnchors = scriptAnchorsOf(html);
  if (page.body.length > MOST_STAND_IN_BYTES) return record;
  const title = /<title[^<>]*>([^<]*)/i.exec(html)?.[1] ?? '';
  if (isOwn) record.likeness = likenessOf(page.url, html);
  if (MISSING_TITLE.test(title)) record.saysMissing = true;
  record.refresh = page.links.find(({ tag, kind, malformed }) => tag === 'meta' && kind === 'link' && !malformed)?.url;
  return record;
}
