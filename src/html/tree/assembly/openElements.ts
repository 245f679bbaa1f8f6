// The stack of open elements. A place counts from the bottom, where the document lies, and 0 also means "nowhere".
import { Name } from '../../links/html/Name';
import { Kind, Label, Limit } from '../codes';
import { groups, OPTIONAL_END, SCOPE } from './groups';
import { Node } from './Node';
import { decline } from './state';

const ENTRY_BYTES = 16;
/** More than one token can open, with the formatting elements that it reopens. */
const ROOM = 2048;
const FIRST_CAPACITY = 2 * Limit.DEPTH + ROOM;
const FIRST_ENTRIES = memory.data(FIRST_CAPACITY * ENTRY_BYTES, 16);

let entries: usize = FIRST_ENTRIES;
let capacity: i32 = FIRST_CAPACITY;

@unmanaged
export class OpenElement {
  node: Node;
  /** `Name.OTHER` outside HTML. */
  name: i32;
  groups: u32;

  @inline
  is(group: u32): bool {
    return (this.groups & group) !== 0;
  }
}

export let top = 0;
/** Most start tags ask for an open `p`, and mostly there is none. */
export let openParagraphs = 0;
export let openTemplates = 0;

export function openAt(place: i32): OpenElement {
  return changetype<OpenElement>(entries + place * ENTRY_BYTES);
}

export function current(): OpenElement {
  return openAt(top);
}

export function startStack(document: Node): void {
  top = openParagraphs = openTemplates = 0;
  entries = FIRST_ENTRIES;
  capacity = FIRST_CAPACITY;
  put(0, document, SCOPE);
}

/** Makes room for the next token. The entries may move. */
export function reserve(): void {
  if (top + ROOM < capacity) return;
  capacity *= 2;
  const moved = heap.alloc(capacity * ENTRY_BYTES);
  memory.copy(moved, entries, (top + 1) * ENTRY_BYTES);
  entries = moved;
}

export function put(place: i32, node: Node, group: u32): void {
  const entry = openAt(place);
  entry.node = node;
  entry.name = node.kind === Kind.HTML ? node.name : Name.OTHER;
  entry.groups = group;
  node.label |= Label.OPEN;
  openParagraphs += i32(entry.name === Name.P);
  openTemplates += i32(entry.name === Name.TEMPLATE);
}

export function pushWithGroups(node: Node, group: u32): void {
  put(++top, node, group);
}

export function push(node: Node): void {
  pushWithGroups(node, groups.of(node.name));
}

export function insertAt(place: i32, node: Node): void {
  memory.copy(entries + (place + 1) * ENTRY_BYTES, entries + place * ENTRY_BYTES, (++top - place) * ENTRY_BYTES);
  put(place, node, groups.of(node.name));
}

export function close(entry: OpenElement): void {
  entry.node.label &= ~Label.OPEN;
  openParagraphs -= i32(entry.name === Name.P);
  openTemplates -= i32(entry.name === Name.TEMPLATE);
}

export function pop(): void {
  close(openAt(top--));
}

/** Pops the element at `place` and all above it. Returns whether there was one. */
export function popThrough(place: i32): bool {
  if (place === 0) return false;
  while (top >= place) pop();
  return true;
}

export function removeRange(start: i32, end: i32): void {
  for (let place = start; place < end; place++) close(openAt(place));
  memory.copy(entries + start * ENTRY_BYTES, entries + end * ENTRY_BYTES, (top + 1 - end) * ENTRY_BYTES);
  top -= end - start;
}

export function removeAt(place: i32): void {
  removeRange(place, place + 1);
}

/** The element must be open. */
export function placeOf(node: Node): i32 {
  let place = top;
  while (openAt(place).node !== node) place--;
  return place;
}

export function remove(node: Node): void {
  if (node.isOpen) removeAt(placeOf(node));
}

/** The nearest element of that name, unless one of the group `boundary` is nearer. */
export function findBefore(boundary: u32, name: i32): i32 {
  for (let place = top; place > 0; place--) {
    if (openAt(place).name === name) return place;
    if (openAt(place).is(boundary)) break;
  }
  return 0;
}

export function findGroupInScope(group: u32): i32 {
  for (let place = top; place > 0; place--) {
    if (openAt(place).is(group)) return place;
    if (openAt(place).is(SCOPE)) break;
  }
  return 0;
}

/** The nearest element of the innermost table that has the name or is of the group. */
export function findInTable(name: i32, group: u32 = 0): i32 {
  let leftTemplate = false;
  for (let place = top; place > 0; place--) {
    const entry = openAt(place);
    if (entry.name === name || entry.is(group)) {
      // parse5 looks past a template, where the standard stops.
      if (leftTemplate) decline();
      return leftTemplate ? 0 : place;
    }
    if (entry.name === Name.TABLE) break;
    if (entry.name === Name.TEMPLATE) leftTemplate = true;
  }
  return 0;
}

export function popOptionalEnds(except: Name = Name.OTHER): void {
  while (current().is(OPTIONAL_END) && current().name !== except) pop();
}

export function popIf(name: Name): bool {
  return current().name === name && popThrough(top);
}
