// The list of active formatting elements: those that open again when something else has closed them.
import { Vector } from '../../links/assembly/Vector';
import { haveSameAttributes } from './attributes';
import { insert } from './insertion';
import { Node } from './Node';
import { push } from './openElements';
import { state } from './state';

/** What was active outside a cell, caption, object or template stays outside. */
const MARKER = 0;
const MOST_ALIKE = 3;
/** The most entries since the last marker. Each may be compared with all others, so older ones are forgotten. */
const MOST_ENTRIES = 1000;

let entries = changetype<Vector>(0);

export function forgetFormatting(): void {
  entries = new Vector();
  addMarker();
}

export function addMarker(): void {
  entries.push(MARKER);
}

export function clearThroughMarker(): void {
  let index = entries.length - 1;
  while (entries.at(index) !== MARKER) index--;
  entries.size = usize(max(index, 1)) << 2;
}

export function activeAt(index: i32): Node {
  return changetype<Node>(entries.at(index));
}

export function setActive(index: i32, element: Node): void {
  entries.put(index, changetype<i32>(element));
}

/** The index of the last entry of that name since the last marker, or 0. */
export function findActive(name: i32): i32 {
  for (let index = entries.length - 1; entries.at(index) !== MARKER; index--) {
    if (activeAt(index).name === name) return index;
  }
  return 0;
}

/** 0 where the element has no entry. */
export function indexOfActive(element: Node): i32 {
  const first = max(1, entries.length - 2 * MOST_ENTRIES);
  for (let index = entries.length - 1; index >= first; index--) if (activeAt(index) === element) return index;
  return 0;
}

export function removeActive(index: i32): void {
  if (index === 0) return;
  for (let at = index + 1; at < entries.length; at++) entries.put(at - 1, entries.at(at));
  entries.size -= 4;
}

export function insertActive(index: i32, element: Node): void {
  entries.push(MARKER);
  for (let at = entries.length - 1; at > index; at--) entries.put(at, entries.at(at - 1));
  setActive(index, element);
}

function limitAlike(element: Node): void {
  let namesakes = 0;
  let first = entries.length;
  for (; entries.at(first - 1) !== MARKER; first--) namesakes += i32(activeAt(first - 1).name === element.name);
  let alike = 0;
  for (let index = entries.length - 1; namesakes >= MOST_ALIKE && index >= first; index--) {
    const other = activeAt(index);
    if (other.name === element.name && haveSameAttributes(other, element) && ++alike >= MOST_ALIKE) removeActive(index);
  }
  if (entries.length - first >= MOST_ENTRIES) removeActive(first);
}

export function addActive(element: Node): void {
  if (entries.length > MOST_ALIKE) limitAlike(element);
  entries.push(changetype<i32>(element));
}

function needsReopening(index: i32): bool {
  return entries.at(index) !== MARKER && !activeAt(index).isOpen;
}

export function reopenFormatting(): void {
  let index = entries.length;
  while (needsReopening(index - 1)) index--;
  if (state.isOvergrown) entries.size = usize(index) << 2;
  for (; index < entries.length; index++) {
    const clone = insert(activeAt(index).clone());
    push(clone);
    setActive(index, clone);
  }
}
