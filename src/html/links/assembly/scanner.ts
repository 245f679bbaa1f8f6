// Marks the links of one document and makes its signature, in one pass and without a tree.
import { noteElement, startFacts } from '../../signature/assembly/facts';
import { readEndTag, readForeign, readRawText, readStartTag, readText, startText } from '../../signature/assembly/text';

import { Escaping, Mark, Namespace, Syntax, Token } from '../html/codes';
import { Name } from '../html/Name';
import { AMPERSAND, spells, spellsInAnyCase } from './bytes';
import { ForeignContent } from './ForeignContent';
import { BREAKS_TEXT, groups, RAW_TEXT } from './groups';
import { addMark, addPolicy, clearMarks, markCount } from './marks';
import { doubt, isTelling, skipPlainMarkup } from './plainMarkup';
import { sourceEnd, sourceStart } from './source';
import { listTag, startTags } from './tags';
import {
  Attribute,
  attributeAt,
  attributeCount,
  findAttribute,
  nextToken,
  selfClosing,
  skipRawText,
  skipTo,
  startTokenizer,
  tagName,
  tokenEnd,
  tokenStart,
} from './tokenizer';
import { lazyName, markCss, markUrlAttributes, mayBeLazy } from './urlAttributes';

let xml = false;
/** Also marks anchors and the text of links. */
let detailed = false;
/** Also marks the URLs in inert templates, and each `srcdoc`. */
let embedded = false;
/** Also hands each token to the signature. */
let readsText = false;
/** Also lists each start tag. */
let listsTags = false;
/** Where the open SVG or MathML began. */
let foreignStart: usize = 0;
let foreign = changetype<ForeignContent>(0);
/** How many templates are open, from the first inert one on. */
let templates = 0;
/** Inside SVG and XML, the `style` or `script` element whose text comes next. */
let code = Name.OTHER;
let inLink = false;
let baseMark = -1;

function markValue(type: Mark, attribute: Attribute | null): void {
  if (attribute && attribute.start < attribute.end) addMark(type, attribute.start, attribute.end, Escaping.ATTRIBUTE);
}

function mayForbid(content: Attribute): bool {
  for (let at = content.start; at < content.end; at++) {
    const byte = load<u8>(at);
    if (byte === AMPERSAND) return true;
    if ((byte | 0x20) === 0x6e && (spellsInAnyCase(at, 'none') || spellsInAnyCase(at, 'nofollow'))) return true;
  }
  return false;
}

function markMeta(): void {
  const content = findAttribute(Name.CONTENT);
  if (!content) return;
  const name = findAttribute(Name.NAME);
  if (name && name.end - name.start === 8 && spellsInAnyCase(name.start, 'referrer')) {
    addPolicy(Mark.PAGE_POLICY, content.start, content.end);
  }
  if (!mayForbid(content)) return;
  addMark(Mark.META_NAME, name ? name.start : tokenStart, name ? name.end : tokenStart, Escaping.ATTRIBUTE);
  markValue(Mark.META_CONTENT, content);
}

function markBase(): void {
  const href = findAttribute(Name.HREF);
  if (!href || baseMark >= 0 || templates > 0) return;
  baseMark = markCount();
  addMark(Mark.BASE, href.start, href.end, Escaping.ATTRIBUTE);
}

function describe(name: Name, space: Namespace): void {
  markValue(Mark.ANCHOR, findAttribute(Name.ID));
  if (name === Name.A) {
    if (space === Namespace.HTML) markValue(Mark.ANCHOR, findAttribute(Name.NAME));
  } else if (name === Name.IMG || name === Name.AREA || name === Name.INPUT) {
    const alt = findAttribute(Name.ALT);
    if (!alt) return;
    addMark(Mark.ALT, alt.start, alt.end, Escaping.ATTRIBUTE).extra = i32(tokenEnd - sourceStart);
    if (inLink) markValue(Mark.LINK_ALT, alt);
  } else if (inLink && groups.has(BREAKS_TEXT, name)) addMark(Mark.LINK_BREAK, tokenStart, tokenStart, Escaping.NONE);
}

function markElement(name: Name, space: Namespace): void {
  if (detailed) describe(name, space);
  const hasLink = markUrlAttributes(name, space);
  if (name === Name.A) inLink = detailed && hasLink && !(xml && selfClosing);
  else if (space !== Namespace.HTML) return;
  else if (name === Name.BASE) markBase();
  else if (name === Name.META) markMeta();
  else if (name === Name.IFRAME && embedded) markValue(Mark.SRCDOC, findAttribute(Name.SRCDOC));
}

/** Whether the current token is part of the page as HTML shows it. */
function isShown(): bool {
  return readsText && templates === 0 && !foreign.active;
}

