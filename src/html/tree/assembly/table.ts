// The insertion modes inside a table.
import { Token } from '../../links/html/codes';
import { Name } from '../../links/html/Name';
import { isHidden } from './attributes';
import { inBody } from './body';
import { addMarker, clearThroughMarker } from './formatting';
import { form, openForm } from './forms';
import { CELL, groups, TABLE_FRAME, TABLE_PART, TABLE_SECTION } from './groups';
import { insertMetadata, repeatHtml } from './head';
import { insertElement, insertText, openElement, openImplied, takeSpace } from './insertion';
import { leave } from './modes';
import { current, findInTable, openTemplates, pop, popIf, popThrough } from './openElements';
import { DONE, decline, isEnd, isStart, Mode, retryIn, state, switchTo, TEXT } from './state';
import { spaceEnd } from './whitespace';

const NO_NAME = -1;

function starts(group: u32): bool {
  return state.token === Token.START_TAG && groups.has(group, state.name);
}

function ends(group: u32): bool {
  return state.token === Token.END_TAG && groups.has(group, state.name);
}

function isIgnoredEnd(): bool {
  return ends(TABLE_PART) || isEnd(Name.BODY) || isEnd(Name.HTML);
}

/** Closes what was moved before the table and is still open. */
function popToFrame(): void {
  while (!current().is(TABLE_FRAME) && current().name !== Name.TEMPLATE) pop();
}

function startPart(): bool {
  const name = state.name;
  while (current().name !== Name.TABLE && current().name !== Name.TEMPLATE) pop();
  if (name === Name.COL || name === Name.TR || starts(CELL)) {
    openImplied(name === Name.COL ? Name.COLGROUP : Name.TBODY);
    return retryIn(name === Name.COL ? Mode.IN_COLUMN_GROUP : Mode.IN_TABLE_BODY);
  }
  openElement();
  if (name !== Name.CAPTION) return switchTo(name === Name.COLGROUP ? Mode.IN_COLUMN_GROUP : Mode.IN_TABLE_BODY);
  addMarker();
  return switchTo(Mode.IN_CAPTION);
}

export function inTable(): bool {
  if (starts(TABLE_PART)) return startPart();
  if (isStart(Name.TABLE) || isEnd(Name.TABLE)) return leave(findInTable(Name.TABLE)) && isStart(Name.TABLE);
  if (isStart(Name.SCRIPT) || isStart(Name.STYLE) || isStart(Name.TEMPLATE)) return insertMetadata();
  if (state.token === TEXT && current().is(TABLE_FRAME) && spaceEnd(state.textStart, state.textEnd) === state.textEnd) {
    insertText(state.textStart, state.textEnd);
  } else if (isStart(Name.INPUT) && isHidden()) insertElement();
  else if (isStart(Name.FORM)) {
    if (form || openTemplates > 0) return DONE;
    openForm();
    pop();
  } else if (!isIgnoredEnd()) {
    state.fostering = true;
    inBody();
    state.fostering = false;
  }
  return DONE;
}

export function inCaption(): bool {
  if (!starts(TABLE_PART) && !isEnd(Name.TABLE) && !isEnd(Name.CAPTION)) return isIgnoredEnd() ? DONE : inBody();
  if (!popThrough(findInTable(Name.CAPTION))) return DONE;
  clearThroughMarker();
  return retryIn(Mode.IN_TABLE);
}

export function inColumnGroup(): bool {
  if (takeSpace(true) || isEnd(Name.COL) || isEnd(Name.TEMPLATE)) return DONE;
  if (isStart(Name.HTML)) return repeatHtml();
  if (isStart(Name.TEMPLATE)) return insertMetadata();
  if (isStart(Name.COL)) insertElement();
  else if (popIf(Name.COLGROUP)) return retryIn(Mode.IN_TABLE);
  // In a template of columns, text loses its words and keeps the spaces between them.
  else if (state.token === TEXT) decline();
  return DONE;
}

export function inTableBody(): bool {
  if (isStart(Name.TR)) {
    popToFrame();
    openElement();
    return switchTo(Mode.IN_ROW);
  }
  if (starts(CELL)) {
    popToFrame();
    openImplied(Name.TR);
    return retryIn(Mode.IN_ROW);
  }
  if (ends(TABLE_SECTION)) return popThrough(findInTable(state.name)) ? switchTo(Mode.IN_TABLE) : DONE;
  if (!starts(TABLE_PART) && !isEnd(Name.TABLE)) return inTable();
  return popThrough(findInTable(NO_NAME, TABLE_SECTION)) ? retryIn(Mode.IN_TABLE) : DONE;
}

export function inRow(): bool {
  if (starts(CELL)) {
    popToFrame();
    openElement();
    addMarker();
    return switchTo(Mode.IN_CELL);
  }
  if (!starts(TABLE_PART) && !ends(TABLE_FRAME)) return inTable();
  if (popThrough(findInTable(Name.TR))) return retryIn(Mode.IN_TABLE_BODY);
  // Where no row is open, which only a template allows, parse5 may find the section outside it.
  if (ends(TABLE_SECTION)) findInTable(state.name);
  return DONE;
}

export function inCell(): bool {
  if (ends(CELL | TABLE_FRAME)) {
    if (findInTable(state.name) === 0) return DONE;
  } else if (!starts(TABLE_PART)) return isIgnoredEnd() ? DONE : inBody();
  popThrough(findInTable(NO_NAME, CELL));
  clearThroughMarker();
  return retryIn(Mode.IN_ROW);
}
