// The insertion modes inside a `select`, which takes little but options.
import { Token } from '../../links/html/codes';
import { Name } from '../../links/html/Name';
import { CELL, groups, TABLE_FRAME } from './groups';
import { insertMetadata, repeatHtml } from './head';
import { insertElement, insertText, openElement } from './insertion';
import { leave } from './modes';
import { findBefore, findInTable, openAt, popIf, top } from './openElements';
import { DONE, isEnd, state, TEXT } from './state';

function leaveSelect(): bool {
  return leave(findBefore(0, Name.SELECT));
}

function startTag(name: i32): bool {
  if (name === Name.HTML) return repeatHtml();
  if (name === Name.SCRIPT || name === Name.TEMPLATE) return insertMetadata();
  if (name === Name.INPUT || name === Name.KEYGEN || name === Name.TEXTAREA) return leaveSelect();
  if (name !== Name.OPTION && name !== Name.OPTGROUP && name !== Name.HR) return DONE;
  popIf(Name.OPTION);
  if (name !== Name.OPTION) popIf(Name.OPTGROUP);
  if (name === Name.HR) insertElement();
  else openElement();
  return DONE;
}

export function inSelect(): bool {
  if (state.token === TEXT) insertText(state.textStart, state.textEnd);
  else if (state.name === Name.SELECT) leaveSelect();
  else if (state.token === Token.START_TAG) return startTag(state.name);
  else if (isEnd(Name.OPTION)) popIf(Name.OPTION);
  else if (isEnd(Name.OPTGROUP)) {
    if (openAt(top - 1).name === Name.OPTGROUP) popIf(Name.OPTION);
    popIf(Name.OPTGROUP);
  }
  return DONE;
}

export function inSelectInTable(): bool {
  if (state.name !== Name.CAPTION && !groups.has(TABLE_FRAME | CELL, state.name)) return inSelect();
  return state.token === Token.START_TAG || findInTable(state.name) > 0 ? leaveSelect() : DONE;
}
