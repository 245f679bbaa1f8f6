import { createRequire } from 'node:module';
import type { CheerioAPI } from 'cheerio';

const require = createRequire(import.meta.url);

/** Parses a page. Cheerio is slow to load, so that waits for the first call. */
export function loadTree(text: string, mime: string): CheerioAPI {
  const xml = /[/+]xml$/.test(mime) && mime !== 'application/xhtml+xml';
  // No script runs here, so the content of <noscript> is markup.
  return (require('cheerio') as typeof import('cheerio')).load(text, xml ? { xml } : { scriptingEnabled: false });
}
