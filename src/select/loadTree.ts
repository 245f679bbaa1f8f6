import { createRequire } from 'node:module';
import type { CheerioAPI } from 'cheerio';
import type { Document } from '../links/Document.js';
import { setResolver } from './absoluteUrl.js';

const require = createRequire(import.meta.url);

/** Parses a page. Cheerio is slow to load, so that waits for the first call. */
export function loadTree(document: Document, mime: string): CheerioAPI {
  const xml = /[/+]xml$/.test(mime) && mime !== 'application/xhtml+xml';
  // No script runs here, so the content of <noscript> is markup.
  const options = xml ? { xml } : { scriptingEnabled: false };
  const $ = (require('cheerio') as typeof import('cheerio')).load(document.text, options);
  setResolver($.root()[0], (href) => document.resolve(href));
  return $;
}
