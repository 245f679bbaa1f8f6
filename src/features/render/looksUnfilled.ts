// Judges from its markup alone whether a page's scripts have content to add. It errs towards yes.

import type { Document } from '../../html/links/Document.js';
import { Range, Sign, Trait } from '../../html/signature/codes.js';
import { ONLY_COUNTS_VISITS, WIDGET_NAME } from '../../html/signature/shell.js';

/** Outside menus and links. */
const LEAST_LETTERS = 200;
const WRITES =
  /\bfetch\(|XMLHttpRequest|\.(ajax|getJSON|load|html|text|write(ln)?|(ap|pre)pend\w*|(insert|replace)[A-Z]\w+)\(|(innerHTML|innerText|textContent)\s*\+?=/;
const ID_LOOKUP = /(?<=['"`]#|ById\(['"`])[a-z_][\w-]{0,60}/gi;
const MOST_IDS = 50;
const MAIN = /<(main)[\s>]|<([a-z]{1,20})\s[^<>]{0,500}\brole=["']?main\b/i;
const EMPTY =
  /<(div|section|main|article|p|[uod]l|table|tbody|[a-z]{1,30}-[\w-]{1,60})(\s[^<>]{0,2000})?>\s*(?:<!--[^<>]{0,200}-->\s*){0,4}<\/\1>/gi;
/** Empty, these are mostly spacers, unless a script has a way to find them. */
const PLAIN_BOX = /^(div|section|p)$/i;
const HANDLE = /\s(id=|data-|[a-z]{1,2}[-:][a-z]+=)/i;
const WAITING = />\s{0,200}(loading[\w ]{0,40}(\.\.\.|\xe2\x80\xa6|&hellip;)|\{\{[^<>]{1,80}\}\})\s{0,200}</i;

/** The page's main element, or all of a page that has none. */
function mainPartOf(html: string): string {
  const start = MAIN.exec(html);
  if (!start) return html;
  const tags = new RegExp(`<(/?)${start[1] ?? start[2]}[\\s>]`, 'gi');
  tags.lastIndex = start.index;
  let depth = 0;
  for (let tag = tags.exec(html); tag; tag = tags.exec(html)) {
    depth += tag[1] ? -1 : 1;
    if (depth === 0) return html.slice(start.index, tags.lastIndex);
  }
  return html.slice(start.index);
}

function hasPlaceToFill(html: string): boolean {
  for (const [, tag, attributes = ''] of html.matchAll(EMPTY)) {
    if (!WIDGET_NAME.test(attributes) && (!PLAIN_BOX.test(tag) || HANDLE.test(attributes))) return true;
  }
  return WAITING.test(html);
}

/** Whether the code writes to the page, and to more than its widgets and what lies around the main part. */
function writesContent(code: string, html: string, main: string): boolean {
  if (!WRITES.test(code) || ONLY_COUNTS_VISITS.test(code)) return false;
  const ids = [...new Set(code.match(ID_LOOKUP))].slice(0, MOST_IDS).filter((id) => html.includes(`id="${id}"`));
  return ids.length === 0 || ids.some((id) => main.includes(`id="${id}"`) && !WIDGET_NAME.test(id));
}

export function looksUnfilled({ factsWithText: facts, pageText, utf8 }: Document): boolean {
  if (!facts.has(Sign.SCRIPT)) return false;
  const prose = pageText.where(Trait.TEXT, Trait.IN_MENU | Trait.IN_LINK | Trait.IN_NOSCRIPT);
  if (prose.reduce((sum, index) => sum + pageText.lettersOf(index), 0) < LEAST_LETTERS) return true;
  const html = utf8.toString('latin1');
  const main = mainPartOf(html);
  return hasPlaceToFill(main) || facts.values(Range.SCRIPT_CODE).some((code) => writesContent(code, html, main));
}
