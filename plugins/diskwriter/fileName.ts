import { createHash } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';
import { splitExtension, withExtension } from './extensions.js';

// Mirrors on disk rest on these names: a change here renames their files.

const MOST_NAME_BYTES = 100;
const MOST_FOLDER_BYTES = 140;
const MOST_REMEMBERED = 5000;
const TAGS = /~[\da-f]{8}/g;

/** What some disk or shell mistreats. A leading dot would let a site plant `.git` or `.htaccess`, or climb by `..`. */
const UNSAFE = /[<>:"/\\|?*\p{Cc}\p{Cf}\p{Noncharacter_Code_Point}\ufffd]|^[. ]|[. ]$|^$/gu;
const DEVICE = /^(?=(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$))/i;

function tagOf(source: string): string {
  return `~${createHash('sha256').update(source).digest('hex').slice(0, 8)}`;
}

/** Puts a hash of `source` before the extension. */
export function tagged(name: string, source: string): string {
  const [stem, extension] = splitExtension(name);
  return stem + tagOf(source) + extension;
}

export function withoutTags(name: string): string {
  return name.replace(TAGS, '');
}

function cut(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

/** A name that had to change gets a tag, so that it does not depend on which other URLs exist. */
function safeName(name: string, source: string, query: string = '', ending: string = ''): string {
  const safe = name.replace(UNSAFE, '_').replace(DEVICE, '_');
  if (safe === name && query === '' && Buffer.byteLength(name) <= MOST_NAME_BYTES) return name;
  const [stem, extension] = ending ? [safe.slice(0, -ending.length), ending] : splitExtension(safe);
  const hint = query.replace(/[^\w-]+/g, '_');
  const tail = tagOf(source) + extension;
  return cut(stem + hint, MOST_NAME_BYTES - tail.length) + tail;
}

/** By the URL of the folder. */
const folderNames = new Map<string, string>();

function folderOf(url: string): string {
  let name = folderNames.get(url);
  if (name === undefined) {
    if (folderNames.size >= MOST_REMEMBERED) folderNames.clear();
    const { host, pathname } = new URL(url);
    name = folderName(host, pathname.split('/').slice(1, -1));
    folderNames.set(url, name);
  }
  return name;
}

function folderName(host: string, segments: string[]): string {
  let folder = safeName(host.replace(/:(?=\d+$)/, '_'), host);
  for (const segment of segments) {
    const deeper = `${folder}/${safeName(percentDecode(segment), segment)}`;
    if (Buffer.byteLength(deeper) > MOST_FOLDER_BYTES) return `${folder}/${tagOf(segments.join('/'))}`;
    folder = deeper;
  }
  return folder;
}

/**
 * `HOST/PATH`, with slashes on every system. It depends on nothing but the arguments, so two URLs can share one.
 * `url` is spelled as the crawl spells it. `download` is the extension of the name that the server gave the file.
 */
export function naturalName(url: string, mime: string | null, download?: string): string {
  const pathEnd = url.includes('?') ? url.indexOf('?') : url.length;
  const folderEnd = url.lastIndexOf('/', pathEnd) + 1;
  const [last, query] = [url.slice(folderEnd, pathEnd), url.slice(pathEnd)];
  const plain = percentDecode(last) || 'index';
  const ending = download && !plain.toLowerCase().endsWith(download.toLowerCase()) ? download : '';
  const name = download ? plain + ending : withExtension(plain, mime);
  return `${folderOf(url.slice(0, folderEnd))}/${safeName(name, last + query, query, ending)}`;
}
