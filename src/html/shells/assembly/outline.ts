// Counts what a page shows before its scripts run, and lists its scripts and empty containers, in one pass.
import { DASH, holdsAny, isSpace } from '../../links/assembly/bytes';
import { NameGroups } from '../../links/assembly/names';
import { sourceStart } from '../../links/assembly/source';
import * as tag from '../../links/assembly/tokenizer';
import { isRefresh } from '../../links/assembly/urlAttributes';
import { Vector } from '../../links/assembly/Vector';
import { Token } from '../../links/html/codes';
import { Name as N } from '../../links/html/Name';
import { isPlaceholderImage, isPlaceholderText } from '../../signature/assembly/placeholders';
import { Entry, Total } from '../codes';

const UNSEEN: u32 = 1 << 0;
const AROUND_PROSE: u32 = 1 << 1;
const CONTAINER: u32 = 1 << 2;
const OTHER_CONTENT: u32 = 1 << 3;

const roles = NameGroups.at(memory.data(256 * 4, 4));
roles.add(UNSEEN, [N.SCRIPT, N.STYLE, N.NOSCRIPT, N.TEMPLATE, N.TITLE, N.SVG, N.TEXTAREA, N.SELECT]);
roles.add(AROUND_PROSE, [N.A, N.NAV, N.HEADER, N.FOOTER, N.ASIDE, N.BUTTON, N.LABEL]);
roles.add(CONTAINER, [N.DIV, N.MAIN, N.SECTION, N.ARTICLE, N.UL, N.OL, N.TABLE, N.TBODY]);
roles.add(OTHER_CONTENT, [N.IMG, N.VIDEO, N.AUDIO, N.FRAME, N.IFRAME, N.OBJECT, N.EMBED, N.INPUT, N.CANVAS]);

let totals = changetype<Vector>(0);
let entries = changetype<Vector>(0);
/** The tag's number and start for each container that has been opened since the last content. */
let empty = changetype<Vector>(0);
let aroundProse = 0;
let enoughProse = 0;

function add(total: Total, amount: i32): void {
  totals.put(total, totals.at(total) + amount);
}

function isCounting(): bool {
  return totals.at(Total.PROSE) <= enoughProse;
}

function addRange(start: usize, end: usize): void {
  entries.push(i32(start - sourceStart));
  entries.push(i32(end - sourceStart));
}

function addValue(name: N): void {
  const attribute = tag.findAttribute(name);
  addRange(attribute ? attribute.start : sourceStart, attribute ? attribute.end : sourceStart);
}

function text(from: usize, to: usize): void {
  let start = from;
  let end = to;
  while (start < end && isSpace(load<u8>(start))) start++;
  while (start < end && isSpace(load<u8>(end - 1))) end--;
  if (start === end || isPlaceholderText(start, end)) return;
  empty.size = 0;
  if (!isCounting()) return;
  let characters = 0;
  for (let at = start; at < end; at++) characters += i32((load<u8>(at) & 0xc0) !== 0x80);
  add(Total.TEXT, characters);
  if (aroundProse === 0) add(Total.PROSE, characters);
}

function skipUnseen(name: N): void {
  if (name === N.SVG && tag.selfClosing) return;
  const start = tag.tokenEnd;
  tag.skipRawText(name);
  if (name !== N.SCRIPT) return;
  entries.push(Entry.SCRIPT);
  addValue(N.TYPE);
  addValue(N.SRC);
  addRange(start, tag.tokenEnd);
}

function isCustomElement(name: N): bool {
  return name === N.OTHER && holdsAny(tag.nameStart, tag.nameEnd, DASH, DASH, DASH);
}

function startTag(name: N): void {
  const role = roles.of(name);
  if (role === AROUND_PROSE) {
    aroundProse++;
    if (name === N.A && isCounting() && tag.findAttribute(N.HREF)) add(Total.LINKS, 1);
  } else if (role === CONTAINER || isCustomElement(name)) {
    empty.push(tag.tagNumber(name));
    empty.push(i32(tag.tokenStart));
  } else if (role === UNSEEN) skipUnseen(name);
  else if (role === OTHER_CONTENT || (name === N.META && isRefresh())) {
    totals.put(Total.HAS_OTHER_CONTENT, 1);
    if (empty.size > 0 && !isPlaceholderImage()) empty.size = 0;
  }
}

/** Few containers stay empty, so only their start tags are read again for their attributes. */
function addHole(name: N, start: usize): void {
  const next = tag.tokenEnd;
  tag.skipTo(start);
  tag.nextToken(false);
  if (isCounting() || name === N.OTHER || name === N.MAIN || name === N.TBODY || tag.findAttribute(N.ID)) {
    entries.push(Entry.HOLE);
    addRange(tag.nameStart, tag.nameEnd);
    addValue(N.ID);
    addValue(N.CLASS);
  }
  tag.skipTo(next);
}

function endTag(name: N): void {
  if (roles.of(name) === AROUND_PROSE) aroundProse = max(0, aroundProse - 1);
  if (empty.size === 0 || empty.at(empty.length - 2) !== tag.tagNumber(name)) return;
  const start = empty.at(empty.length - 1);
  empty.size -= 8;
  if (aroundProse === 0) addHole(name, start);
}

/** Returns the address of the totals. */
export function readOutline(prose: i32): usize {
  totals = new Vector();
  entries = new Vector();
  empty = new Vector();
  aroundProse = 0;
  enoughProse = prose;
  for (let total = 0; total < Total.COUNT; total++) totals.push(0);
  tag.startTokenizer();
  for (let token = Token.COMMENT; token !== Token.FINISHED; ) {
    const textStart = tag.tokenEnd;
    token = inline.always(tag.nextToken(false));
    if (textStart < tag.tokenStart && (empty.size > 0 || isCounting())) text(textStart, tag.tokenStart);
    if (token === Token.START_TAG) startTag(inline.always(tag.tagName()));
    else if (token === Token.END_TAG && (aroundProse > 0 || empty.size > 0)) endTag(inline.always(tag.tagName()));
  }
  totals.put(Total.ENTRIES, i32(entries.start));
  totals.put(Total.ENTRIES_END, i32(entries.end));
  return totals.start;
}
