import { lookup } from 'mrmime';
import type { Body, Crawl } from '../../src/index.js';
import { headerOf, withBodies } from './bodies.js';
import { extensionOf, PAGE_TYPES, splitExtension, withExtension } from './extensions.js';
import type { Saved } from './survey.js';

const PARAMETER = /(?:^|;)\s*(filename\*?)\s*=\s*(?:"((?:[^"\\]|\\.)*)"?|([^;]*))/gi;

/** With its dot. RFC 6266 puts `filename*` first. An extension is ASCII, so it reads the same in any charset. */
function extensionIn(disposition: string): string | undefined {
  const names = new Map<string, string>();
  for (const [, key, quoted, bare] of disposition.matchAll(PARAMETER)) names.set(key.toLowerCase(), quoted ?? bare);
  return ['filename*', 'filename']
    .map((key) =>
      (names.get(key) ?? '')
        .replace(/%2e/gi, '.')
        .replace(/['\s]$/, '')
        .trim(),
    )
    .map(extensionOf)
    .find((extension) => extension !== undefined);
}

/** What a page may load has to open as its type, whatever name it comes with. An attached page is no page. */
function suits(extension: string, mime: string | null, disposition: string): boolean {
  const name = `file${extension}`;
  return withExtension(name, mime) === name || (PAGE_TYPES.includes(mime ?? '') && /^\s*attachment/i.test(disposition));
}

function spellsType({ url, mime }: Saved): boolean {
  return !url.includes('?') && lookup(splitExtension(url)[1]) === mime;
}

/** The extension of the name that Content-Disposition gives, unless the URL spells its type. */
export function downloadExtension(resource: Saved, body: Body): string | undefined {
  const disposition = headerOf(body, 'content-disposition');
  const extension = disposition && !spellsType(resource) && extensionIn(disposition);
  return extension && suits(extension, resource.mime, disposition) ? extension : undefined;
}

/** By URL. */
export async function downloadExtensions(crawl: Crawl, saved: Saved[]): Promise<Map<string, string>> {
  const extensions = new Map<string, string>();
  for (const [resource, lookedUp] of withBodies(
    crawl,
    saved.filter((resource) => !spellsType(resource)),
  )) {
    // A damaged body is reported when its file is written.
    const body = await lookedUp.catch(() => undefined);
    const extension = body && downloadExtension(resource, body);
    if (extension) extensions.set(resource.url, extension);
  }
  return extensions;
}
