// The insertion mode "in body", on which the later ones fall back.
import { Token } from '../../links/html/codes';
import { Name } from '../../links/html/Name';
import { Kind } from '../codes';
import { closeFormatting, closeNearest } from './adoption';
import { addAttributesTo } from './attributes';
import { openForeign } from './foreign';
import {
  activeAt,
  addActive,
  addMarker,
  clearThroughMarker,
  findActive,
  indexOfActive,
  removeActive,
  reopenFormatting,
} from './formatting';
import { closeForm, form, openForm } from './forms';
import {
  BLOCK,
  BUTTON_SCOPE,
  FORMATTING,
  groups,
  HEADING,
  LIST_SCOPE,
  METADATA,
  SCOPE,
  SPECIAL,
  TABLE_PART,
} from './groups';
import { insertMetadata, repeatHtml } from './head';
import { insertElement, insertText, insertTextElement, openElement, openImplied, skipLineFeed } from './insertion';
import {
  current,
  findBefore,
  findGroupInScope,
  openAt,
  openParagraphs,
  openTemplates,
  pop,
  popIf,
  popOptionalEnds,
  popThrough,
  remove,
  top,
} from './openElements';
import { DONE, decline, Mode, state, switchTo, TEXT } from './state';

function closeParagraph(): bool {
  return openParagraphs > 0 && popThrough(findBefore(SCOPE | BUTTON_SCOPE, Name.P));
}

function openInline(): void {
  reopenFormatting();
  openElement();
}

function openBlock(): void {
  closeParagraph();
  openElement();
}

function openFormatting(name: i32): void {
  if (name === Name.A && findActive(name) > 0) {
    const unclosed = activeAt(findActive(name));
    closeFormatting(name);
    remove(unclosed);
    removeActive(indexOfActive(unclosed));
  } else if (name === Name.NOBR) {
    reopenFormatting();
    if (findBefore(SCOPE, name) > 0) closeFormatting(name);
  }
  reopenFormatting();
  addActive(openElement());
}

function openListItem(name: i32): void {
  for (let place = top; place > 0; place--) {
    const open = openAt(place).name;
    if (name === Name.LI ? open === Name.LI : open === Name.DD || open === Name.DT) {
      popThrough(place);
      break;
    }
    if (openAt(place).is(SPECIAL) && open !== Name.ADDRESS && open !== Name.DIV && open !== Name.P) break;
  }
  openBlock();
}

/** The start tags that belong to no group. */
function startOther(name: i32): void {
  switch (name) {
    case Name.LI:
    case Name.DD:
    case Name.DT:
      openListItem(name);
      break;
    case Name.PRE:
    case Name.LISTING:
      openBlock();
      skipLineFeed();
      break;
    case Name.AREA:
    case Name.BR:
    case Name.EMBED:
    case Name.IMAGE:
    case Name.IMG:
    case Name.INPUT:
    case Name.KEYGEN:
    case Name.WBR:
      if (name === Name.IMAGE) state.name = Name.IMG;
      reopenFormatting();
      insertElement();
      break;
    case Name.HR:
    case Name.PARAM:
    case Name.SOURCE:
    case Name.TRACK:
      if (name === Name.HR) closeParagraph();
      insertElement();
      break;
    case Name.TABLE:
      if (!state.quirks) closeParagraph();
      openElement();
      switchTo(Mode.IN_TABLE);
      break;
    case Name.FORM:
      if (form && openTemplates === 0) break;
      closeParagraph();
      openForm();
      break;
    case Name.BUTTON:
      popThrough(findBefore(SCOPE, name));
      openInline();
      break;
    case Name.SELECT:
      openInline();
      switchTo(state.mode >= Mode.IN_TABLE && state.mode <= Mode.IN_CELL ? Mode.IN_SELECT_IN_TABLE : Mode.IN_SELECT);
      break;
    case Name.OPTGROUP:
    case Name.OPTION:
      popIf(Name.OPTION);
      openInline();
      break;
    case Name.APPLET:
    case Name.MARQUEE:
    case Name.OBJECT:
      openInline();
      addMarker();
      break;
    case Name.RB:
    case Name.RP:
    case Name.RT:
    case Name.RTC:
      if (findBefore(SCOPE, Name.RUBY) > 0)
        popOptionalEnds(name === Name.RP || name === Name.RT ? Name.RTC : Name.OTHER);
      openElement();
      break;
    case Name.MATH:
    case Name.SVG:
      reopenFormatting();
      openForeign(name === Name.SVG ? Kind.SVG : Kind.MATH);
      break;
    case Name.XMP:
      closeParagraph();
      reopenFormatting();
      insertTextElement(Kind.RAW_TEXT);
      break;
    case Name.IFRAME:
    case Name.NOEMBED:
    case Name.TEXTAREA:
      insertTextElement(name === Name.TEXTAREA ? Kind.TEXT : Kind.RAW_TEXT);
      break;
    case Name.HTML:
      repeatHtml();
      break;
    case Name.BODY:
      if (openTemplates === 0) addAttributesTo(openAt(2).node);
      break;
    case Name.FRAMESET:
    case Name.PLAINTEXT:
      decline();
      break;
    case Name.FRAME:
    case Name.HEAD:
      break;
    default:
      openInline();
  }
}

function startTag(name: i32): void {
  const group = groups.of(name);
  if (group & BLOCK) openBlock();
  else if (group & FORMATTING) openFormatting(name);
  else if (group & HEADING) {
    closeParagraph();
    if (current().is(HEADING)) pop();
    openElement();
  } else if (group & METADATA) insertMetadata();
  else if (!(group & TABLE_PART)) startOther(name);
}

/** The end tags that belong to no group. */
function endOther(name: i32): void {
  switch (name) {
    case Name.LI:
      popThrough(findBefore(SCOPE | LIST_SCOPE, name));
      break;
    case Name.BUTTON:
    case Name.DD:
    case Name.DT:
    case Name.LISTING:
    case Name.PRE:
      popThrough(findBefore(SCOPE, name));
      break;
    case Name.APPLET:
    case Name.MARQUEE:
    case Name.OBJECT:
      if (popThrough(findBefore(SCOPE, name))) clearThroughMarker();
      break;
    case Name.FORM:
      closeForm();
      break;
    case Name.BR:
      reopenFormatting();
      openImplied(name);
      pop();
      break;
    case Name.BODY:
    case Name.HTML:
      if (findBefore(SCOPE, Name.BODY) > 0) switchTo(name === Name.BODY ? Mode.AFTER_BODY : Mode.AFTER_HTML);
      break;
    default:
      closeNearest(name);
  }
}

function endTag(name: i32): void {
  const group = groups.of(name);
  if (name === Name.P) {
    if (closeParagraph()) return;
    openImplied(name);
    pop();
  } else if (group & BLOCK) popThrough(findBefore(SCOPE, name));
  else if (group & FORMATTING) closeFormatting(name);
  else if (group & HEADING) popThrough(findGroupInScope(HEADING));
  else endOther(name);
}

export function inBody(): bool {
  if (state.token === TEXT) {
    reopenFormatting();
    insertText(state.textStart, state.textEnd);
  } else if (state.token === Token.START_TAG) startTag(state.name);
  else if (state.token === Token.END_TAG) endTag(state.name);
  return DONE;
}
