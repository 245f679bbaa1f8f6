import { createHash } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';

const MOST_NAME_BYTES = 80;
const MOST_FOLDER_BYTES = 140;
const ENCODER = new TextEncoder();
const ROOM = new Uint8Array(MOST_NAME_BYTES);
const PAGE_EXTENSION = /(?<=.)\.(?:[sx]?html?|php|aspx?|jsp|cfm|md)$/i;
/** A leading dot hides a file or climbs; Windows drops a final one, and keeps some names for devices. */
const RESERVED = /^[.-]|\.$|^$|^(?=(?:con|prn|aux|nul|com\p{N}|lpt\p{N})(?:\.|$))/giu;

/** Letters, digits and a few signs, which need no quoting in a shell or a link. */
function slug(text: string): string {
  const plain = percentDecode(text).replace(/[^\p{L}\p{N}\p{M}_.-]+/gu, '_');
  const { read } = ENCODER.encodeInto(plain, ROOM);
  return plain.slice(0, read).replace(RESERVED, '_');
}

/** Without `.md`. The route after a `#` counts as a path, and a query becomes part of the name. */
export function stemOf(url: string): string {
  const { host, pathname, search, hash } = new URL(url);
  const segments = (pathname + hash.replace(/^#!?\/?/, pathname.endsWith('/') ? '' : '/')).split('/').slice(1);
  const name = (segments.pop() || 'index').replace(PAGE_EXTENSION, '') + search;
  let folder = slug(host);
  for (const segment of segments) {
    // No folder may take the name of a file.
    const deeper = `${folder}/${slug(segment).replace(/\.(?=md$)/i, '_')}`;
    if (Buffer.byteLength(deeper) > MOST_FOLDER_BYTES) break;
    folder = deeper;
  }
  return `${folder}/${slug(name)}`;
}

/** Equal for names that some disk takes for one. */
export const keyOf = (name: string): string => name.toLowerCase().toUpperCase().normalize('NFD');

/**
 * Gives each URL a file, `HOST/PATH.md`, whatever their order. Where several want one name, also on a disk that ignores
 * case, the shortest URL gets it and the others add a hash.
 */
export function fileNames(urls: Iterable<string>): Map<string, string> {
  const taken = new Set<string>();
  const names = new Map<string, string>();
  for (const url of [...urls].sort((a, b) => a.length - b.length || (a < b ? -1 : 1))) {
    const stem = stemOf(url);
    const key = keyOf(stem);
    const tag = taken.has(key) ? `~${createHash('sha256').update(url).digest('hex').slice(0, 12)}` : '';
    taken.add(key);
    names.set(url, `${stem}${tag}.md`);
  }
  return names;
}
