// Which attributes of the current start tag hold URLs. `style` and those of lazy loading do so on every element.
import { Escaping, Mark, Namespace, ValueMeaning } from '../html/codes';
import { Name } from '../html/Name';
import { AMPERSAND, DASH, holdsAny, spells, spellsInAnyCase } from './bytes';
import { verdictOn } from './foreignTags';
import { groups, HAS_BACKGROUND } from './groups';
import { judgeValue } from './host';
import { addMark, addPolicy, markCount } from './marks';
import { knownName } from './names';
import { sourceStart } from './source';
import { Attribute, attributeAt, attributeCount, findAttribute, tokenStart } from './tokenizer';

const NO_URL = -1;
/** `data`, read as one number. */
const DATA: u32 = 0x61746164;
/** A bit for b, e, l, o, p and s, by their places in the alphabet. */
const LAZY_INITIALS: u32 = (1 << 2) | (1 << 5) | (1 << 12) | (1 << 15) | (1 << 16) | (1 << 19);

function markOfRelation(): i32 {
  const rel = findAttribute(Name.REL);
  if (!rel) return Mark.LINK;
  if (knownName(rel.start, rel.end) === Name.STYLESHEET) return Mark.ASSET;
  const verdict = judgeValue(Name.REL, rel.start, rel.end);
  return verdict === ValueMeaning.NO ? NO_URL : verdict === ValueMeaning.YES ? Mark.LINK : Mark.ASSET;
}

export function isRefresh(): bool {
  const pragma = findAttribute(Name.HTTP_EQUIV);
  if (!pragma || knownName(pragma.start, pragma.end) === Name.CONTENT_TYPE) return false;
  return verdictOn(Name.HTTP_EQUIV) === ValueMeaning.YES;
}

function markInHtml(tag: Name, attribute: Name): i32 {
  switch (tag) {
    case Name.A:
    case Name.AREA:
      return attribute === Name.HREF ? Mark.LINK : NO_URL;
    case Name.LINK:
      return attribute === Name.HREF ? markOfRelation() : attribute === Name.IMAGESRCSET ? Mark.SRCSET : NO_URL;
    case Name.IMG:
    case Name.IMAGE:
    case Name.SOURCE:
      // On an image, `data-src` and `data-srcset` hold nothing but URLs.
      if (attribute === Name.SRCSET || attribute === Name.DATA_SRCSET) return Mark.SRCSET;
      return attribute === Name.SRC || attribute === Name.DATA_SRC ? Mark.ASSET : NO_URL;
    case Name.SCRIPT:
    case Name.IFRAME:
    case Name.FRAME:
    case Name.EMBED:
    case Name.AUDIO:
    case Name.TRACK:
      return attribute === Name.SRC ? Mark.ASSET : NO_URL;
    case Name.VIDEO:
      return attribute === Name.SRC || attribute === Name.POSTER ? Mark.ASSET : NO_URL;
    case Name.OBJECT:
      return attribute === Name.DATA ? Mark.ASSET : NO_URL;
    case Name.INPUT:
      return attribute === Name.SRC && verdictOn(Name.TYPE) === ValueMeaning.YES ? Mark.ASSET : NO_URL;
    case Name.META:
      return attribute === Name.CONTENT && isRefresh() ? Mark.REFRESH : NO_URL;
    default:
      return attribute === Name.BACKGROUND && groups.has(HAS_BACKGROUND, tag) ? Mark.ASSET : NO_URL;
  }
}

function markInSvg(tag: Name, attribute: Name): i32 {
  if (attribute !== Name.HREF && (attribute !== Name.XLINK$HREF || findAttribute(Name.HREF) !== null)) return NO_URL;
  if (tag === Name.A) return Mark.LINK;
  return tag === Name.IMAGE || tag === Name.USE || tag === Name.SCRIPT || tag === Name.FEIMAGE ? Mark.ASSET : NO_URL;
}

