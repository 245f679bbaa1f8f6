import { Escaping, Mark } from '../html/codes';
import { Name } from '../html/Name';
import { isVerbatim } from './bytes';
import { sourceStart } from './source';
import { Vector } from './Vector';

/** A range of the document that TypeScript may want to read. `MarkByte` and `MarkNumber` repeat this layout. */
@unmanaged
export class MarkedRange {
  type: u8;
  escaping: u8;
  tag: u8;
  attribute: u8;
  start: u32;
  end: u32;
  extra: i32;
}

let marks = changetype<Vector>(0);
let policies = 0;

export function clearMarks(): void {
  marks = new Vector();
  policies = 0;
}

/** How many marks may name a referrer policy. */
export function policyCount(): i32 {
  return policies;
}

export function addPolicy(type: Mark, start: usize, end: usize): MarkedRange {
  policies++;
  return addMark(type, start, end, Escaping.ATTRIBUTE);
}

export function markCount(): i32 {
  return i32(marks.size >> 4);
}

export function markAt(index: i32): MarkedRange {
  return changetype<MarkedRange>(marks.start + (index << 4));
}

/** The returned range is valid until the next mark is added. */
export function addMark(type: Mark, start: usize, end: usize, escaping: Escaping): MarkedRange {
  const mark = changetype<MarkedRange>(marks.extend(16));
  mark.type = u8(type);
  mark.escaping = u8(escaping);
  mark.tag = mark.attribute = u8(Name.OTHER);
  mark.start = u32(start - sourceStart);
  mark.end = u32(end - sourceStart);
  mark.extra = -1;
  return mark;
}

/** Finds the marks whose text needs no decoding. */
export function noteVerbatim(): void {
  for (let index = 0; index < markCount(); index++) {
    const mark = markAt(index);
    if (isVerbatim(sourceStart + mark.start, sourceStart + mark.end)) mark.escaping = u8(Escaping.VERBATIM);
  }
}
