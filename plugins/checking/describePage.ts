import { unescape as percentDecode } from 'node:querystring';
import { crc32 } from 'node:zlib';
import type { Page, PageTag } from '../../src/index.js';
import type { TargetRecord } from './pageRecords.js';

/** Error pages are small, so a larger page is not searched for their signs. */
const MOST_STAND_IN_BYTES = 256 * 1024;

const MARKUP = /(?:<(script|style)\b[\s\S]*?(?:<\/\1|$)[^<>]*>?|<[^<>]*>)+/gi;
/** As in `id="a"`, `node.id = 'a'` and `setAttribute('id', 'a')`, also inside a string. */
const GIVEN_ID = /(?<![\w-])id\\?["']?\s{0,9}[=,]\s{0,9}\\?["'`]([^\s"'`\\]{1,200})/g;
const MISSING_TITLE = /\b404\b|not found/i;

/** An error page may repeat the address that was asked for, and holds times, counters and tokens in its markup. */
function likenessOf(url: string, html: string): number[] {
  const words = html.replace(MARKUP, '');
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

/** Any but a block of data, such as JSON-LD. */
function isScript(tag: PageTag): boolean {
  return tag.name === 'script' && !/json/i.test(tag.attribute('type')?.text ?? '');
}

function scriptAnchorsOf(tags: PageTag[]): string | undefined {
  const code = tags.map((tag) => (tag.name === 'title' ? '' : tag.content.text)).join('\n');
  return [...new Set(Array.from(code.matchAll(GIVEN_ID), ([, id]) => id))].join('\n') || undefined;
}

/** Markup reads the same in any encoding but UTF-16, and this costs far less than decoding. */
function markupOf(page: Page): string {
  return /^utf-16/i.test(page.encoding) ? page.text : page.body.toString('latin1');
}

export function describePage(page: Page): TargetRecord {
  // The pass that finds the anchors lists the tags too.
  const anchors = page.anchors.join('\n');
  const tags = page.tags('script', 'template', 'title');
  const record: TargetRecord = { url: page.url, anchors, hasScripts: tags.some(isScript) };
  const isOwn = page.isBaseSite(page.url);
  if (record.hasScripts && !page.rendered && isOwn) record.scriptAnchors = scriptAnchorsOf(tags);
  if (page.body.length > MOST_STAND_IN_BYTES) return record;
  if (isOwn) record.likeness = likenessOf(page.url, markupOf(page));
  if (MISSING_TITLE.test(tags.find(({ name }) => name === 'title')?.content.text ?? '')) record.saysMissing = true;
  record.refresh = page.links.find(({ tag, kind, malformed }) => tag === 'meta' && kind === 'link' && !malformed)?.url;
  return record;
}
