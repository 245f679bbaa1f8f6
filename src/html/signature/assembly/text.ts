// Takes each token of the scanner's pass, for a page whose text is wanted.
import { isDigit, spellsInAnyCase } from '../../links/assembly/bytes';
import { NameGroups } from '../../links/assembly/names';
import * as tag from '../../links/assembly/tokenizer';
import { Vector } from '../../links/assembly/Vector';
import { Name as N } from '../../links/html/Name';
import { Range, Sign, Trait } from '../codes';
import * as block from './blocks';
import { closeContainer, isContainer, openContainer, startContainers } from './containers';
import * as fact from './facts';
import { hashOfName } from './hashing';
import * as piece from './pieces';
import { isPlaceholderImage } from './placeholders';

const INLINE: u32 = 1 << 0;
const LANDMARK: u32 = 1 << 1;
const HEADING: u32 = 1 << 2;
const CONTROL: u32 = 1 << 3;
const EMBEDS: u32 = 1 << 4;
/** They end a block, but not its line. */
const IN_LINE: u32 = 1 << 5;

const SKELETON: u32 = 1 << 6;

const roles = NameGroups.at(memory.data(256 * 4, 4));
roles.add(INLINE, [N.OTHER, N.A, N.B, N.BIG, N.CODE, N.EM, N.FONT, N.I, N.S, N.SMALL, N.SPAN, N.STRONG, N.SUB, N.SUP]);
roles.add(INLINE, [N.TT, N.U, N.VAR, N.WBR]);
roles.add(LANDMARK, [N.NAV, N.ASIDE, N.FOOTER]);
roles.add(HEADING, [N.H1, N.H2, N.H3, N.H4, N.H5, N.H6]);
roles.add(CONTROL, [N.LABEL, N.BUTTON, N.LEGEND]);
roles.add(EMBEDS, [N.VIDEO, N.AUDIO, N.FRAME, N.IFRAME, N.OBJECT, N.EMBED, N.CANVAS]);
roles.add(IN_LINE, [N.TD, N.TH, N.DD, N.IMG, N.INPUT, N.LABEL]);

roles.add(SKELETON, [N.HTML, N.HEAD, N.BODY, N.TITLE, N.META]);

/** The open `noscript` or `select`, whose text is no block, and whose elements do not count. */
let unseen = N.OTHER;
let isSelected = false;
/** Whether text or an end tag has come since the last start tag. */
let isAfterContent = false;

export function startText(): void {
  block.startBlocks();
  piece.startPieces();
  startContainers();
  unseen = N.OTHER;
  isSelected = isAfterContent = false;
}

export function readText(start: usize, end: usize): void {
  const before = piece.pieces.size;
  if (unseen === N.OTHER) piece.addText(start, end, Trait.TEXT, true);
  else if (unseen === N.NOSCRIPT) piece.addText(start, end, Trait.TEXT | Trait.IN_NOSCRIPT, false);
  else if (isSelected) piece.addText(start, end, Trait.FIELD | Trait.IS_PLACEHOLDER, false);
  isAfterContent = isAfterContent || piece.pieces.size > before;
}

function addUrl(name: N, traits: i32): tag.Attribute | null {
  const url = tag.findAttribute(name);
  if (url) piece.addSource(url.start, url.end, traits);
  return url;
}

/** An image of a pixel or two counts visits. */
function isBeacon(): bool {
  const width = tag.findAttribute(N.WIDTH);
  return (
    width !== null &&
    load<u8>(width.start) <= 0x32 &&
    isDigit(load<u8>(width.start)) &&
    !isDigit(load<u8>(width.start, 1))
  );
}

function readImage(): void {
  const source = tag.findAttribute(N.SRC);
  if (source) block.addImageBlock(source.start, source.end);
  if (isBeacon()) return;
  const isPlaceholder = piece.mayBeShell() && isPlaceholderImage();
  const traits = Trait.IMAGE | (isPlaceholder ? Trait.IS_PLACEHOLDER : 0);
  if (!addUrl(N.DATA_SRC, traits) && !addUrl(N.SRCSET, traits)) addUrl(N.SRC, traits);
  if (!isPlaceholder) piece.countShown();
}

function readInput(): void {
  const type = tag.findAttribute(N.TYPE);
  if (fact.hasWord(type, 'hidden')) return;
  const isChoice = fact.hasWord(type, 'checkbox') || fact.hasWord(type, 'radio');
  const isButton = fact.hasWord(type, 'submit') || fact.hasWord(type, 'button');
  const isShown = !isButton && !(isChoice && !tag.findAttribute(N.CHECKED));
  const value = tag.findAttribute(N.VALUE);
  if (isShown && value && value.start < value.end) piece.addText(value.start, value.end, Trait.FIELD, false);
  else piece.addSource(tag.tokenStart, tag.tokenStart, Trait.FIELD | Trait.IN_CONTROL);
  piece.countShown();
}

