import { decodeXML } from 'entities';
import type { Info } from '../Content.js';
import type { Package } from './Package.js';

const MOST_SEARCHED_BYTES = 64 * 1024;

/** Office and EPUB files both describe themselves in Dublin Core. */
export async function infoOf(parts: Package): Promise<Info> {
  const name = parts.names.find((each) => each === 'docProps/core.xml' || each.endsWith('.opf'));
  const xml = (await parts.read(name ?? ''))?.toString('utf8', 0, MOST_SEARCHED_BYTES) ?? '';
  const all = (element: string): string[] =>
    Array.from(xml.matchAll(new RegExp(`<(?:\\w+:)?${element}(?:\\s[^<>]*)?(?<!/)>([^<]+)<`, 'g')), ([, text]) =>
      decodeXML(text).trim(),
    );
  return {
    title: all('title')[0],
    author: all('creator').join(', '),
    date: all('date')[0] ?? all('created')[0] ?? all('modified')[0],
    language: all('language')[0],
  };
}
