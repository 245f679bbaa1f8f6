// The tree construction of the HTML standard: hands each token to the insertion mode that holds.
import { holdsAny, spells, spellsInAnyCase } from '../../links/assembly/bytes';
import { sourceEnd, sourceStart } from '../../links/assembly/source';
import { nextToken, startTokenizer, tagName, tagNumber, tokenEnd, tokenStart } from '../../links/assembly/tokenizer';
import { Token } from '../../links/html/codes';
import { Name } from '../../links/html/Name';
import { Kind } from '../codes';
import { forgetAttributes, kept } from './attributes';
import { inBody } from './body';
import { boundStack, forgetDeepNesting } from './deepNesting';
import { inForeignElement, isInForeignContent } from './foreign';
import { forgetFormatting } from './formatting';
import { forgetForm } from './forms';
import { CELL, FOREIGN, groups, TABLE_PART } from './groups';
import {
  afterHead,
  beforeHead,
  beforeHtml,
  inHead,
  inHeadNoscript,
  initial,
  insertMetadata,
  startsMetadata,
} from './head';
import { isQuirky } from './host';
import { appendToken, currentParent, insertText } from './insertion';
import { closeTemplate, forgetTemplates, retryTemplateIn } from './modes';
import { forgetNodes, Node, nodeCount } from './Node';
import { current, openAt, openTemplates, startStack } from './openElements';
import { inSelect, inSelectInTable } from './select';
import { DONE, decline, isEnd, isStart, Mode, retryIn, state, switchTo, TEXT } from './state';
import { inCaption, inCell, inColumnGroup, inRow, inTable, inTableBody } from './table';
import { spaceEnd } from './whitespace';

function inTemplate(): bool {
  if (state.token !== Token.START_TAG) return state.token === TEXT ? inBody() : DONE;
  if (startsMetadata()) return insertMetadata();
  if (state.name === Name.COL) return retryTemplateIn(Mode.IN_COLUMN_GROUP);
  if (state.name === Name.TR) return retryTemplateIn(Mode.IN_TABLE_BODY);
  if (groups.has(CELL, state.name)) return retryTemplateIn(Mode.IN_ROW);
  return retryTemplateIn(groups.has(TABLE_PART, state.name) ? Mode.IN_TABLE : Mode.IN_BODY);
}

function afterBody(): bool {
  const isSpace = state.token === TEXT && spaceEnd(state.textStart, state.textEnd) === state.textEnd;
  if (isSpace || isStart(Name.HTML)) return inBody();
  return isEnd(Name.HTML) && state.mode === Mode.AFTER_BODY ? switchTo(Mode.AFTER_HTML) : retryIn(Mode.IN_BODY);
}

function inMode(mode: Mode): bool {
  if (mode === Mode.IN_BODY) return inBody();
  if (mode === Mode.IN_CELL) return inCell();
  if (mode === Mode.IN_ROW) return inRow();
  if (mode === Mode.IN_TABLE_BODY) return inTableBody();
  if (mode === Mode.IN_TABLE) return inTable();
  if (mode === Mode.IN_CAPTION) return inCaption();
  if (mode === Mode.IN_COLUMN_GROUP) return inColumnGroup();
  if (mode === Mode.IN_SELECT) return inSelect();
  if (mode === Mode.IN_SELECT_IN_TABLE) return inSelectInTable();
  if (mode === Mode.IN_TEMPLATE) return inTemplate();
  if (mode === Mode.INITIAL) return initial();
  if (mode === Mode.BEFORE_HTML) return beforeHtml();
  if (mode === Mode.BEFORE_HEAD) return beforeHead();
  if (mode === Mode.IN_HEAD) return inHead();
  if (mode === Mode.IN_HEAD_NOSCRIPT) return inHeadNoscript();
  return mode === Mode.AFTER_HEAD ? afterHead() : afterBody();
}

function dispatch(token: Token, name: i32): void {
  state.token = token;
  state.name = name;
  let again = !current().is(FOREIGN) || inForeignElement();
  if (openTemplates > 0 && isEnd(Name.TEMPLATE)) again = closeTemplate();
  while (again) again = inMode(state.mode);
}

function insertComment(): void {
  const isAfterBody = state.mode >= Mode.AFTER_BODY && !current().is(FOREIGN);
  const parent = isAfterBody ? openAt(i32(state.mode === Mode.AFTER_BODY)).node : currentParent();
  appendToken(parent, Kind.COMMENT);
}

/** `</>` is no token, so the texts around it are one. That counts in a table, and for the first line of a `pre`. */
function skipEmptyEndTag(): void {
  const element = current();
  const isPreformatted = element.name === Name.PRE || element.name === Name.LISTING;
  const isInTable = state.mode === Mode.IN_TABLE || state.mode === Mode.IN_TABLE_BODY || state.mode === Mode.IN_ROW;
  if (isInTable || (isPreformatted && !element.node.first)) decline();
}

function readDeclaration(): void {
  if (spells(tokenStart, '</>')) skipEmptyEndTag();
  else if (!spells(tokenStart, '<!') || !spellsInAnyCase(tokenStart + 2, 'doctype')) insertComment();
  else if (state.mode === Mode.INITIAL) {
    appendToken(current().node, Kind.DOCTYPE);
    state.quirks = isQuirky(tokenStart, tokenEnd);
    switchTo(Mode.BEFORE_HTML);
  }
}

function readCdata(): void {
  const end = spells(tokenEnd - ']]>'.length, ']]>') ? tokenEnd - ']]>'.length : tokenEnd;
  insertText(tokenStart + '<![CDATA['.length, end, Kind.RAW_TEXT);
}

/** Reads the next token and the text before it, and returns whether the document goes on. */
function readToken(): bool {
  state.textStart = tokenEnd;
  const token = nextToken(isInForeignContent());
  state.textEnd = tokenStart;
  if (state.textStart < tokenStart) dispatch(TEXT, Name.OTHER);
  if (token <= Token.END_TAG) dispatch(token, tagNumber(tagName()));
  else if (token === Token.COMMENT) insertComment();
  else if (token === Token.DECLARATION) readDeclaration();
  else if (token === Token.CDATA) readCdata();
  return token !== Token.FINISHED;
}

/** Null where the document is declined. */
export function buildDocument(insists: bool): Node | null {
  if (holdsAny(sourceStart, sourceEnd, 0, 0, 0)) return null;
  forgetNodes();
  forgetAttributes();
  forgetFormatting();
  forgetTemplates();
  forgetForm();
  forgetDeepNesting();
  const document = new Node(Kind.DOCUMENT, 0, 0);
  startStack(document);
  startTokenizer();
  state.mode = Mode.INITIAL;
  state.quirks = true;
  state.declined = false;
  state.isOvergrown = false;
  // Elements that are reopened over and over can make a tree far larger than its source.
  const mostSize = i32(sourceEnd - sourceStart) + 4096;
  while (readToken() && (insists || !state.declined)) {
    boundStack();
    state.isOvergrown = nodeCount + (kept.length >> 1) > mostSize;
    if (state.isOvergrown) decline();
  }
  if (state.declined && !insists) return null;
  while (openTemplates > 0) closeTemplate();
  if (state.mode < Mode.IN_BODY) dispatch(Token.FINISHED, Name.OTHER);
  return document;
}
