import { createRequire } from 'node:module';
import type { CheerioAPI } from 'cheerio';
import type { adapter } from 'parse5-htmlparser2-tree-adapter';
import { PageLimitError } from '../errors.js';
import type { Document } from '../links/Document.js';
import { setResolver } from './absoluteUrl.js';

const require = createRequire(import.meta.url);

/** The parser looks through all open elements at most tags, so its time grows with the square of the nesting. */
const MOST_OPEN_ELEMENTS = 5000;

function boundedAdapter(): typeof adapter {
  let open = 0;
  return {
    ...(require('parse5-htmlparser2-tree-adapter').adapter as typeof adapter),
    onItemPush(): void {
      if (++open > MOST_OPEN_ELEMENTS) throw new PageLimitError(`elements nested more than ${MOST_OPEN_ELEMENTS} deep`);
    },
    onItemPop(): void {
      open--;
    },
  };
}

/** Parses a page. Cheerio is slow to load, so that waits for the first call. */
export function loadTree(document: Document, mime: string): CheerioAPI {
  const xml = /[/+]xml$/.test(mime) && mime !== 'application/xhtml+xml';
  const treeAdapter = boundedAdapter();
  // No script runs here, so the content of <noscript> is markup.
  const options = xml ? { xml } : { scriptingEnabled: false, treeAdapter };
  const $ = (require('cheerio') as typeof import('cheerio')).load(document.text, options);
  // `$` keeps the adapter for the fragments that a plugin builds, which are no part of the page's nesting.
  treeAdapter.onItemPush = undefined;
  setResolver($.root()[0], (href) => document.resolve(href));
  return $;
}