function readElement(name: N): void {
  if (name === N.A) {
    piece.setTraits(Trait.IN_LINK, addUrl(N.HREF, Trait.LINK) !== null);
  } else if (name === N.IMG) readImage();
  else if (name === N.INPUT) readInput();
  else if (name === N.NOSCRIPT || name === N.SELECT) unseen = name;
  else if (roles.has(EMBEDS, name) || name === N.SOURCE) {
    fact.addSign(Sign.EMBEDS);
    piece.countShown();
    addUrl(name === N.OBJECT ? N.DATA : N.SRC, Trait.IMAGE);
  } else if (name === N.LINK && fact.hasRoom()) {
    fact.addValue(Range.LINK_HREF, tag.findAttribute(N.HREF));
    fact.addValue(Range.LINK_REL, tag.findAttribute(N.REL));
    fact.addValue(Range.LINK_TYPE, tag.findAttribute(N.TYPE));
  }
}

function readBoundary(name: N, isStart: bool): void {
  const role = roles.of(name);
  if (role & INLINE) return;
  block.endBlock();
  if (!(role & IN_LINE)) piece.setTraits(Trait.STARTS_LINE, true);
  if (role & LANDMARK) block.countLandmark(isStart);
  if (role & HEADING) piece.setTraits(Trait.IN_HEADING, isStart);
  if (role & CONTROL) piece.setTraits(Trait.IN_CONTROL, isStart);
  if (name !== N.TITLE && name !== N.H1) return;
  block.setIsName(isStart);
  piece.setTraits(Trait.IS_NAME, isStart);
}

export function readStartTag(name: N): void {
  isSelected = name === N.OPTION && unseen === N.SELECT && tag.findAttribute(N.SELECTED) !== null;
  if (unseen !== N.OTHER) return;
  if (!roles.has(SKELETON, name)) fact.addSign(Sign.MARKUP);
  readBoundary(name, true);
  if (isContainer(name)) {
    openContainer(name, piece.shown);
    piece.addTag(0, true);
  } else {
    const label = tag.attributeCount() > 0 ? tag.findAttribute(N.CLASS) : null;
    piece.addTag(label ? hashOfName(label.start, label.end) + name : name, isAfterContent);
    readElement(name);
  }
  isAfterContent = false;
}

export function readEndTag(name: N): void {
  isSelected = false;
  if (name === unseen) unseen = N.OTHER;
  if (unseen !== N.OTHER) return;
  readBoundary(name, false);
  if (isContainer(name)) closeContainer(name, piece.shown, piece.mayBeShell());
  else if (name === N.A) piece.setTraits(Trait.IN_LINK, false);
  else if (name === N.HTML) fact.addSign(Sign.CLOSED);
  piece.addTag(~name, true);
  isAfterContent = true;
}

function holds(value: tag.Attribute, word: string): bool {
  for (let at = value.start; at + word.length <= value.end; at++) if (spellsInAnyCase(at, word)) return true;
  return false;
}

function readScript(start: usize, end: usize): void {
  const type = tag.findAttribute(N.TYPE);
  const runs =
    !type || type.start === type.end || holds(type, 'script') || holds(type, 'module') || holds(type, 'babel');
  const url = tag.findAttribute(N.SRC);
  if (start < end) piece.addSource(start, end, runs ? Trait.CODE : Trait.DATA);
  if (!runs || !fact.hasRoom()) return;
  if (url) fact.addValue(Range.SCRIPT_URL, url);
  else fact.addRange(Range.SCRIPT_CODE, start, end);
}

/** The content of an element that holds no markup. Its start tag is still the current one. */
export function readRawText(name: N, start: usize, end: usize): void {
  if (unseen !== N.OTHER) return;
  if (name === N.SCRIPT) readScript(start, end);
  else if (name === N.TEXTAREA) {
    piece.addSource(start, start, Trait.FIELD | Trait.IN_CONTROL);
    piece.addText(start, end, Trait.FIELD, true);
  } else if (name === N.TITLE || name === N.XMP || name === N.PLAINTEXT) readText(start, end);
}

/** An SVG or a formula counts as one image. */
export function readForeign(start: usize, end: usize): void {
  if (unseen === N.OTHER) piece.addSource(start, end, Trait.IMAGE | Trait.IS_PLACEHOLDER);
}

function pushList(fields: Vector, list: Vector): void {
  fields.push(i32(list.start));
  fields.push(i32(list.end));
}

/** Ends the pass, and answers with the address of the `Field`s. */
export function signatureFields(hasText: bool): usize {
  const fields = new Vector();
  if (hasText) {
    block.endBlock();
    piece.endPieces();
  }
  fields.push(fact.signs);
  fields.push(fact.anchors);
  fields.push(block.totalLength);
  pushList(fields, fact.ranges);
  if (!hasText) return fields.start;
  pushList(fields, block.blocks);
  pushList(fields, block.names);
  pushList(fields, piece.pieces);
  return fields.start;
}