function startTag(name: Name): void {
  if (!foreign.active) foreignStart = tokenStart;
  const space = foreign.open(name);
  if (space === Namespace.HTML && templates === 0) noteElement(name);
  if (isShown()) readStartTag(name);
  const isHtmlSyntax = space === Namespace.HTML && !xml;
  const hasContent = isHtmlSyntax || !selfClosing;
  if (listsTags) listTag(name, templates > 0, !hasContent);
  const live = templates === 0 || embedded;
  if (live) markElement(name, space);
  code = Name.OTHER;
  if (name === Name.TEMPLATE && space === Namespace.HTML && hasContent) {
    if (templates > 0 || !findAttribute(Name.SHADOWROOTMODE)) templates++;
  } else if (isHtmlSyntax && groups.has(RAW_TEXT, name)) {
    const start = tokenEnd;
    skipRawText(name);
    if (live && name === Name.STYLE) markCss(start, tokenEnd, Escaping.NONE, Name.OTHER);

    if (isShown()) readRawText(name, start, tokenEnd);
  } else if (hasContent && space !== Namespace.MATH && (name === Name.STYLE || name === Name.SCRIPT)) code = name;
}

function endTag(name: Name): void {
  code = Name.OTHER;
  const wasForeign = foreign.active;
  foreign.close(name);
  if (wasForeign && isShown()) readForeign(foreignStart, tokenEnd);
  if (isShown()) readEndTag(name);
  if (templates > 0) templates -= i32(name === Name.TEMPLATE);
  else if (name === Name.A) inLink = false;
}

function text(start: usize, end: usize, escaping: Escaping): void {
  if ((templates > 0 && !embedded) || start >= end) return;
  if (code === Name.OTHER && isShown()) readText(start, end);
  if (code === Name.STYLE) markCss(start, end, escaping, Name.OTHER);
  else if (inLink && code === Name.OTHER) addMark(Mark.LINK_TEXT, start, end, escaping);
}

/** Returns whether the document goes on. */
function readToken(): bool {
  const textStart = tokenEnd;
  const token = nextToken(xml || foreign.hasCdata);
  text(textStart, tokenStart, Escaping.TEXT);
  if (token === Token.START_TAG) startTag(tagName());
  else if (token === Token.END_TAG) endTag(tagName());
  else if (token === Token.CDATA) text(tokenStart + '<![CDATA['.length, tokenEnd - ']]>'.length, Escaping.NONE);
  else if (token === Token.DECLARATION && xml) addMark(Mark.INSTRUCTION, tokenStart, tokenEnd, Escaping.ATTRIBUTE);
  return token !== Token.FINISHED;
}

/** A quick test for `style`, for lazy loading and for an `id` that is wanted. It errs only towards yes. */
function mayHaveTellingAttribute(): bool {
  for (let index = 0; index < attributeCount(); index++) {
    const initials = load<u16>(attributeAt(index).nameStart) | 0x2020;
    if (initials === 0x7473 || (detailed && initials === 0x6469)) return true;
    if (
      initials === 0x6164 &&
      inline.always(mayBeLazy(attributeAt(index))) &&
      lazyName(attributeAt(index)) !== Name.OTHER
    )
      return true;
  }
  return false;
}

/** Reads up to the next start tag that may count. In plain HTML outside a link, nothing else does. */
function skim(): bool {
  let tokensUntil: usize = listsTags ? sourceEnd : 0;
  while (true) {
    if (tokenEnd > tokensUntil) {
      skipTo(skipPlainMarkup(tokenEnd));
      tokensUntil = doubt;
    }
    const textStart = tokenEnd;
    const token = inline.always(nextToken(false));
    if (readsText) {
      if (textStart < tokenStart) readText(textStart, tokenStart);
      if (token === Token.END_TAG) readEndTag(inline.always(tagName()));
    }
    if (token === Token.FINISHED) return false;
    if (token !== Token.START_TAG) continue;
    const name = inline.always(tagName());
    if (inline.always(isTelling(name)) || inline.always(mayHaveTellingAttribute())) {
      startTag(name);
      return true;
    }
    if (listsTags) inline.always(listTag(name, false, false));
    if (readsText) readStartTag(name);
  }
}

/** Returns the mark of the first `<base href>`, or -1. */
export function markDocument(syntax: Syntax, withDetails: bool, withEmbedded: bool, withText: bool): i32 {
  xml = syntax === Syntax.XML;
  detailed = withDetails;
  embedded = withEmbedded;
  readsText = withText;
  listsTags = withDetails || withEmbedded || withText;
  foreign = new ForeignContent(xml);
  templates = 0;
  code = Name.OTHER;
  inLink = false;
  baseMark = -1;
  startTokenizer();
  clearMarks();
  startTags();
  startFacts();
  if (withText) startText();
  if (syntax === Syntax.CSS) {
    addMark(Mark.CSS, sourceStart + (spells(sourceStart, '\xef\xbb\xbf') ? 3 : 0), sourceEnd, Escaping.NONE);
  } else while (xml || inLink || templates > 0 || foreign.active ? readToken() : skim());
  return baseMark;
}