/** Every URL in CSS follows a `(` or an `@import`, unless a character reference hides that. */
export function markCss(start: usize, end: usize, escaping: Escaping, attribute: Name): void {
  if (!holdsAny(start, end, 0x28, 0x40, AMPERSAND)) return;
  const mark = addMark(Mark.CSS, start, end, escaping);
  mark.attribute = u8(attribute);
  if (attribute !== Name.OTHER) mark.extra = i32(tokenStart - sourceStart);
  else mark.tag = u8(Name.STYLE);
}

/** A quick test of how an attribute's name begins. Nearly all attributes fail it. */
export function mayBeLazy(attribute: Attribute): bool {
  const start = attribute.nameStart;
  if ((load<u32>(start) | 0x20202020) !== DATA || load<u8>(start, 4) !== DASH) return false;
  return ((LAZY_INITIALS >>> u32(load<u8>(start, 5))) & 1) !== 0;
}

/** What follows `data-` in the name of a lazy-loading attribute. `Name.OTHER` for another that `mayBeLazy`. */
export function lazyName(attribute: Attribute): Name {
  const name = knownName(attribute.nameStart + 5, attribute.nameEnd);
  if (name >= Name.LAZY_SRC && name <= Name.BACKGROUND_IMAGE) return name;
  return name === Name.SRC || name === Name.SRCSET || name === Name.POSTER || name === Name.BACKGROUND
    ? name
    : Name.OTHER;
}

/** `seen` has a bit for each lazy name of the tag so far. Returns this attribute's bit. */
function markLazy(tag: Name, attribute: Attribute, seen: u64): u64 {
  const name = inline.always(lazyName(attribute));
  const bit = u64(1) << name;
  if (name === Name.OTHER || (seen & bit) !== 0) return 0;
  const mark = addMark(Mark.LAZY, attribute.start, attribute.end, Escaping.ATTRIBUTE);
  mark.tag = u8(tag);
  mark.attribute = u8(name);
  mark.extra = i32(tokenStart - sourceStart);
  return bit;
}

function maySayNoreferrer(rel: Attribute): bool {
  for (let at = rel.start; at < rel.end; at++) {
    if (load<u8>(at) === AMPERSAND || spellsInAnyCase(at, 'noreferrer')) return true;
  }
  return false;
}

function markPolicy(firstMark: i32): void {
  const rel = findAttribute(Name.REL);
  const policy = findAttribute(Name.REFERRERPOLICY);
  if (rel && maySayNoreferrer(rel)) addPolicy(Mark.TAG_POLICY, rel.start, rel.end).extra = firstMark;
  if (policy) addPolicy(Mark.TAG_POLICY, policy.start, policy.end).extra = firstMark;
}

/** Returns whether one of the marks is a link. */
export function markUrlAttributes(tag: Name, space: Namespace): bool {
  const firstMark = markCount();
  let hasLink = false;
  let seen: u32 = 1 << Name.OTHER;
  let seenLazy: u64 = 0;
  for (let index = 0; index < attributeCount(); index++) {
    const attribute = attributeAt(index);
    const name = attribute.name;
    if (inline.always(mayBeLazy(attribute)) && space === Namespace.HTML && markInHtml(tag, name) === NO_URL) {
      seenLazy |= markLazy(tag, attribute, seenLazy);
    }
    if (space === Namespace.SVG && name >= Name.CLIP_PATH && name <= Name.STROKE && !spells(attribute.start, 'url(#')) {
      markCss(attribute.start, attribute.end, Escaping.ATTRIBUTE, name);
    }
    if (name > Name.XLINK$HREF || (seen & (1 << name)) !== 0) continue;
    seen |= 1 << name;
    if (name === Name.STYLE) markCss(attribute.start, attribute.end, Escaping.ATTRIBUTE, name);
    if (space === Namespace.MATH) continue;
    const type = space === Namespace.HTML ? markInHtml(tag, name) : markInSvg(tag, name);
    if (type === NO_URL) continue;
    const mark = addMark(type, attribute.start, attribute.end, Escaping.ATTRIBUTE);
    mark.tag = u8(tag);
    mark.attribute = u8(name);
    if (type === Mark.LINK) hasLink = true;
  }
  if ((seen & ((1 << Name.REL) | (1 << Name.REFERRERPOLICY))) !== 0) markPolicy(firstMark);
  return hasLink;
}
