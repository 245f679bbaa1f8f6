import type { Document } from 'domhandler';
import { parseHtml } from '../tree/parseHtml.js';
import { setResolver } from './absoluteUrl.js';
import { restoreEmails } from './restoreEmails.js';

/** The tree of a page or a piece of HTML, as `page.root` is. `baseUrl` is what its relative links start from. */
export function parsePage(html: string, baseUrl: string): Document {
  const root = parseHtml(restoreEmails(Buffer.from(html)));
  setResolver(root, (href) => URL.parse(href, baseUrl)?.href);
  return root;
}
