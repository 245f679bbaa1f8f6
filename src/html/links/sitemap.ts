import { constants, gunzipSync } from 'node:zlib';
import { codeOf, PageLimitError } from '../../api/errors.js';
import type { SitemapEntry } from '../../api/page.js';
import { resolveTarget, resolveUrl, type Target } from '../../model/url/target.js';
import { decode, sniffEncoding } from './encoding.js';
import { textIn } from './excerpt.js';
import { Escaping, Token } from './html/codes.js';
import { Name } from './html/Name.js';
import { Tokenizer } from './html/Tokenizer.js';

export interface Sitemap {
  pages: Target[];
  /** The further sitemaps that an index names. */
  sitemaps: Target[];
  /** What it says of each page, with the addresses as written. */
  entries: SitemapEntry[];
}

/** By the root's name, the way to the addresses: in a sitemap, an index, RSS 2.0, RSS 1.0 and Atom. */
const PATHS = new Map([
  ['urlset', ['*', 'loc']],
  ['sitemapindex', ['*', 'loc']],
  ['rss', ['channel', 'item', 'link']],
  ['rdf', ['item', 'link']],
  ['feed', ['entry', 'link']],
]);

function unpacked(body: Buffer, maxBytes: number): Buffer | undefined {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body;
  try {
    return gunzipSync(body, { maxOutputLength: maxBytes, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw new PageLimitError(`larger than ${maxBytes} bytes when unpacked (site.parse.max)`);
  }
}

/**
 * The address in each element at `path` below the root: its text, or in Atom its `href`. The addresses of extensions,
 * such as images, have other names or lie deeper.
 */
function entriesIn(tag: Tokenizer, path: string[]): SitemapEntry[] {
  const found: SitemapEntry[] = [];
  let entry: SitemapEntry = { url: '', alternates: [] };
  let depth = 0;
  /** How many of the open elements lie on the path. */
  let matched = 0;
  /** The field that the open element fills, and its text so far. */
  let field: 'url' | 'lastmod' | undefined;
  let text = '';
  const add = (url: string): unknown =>
    found.push(entry.url === '' ? Object.assign(entry, { url }) : { ...entry, url });
  for (let from = tag.end, token = tag.next(); token !== Token.FINISHED; from = tag.end, token = tag.next()) {
    if (field) {
      text += textIn(tag.bytes, { start: from, end: tag.start, escaping: Escaping.ATTRIBUTE });
      if (token === Token.CDATA) text += textIn(tag.bytes, tag.cdata);
    }
    if (token === Token.START_TAG) {
      const isOnPath = matched === depth && depth < path.length && (path[depth] === '*' || path[depth] === tag.name);
      const isField = matched === depth && depth === path.length - 1;
      if (depth === path.length - 2) entry = { url: '', alternates: [] };
      const href = isField && (tag.value(Name.REL) ?? 'alternate') === 'alternate' && tag.value(Name.HREF);
      const language = href && tag.value(Name.HREFLANG);
      if (href && isOnPath) add(href);
      else if (href && language) entry.alternates.push([language.trim(), href.trim()]);
      if (tag.selfClosing) continue;
      field = !isField ? undefined : isOnPath ? 'url' : tag.name.endsWith('lastmod') ? 'lastmod' : undefined;
      text = '';
      depth++;
      if (isOnPath) matched++;
    } else if (token === Token.END_TAG) {
      if (field === 'url' && text.trim()) add(text.trim());
      else if (field === 'lastmod') entry.lastmod = text.trim();
      field = undefined;
      matched = Math.min(matched, --depth);
    }
  }
  return found;
}

function readXml(xml: string, url: string): Sitemap | undefined {
  const tag = new Tokenizer(Buffer.from(xml));
  let token = tag.next();
  while (token === Token.COMMENT || token === Token.DECLARATION) token = tag.next();
  const [, prefix, root] = (token === Token.START_TAG && /^([^:]+:|)(.*)$/.exec(tag.name)) || [];
  const path = PATHS.get(root)?.map((name) => (name === '*' || root === 'rdf' ? name : prefix + name));
  if (!path) return undefined;
  const [, , base = ''] = /\sxml:base\s*=\s*(["'])(.*?)\1/.exec(tag.bytes.toString('utf8', tag.start, tag.end)) ?? [];
  const entries = entriesIn(tag, path);
  const targets = targetsOf(
    entries.map((entry) => entry.url),
    resolveUrl(base, url) ?? url,
  );
  return root === 'sitemapindex'
    ? { pages: [], sitemaps: targets, entries: [] }
    : { pages: targets, sitemaps: [], entries };
}

function readLines(text: string, url: string): Sitemap | undefined {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const urls = lines.filter((line) => /^https?:\/\//i.test(line));
  return urls[0] === lines[0] ? { pages: targetsOf(urls, url), sitemaps: [], entries: [] } : undefined;
}

function targetsOf(hrefs: string[], url: string): Target[] {
  return hrefs.flatMap((href) => resolveTarget(href, url) ?? []).filter(({ origin }) => origin !== '');
}

/** Reads a sitemap, an index of them, a feed or a URL to the line, gzipped or not. Undefined for anything else. */
export function readSitemap(body: Buffer, url: string, maxBytes: number): Sitemap | undefined {
  const bytes = unpacked(body, maxBytes);
  if (!bytes) return undefined;
  const text = decode(bytes, sniffEncoding(bytes, 'application/xml', undefined)).trimStart();
  return text.startsWith('<') ? readXml(text, url) : readLines(text, url);
}
