// The attributes of all elements, in one list. An element holds a range of it.
import { AMPERSAND, areEqual, holdsAny, spellsInAnyCase } from '../../links/assembly/bytes';
import { otherName } from '../../links/assembly/names';
import { sourceStart } from '../../links/assembly/source';
import { attributeAt, attributeCount, findAttribute } from '../../links/assembly/tokenizer';
import { Vector } from '../../links/assembly/Vector';
import { Name } from '../../links/html/Name';
import { AttributeField } from '../codes';
import { Node } from './Node';
import { decline } from './state';

/** Comparing two elements takes the square of this. */
const MOST_COMPARED = 32;
const RETURN: u8 = 0x0d;

export let kept = changetype<Vector>(0);

export function forgetAttributes(): void {
  kept = new Vector();
}

/** Adds the current tag's attributes to the list. */
export function keepAttributes(): void {
  for (let index = 0; index < attributeCount(); index++) {
    const attribute = attributeAt(index);
    const name = attribute.name;
    kept.push(name === Name.OTHER ? otherName(attribute.nameStart, attribute.nameEnd) : name);
    kept.push(i32(attribute.start - sourceStart));
    kept.push(i32(attribute.end - sourceStart));
  }
}

/** For a second `<html>` or `<body>`. */
export function addAttributesTo(element: Node): void {
  const start = kept.length;
  for (let at = element.start; at < element.end; at++) kept.push(kept.at(at));
  keepAttributes();
  element.start = start;
  element.end = kept.length;
}

function placeOf(element: Node, name: i32): i32 {
  for (let at = element.start; at < element.end; at += AttributeField.COUNT) if (kept.at(at) === name) return at;
  return -1;
}

function hasOtherSpellings(start: usize, end: usize): bool {
  return holdsAny(start, end, AMPERSAND, RETURN, RETURN);
}

function haveSameValue(one: i32, other: i32): bool {
  const oneStart = sourceStart + kept.at(one + AttributeField.START);
  const oneEnd = sourceStart + kept.at(one + AttributeField.END);
  const otherStart = sourceStart + kept.at(other + AttributeField.START);
  const otherEnd = sourceStart + kept.at(other + AttributeField.END);
  if (oneEnd - oneStart === otherEnd - otherStart && areEqual(oneStart, otherStart, oneEnd - oneStart)) return true;
  if (hasOtherSpellings(oneStart, oneEnd) || hasOtherSpellings(otherStart, otherEnd)) decline();
  return false;
}

function hasAttributesOf(element: Node, model: Node): bool {
  for (let at = model.start; at < model.end; at += AttributeField.COUNT) {
    const place = placeOf(element, kept.at(at));
    if (place < 0 || !haveSameValue(place, placeOf(model, kept.at(at)))) return false;
  }
  return true;
}

export function haveSameAttributes(one: Node, other: Node): bool {
  if (max(one.end - one.start, other.end - other.start) <= MOST_COMPARED * AttributeField.COUNT) {
    return hasAttributesOf(one, other) && hasAttributesOf(other, one);
  }
  decline();
  return false;
}

/** Whether the current tag has `type=hidden`. */
export function isHidden(): bool {
  const type = findAttribute(Name.TYPE);
  if (!type) return false;
  if (hasOtherSpellings(type.start, type.end)) decline();
  return type.end - type.start === usize('hidden'.length) && spellsInAnyCase(type.start, 'hidden');
}
