// Lists a document's start tags as the scanner passes them, so that a reader can have some without a tree.

import { Name } from '../html/Name';
import { find } from './bytes';
import { groups, RAW_TEXT } from './groups';
import { lineEndsIn } from './lines';
import { knownName, otherName } from './names';
import { rawTextEnd } from './rawText';
import { sourceStart } from './source';
import * as tokenizer from './tokenizer';
import { Vector } from './Vector';

@unmanaged
class ListedTag {
  start: usize;
  name: u16;
  isInTemplate: bool;
  /** Whether it is written as `<a/>` where that ends an element. */
  isEmpty: bool;
}

const BYTES = 8;
let tags = changetype<Vector>(0);

export function startTags(): void {
  tags = new Vector();
}

/** For the current start tag. */
export function listTag(name: Name, isInTemplate: bool, isEmpty: bool): void {
  const tag = changetype<ListedTag>(tags.extend(BYTES));
  tag.start = tokenizer.tokenStart;
  tag.name = u16(name);
  tag.isInTemplate = isInTemplate;
  tag.isEmpty = isEmpty;
}

/** Where the content of each name's last element ended, by the name's number. 0 for a name that is not wanted. */
function wantedAmong(names: usize, end: usize): Vector {
  const contentEnds = new Vector();
  for (let start = names; start < end; start = find(start, 0x20) + 1) {
    const known = knownName(start, find(start, 0x20));
    const number = known === Name.OTHER ? otherName(start, find(start, 0x20)) : known;
    while (contentEnds.length <= max(number, Name.COUNT)) contentEnds.push(0);
    contentEnds.put(number, 1);
    if (known === Name.OTHER) contentEnds.put(Name.OTHER, 1);
  }
  return contentEnds;
}

/** An element inside one of its own name gets no content, so that no byte is searched twice for one name. */
function contentEndOf(tag: ListedTag, contentEnds: Vector): usize {
  const name: i32 = tag.name;
  const hasContent = !tag.isEmpty && (name === Name.TEMPLATE || groups.has(RAW_TEXT, name));
  if (!hasContent || tokenizer.tokenEnd <= usize(contentEnds.at(name))) return tokenizer.tokenEnd;
  contentEnds.put(name, i32(rawTextEnd(tokenizer.tokenEnd, name)));
  return contentEnds.at(name);
}

function pushPlace(found: Vector, place: usize): void {
  found.push(i32(place - sourceStart));
}

/**
 * Takes names that are each followed by a space. Returns the address of a count of int32s, and then of those: for each
 * tag with such a name its `TagNumber`s, and for each of its attributes the `AttributeNumber`s.
 */
export function findTags(names: usize, length: usize): usize {
  const contentEnds = wantedAmong(names, names + length);
  const found = new Vector();
  found.push(0);
  let line = 1;
  let lineStart: usize = 0;
  for (let at = tags.start; at < tags.end && length > 0; at += BYTES) {
    const tag = changetype<ListedTag>(at);
    if (contentEnds.at(tag.name) === 0) continue;
    tokenizer.skipTo(tag.start);
    tokenizer.nextToken(false);
    const number = tokenizer.tagNumber(tag.name);
    if (number >= contentEnds.length || contentEnds.at(number) === 0) continue;
    line += lineEndsIn(lineStart, tag.start - sourceStart);
    lineStart = tag.start - sourceStart;
    found.push(tag.name);
    found.push(line);
    found.push(i32(tag.isInTemplate));
    found.push(tokenizer.attributeCount());
    pushPlace(found, tag.start);
    pushPlace(found, tokenizer.tokenEnd);
    pushPlace(found, contentEndOf(tag, contentEnds));
    for (let index = 0; index < tokenizer.attributeCount(); index++) {
      const attribute = tokenizer.attributeAt(index);
      pushPlace(found, attribute.nameStart);
      pushPlace(found, attribute.nameEnd);
      pushPlace(found, attribute.start);
      pushPlace(found, attribute.end);
    }
  }
  found.put(0, found.length - 1);
  return found.start;
}
