// Puts new nodes where the standard wants them.
import { sourceStart } from '../../links/assembly/source';
import { nextToken, skipRawText, skipTo, tokenEnd, tokenStart } from '../../links/assembly/tokenizer';
import { Name } from '../../links/html/Name';
import { Kind, Label, Limit } from '../codes';
import { keepAttributes, kept } from './attributes';
import { TABLE_FRAME } from './groups';
import { Node } from './Node';
import { current, openAt, push, top } from './openElements';
import { state, TEXT } from './state';
import { afterLineFeed, spaceEnd } from './whitespace';

/** Before the innermost table, or in a template that is nearer. */
export function foster(node: Node): void {
  let place = top;
  while (openAt(place).name !== Name.TABLE && openAt(place).name !== Name.TEMPLATE) place--;
  const holder = openAt(place);
  if (holder.name === Name.TABLE) holder.node.precedeWith(node);
  else holder.node.append(node);
}

/** Where a new element or comment goes. Text always goes into the current element. */
export function currentParent(): Node {
  const node = current().node;
  return top > Limit.DEPTH && node.parent ? changetype<Node>(node.parent) : node;
}

export function insert(node: Node): Node {
  if (state.fostering && current().is(TABLE_FRAME)) foster(node);
  else (node.isText ? current().node : currentParent()).append(node);
  return node;
}

/** Makes an element of the current tag, and leaves it closed. */
export function insertElement(kind: Kind = Kind.HTML): Node {
  const start = kept.length;
  keepAttributes();
  return insert(new Node((state.name << Label.NAME_SHIFT) | kind, start, kept.length));
}

export function openElement(): Node {
  const element = insertElement();
  push(element);
  return element;
}

/** Opens an element that has no start tag. */
export function openImplied(name: Name): Node {
  const element = insert(new Node(name << Label.NAME_SHIFT, 0, 0));
  push(element);
  return element;
}

function nodeOver(kind: Kind, start: usize, end: usize): Node {
  return new Node(kind, i32(start - sourceStart), i32(end - sourceStart));
}

export function insertText(start: usize, end: usize, kind: Kind = Kind.TEXT): void {
  if (start >= end) return;
  const text = insert(nodeOver(kind, start, end));
  const isFirst = changetype<Node>(text.parent).first === text;
  if (!isFirst && changetype<Node>(text.previous).isText) text.label |= Label.JOINED;
}

/** Takes the white space off the start of the current text, and returns whether that was all. False for a tag. */
export function takeSpace(inserts: bool): bool {
  if (state.token !== TEXT) return false;
  const end = spaceEnd(state.textStart, state.textEnd);
  if (inserts) insertText(state.textStart, end);
  state.textStart = end;
  return end === state.textEnd;
}

export function appendToken(parent: Node, kind: Kind): void {
  parent.append(nodeOver(kind, tokenStart, tokenEnd));
}

export function skipLineFeed(): void {
  skipTo(afterLineFeed(tokenEnd));
}

/** Reads an element whose content is text, through its end tag. */
export function insertTextElement(kind: Kind): void {
  const element = insertElement();
  if (state.name === Name.TEXTAREA) skipLineFeed();
  const start = tokenEnd;
  skipRawText(state.name);
  if (start < tokenEnd) element.append(nodeOver(kind, start, tokenEnd));
  nextToken(false);
}
