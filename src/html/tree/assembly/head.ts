// The insertion modes up to the start of the body.
import { Token } from '../../links/html/codes';
import { Name } from '../../links/html/Name';
import { Kind } from '../codes';
import { addAttributesTo } from './attributes';
import { groups, METADATA } from './groups';
import { insertElement, insertTextElement, openElement, openImplied, takeSpace } from './insertion';
import { openTemplate } from './modes';
import { Node } from './Node';
import { openAt, openTemplates, pop, push, remove } from './openElements';
import { DONE, isEnd, isStart, Mode, retryIn, state, switchTo } from './state';

let head = changetype<Node>(0);

export function startsMetadata(): bool {
  return state.token === Token.START_TAG && groups.has(METADATA, state.name);
}

export function insertMetadata(): bool {
  const name = state.name;
  if (name === Name.TEMPLATE) return openTemplate();
  if (name === Name.TITLE) insertTextElement(Kind.TEXT);
  else if (name === Name.SCRIPT || name === Name.STYLE || name === Name.NOFRAMES) insertTextElement(Kind.RAW_TEXT);
  else insertElement();
  return DONE;
}

export function repeatHtml(): bool {
  if (openTemplates === 0) addAttributesTo(openAt(1).node);
  return DONE;
}

/** Before the body, these end tags alone imply what is missing. */
function isStrayEnd(): bool {
  return state.token === Token.END_TAG && !isEnd(Name.BODY) && !isEnd(Name.HTML) && !isEnd(Name.BR);
}

export function initial(): bool {
  return takeSpace(false) ? DONE : retryIn(Mode.BEFORE_HTML);
}

export function beforeHtml(): bool {
  if (takeSpace(false) || (isStrayEnd() && !isEnd(Name.HEAD))) return DONE;
  if (isStart(Name.HTML)) {
    openElement();
    return switchTo(Mode.BEFORE_HEAD);
  }
  openImplied(Name.HTML);
  return retryIn(Mode.BEFORE_HEAD);
}

export function beforeHead(): bool {
  if (takeSpace(false) || (isStrayEnd() && !isEnd(Name.HEAD))) return DONE;
  if (isStart(Name.HTML)) return repeatHtml();
  head = isStart(Name.HEAD) ? openElement() : openImplied(Name.HEAD);
  return retryIn(Mode.IN_HEAD);
}

export function inHead(): bool {
  if (takeSpace(true) || isStart(Name.HEAD)) return DONE;
  if (startsMetadata()) return insertMetadata();
  if (isStart(Name.HTML)) return repeatHtml();
  if (isStart(Name.NOSCRIPT)) {
    // No script runs here, so the content of `<noscript>` is markup.
    openElement();
    return switchTo(Mode.IN_HEAD_NOSCRIPT);
  }
  if (isStrayEnd() && !isEnd(Name.HEAD)) return DONE;
  pop();
  return retryIn(Mode.AFTER_HEAD);
}

export function inHeadNoscript(): bool {
  if (takeSpace(true) || isStart(Name.HEAD) || isStart(Name.NOSCRIPT)) return DONE;
  if (isStart(Name.HTML)) return repeatHtml();
  const leaves = isStart(Name.BASE) || isStart(Name.SCRIPT) || isStart(Name.TEMPLATE) || isStart(Name.TITLE);
  if (startsMetadata() && !leaves) return insertMetadata();
  if (state.token === Token.END_TAG && !isEnd(Name.NOSCRIPT) && !isEnd(Name.BR)) return DONE;
  pop();
  return retryIn(Mode.IN_HEAD);
}

export function afterHead(): bool {
  if (takeSpace(true) || isStart(Name.HEAD) || isStrayEnd()) return DONE;
  if (isStart(Name.HTML)) return repeatHtml();
  if (startsMetadata()) {
    push(head);
    insertMetadata();
    remove(head);
    return DONE;
  }
  if (isStart(Name.BODY)) {
    openElement();
    return switchTo(Mode.IN_BODY);
  }
  openImplied(Name.BODY);
  return retryIn(Mode.IN_BODY);
}
