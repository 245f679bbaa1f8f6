// The distinct targets of a document's marks, and the lists of its links and assets.
import { spread } from '../../signature/assembly/hashing';
import { Mark } from '../html/codes';
import { areEqual, copy, HASH } from './bytes';
import { markAt, markCount } from './marks';
import { baseLength, resolvePlain } from './plainUrl';
import { StringSet } from './StringSet';
import { sourceStart } from './source';
import { Vector } from './Vector';

let targets = changetype<StringSet>(0);
/** For each target a byte, with a bit for each list that it is in. */
let listed = changetype<Vector>(0);
let links = changetype<Vector>(0);
let assets = changetype<Vector>(0);
let listedBytes: usize = 0;

export function startTargets(): void {
  listed = new Vector();
  links = new Vector();
  assets = new Vector();
  listedBytes = 0;
  // Made last, so that its text can grow in place.
  listed.reserve(markCount());
  links.reserve(markCount() << 2);
  targets = new StringSet(markCount());
}

/** Where to write a URL before `addTarget`. */
export function draftTarget(length: usize): usize {
  return targets.draft(length);
}

export function addTarget(length: usize): i32 {
  const target = targets.add(length);
  if (usize(target) === listed.size) store<u8>(listed.extend(1), 0);
  return target;
}

export function targetCount(): i32 {
  return targets.count;
}

export function targetText(): usize {
  return targets.text.start;
}

export function targetBounds(): usize {
  return targets.bounds.start;
}

/** How many marks are one URL each. */
export function urlCount(): i32 {
  let count = 0;
  for (let index = 0; index < markCount(); index++) count += i32(markAt(index).type <= u8(Mark.ASSET));
  return count;
}

function isOwnFragment(start: usize, end: usize): bool {
  return start === end || load<u8>(start) === HASH;
}

/** Gives each mark with a plain URL its target. A base must have been set. */
export function resolveMarks(withFragments: bool): void {
  for (let index = 0; index < markCount(); index++) {
    const mark = markAt(index);
    if (mark.type > u8(Mark.ASSET)) continue;
    const start = sourceStart + mark.start;
    const end = sourceStart + mark.end;
    if (isOwnFragment(start, end) && (!withFragments || mark.type === u8(Mark.ASSET))) continue;
    const draft = targets.draft(baseLength + (end - start));
    const draftEnd = resolvePlain(draft, start, end);
    if (draftEnd !== 0) mark.extra = addTarget(draftEnd - draft);
  }
}

export function listTarget(target: i32, isAsset: bool): void {
  const bit: u8 = isAsset ? 2 : 1;
  const bits = load<u8>(listed.start + target);
  if ((bits & bit) !== 0) return;
  store<u8>(listed.start + target, bits | bit);
  (isAsset ? assets : links).push(target);
  listedBytes += targets.lengthOf(target);
}

/** Lists the targets of the marks from `from` on. Returns the first mark that TypeScript must read, or -1. */
export function listMarks(from: i32, withFragments: bool): i32 {
  for (let index = from; index < markCount(); index++) {
    const mark = markAt(index);
    if (mark.type >= u8(Mark.ANCHOR)) continue;
    if (mark.type > u8(Mark.ASSET)) return index;
    if (!withFragments && isOwnFragment(sourceStart + mark.start, sourceStart + mark.end)) continue;
    if (mark.extra < 0) return index;
    listTarget(mark.extra, mark.type === u8(Mark.ASSET));
  }
  return -1;
}

export function linkCount(): i32 {
  return links.length;
}

export function assetCount(): i32 {
  return assets.length;
}

export function listedUrlBytes(): usize {
  return listedBytes;
}

/** The hash of `targetOf`, for ASCII that a zero follows. */
function storeHash(to: usize, url: usize, length: usize): void {
  let high: u32 = 0x243f6a88 ^ u32(length);
  let low: u32 = 0x13198a2e;
  for (let at = url; at < url + length; at += 2) {
    const pair = u32(load<u8>(at)) | (u32(load<u8>(at, 1)) << 16);
    high = rotl<u32>((high ^ pair) * 0x9e3779b1, 15) + low;
    low = rotl<u32>((low ^ high) * 0x85ebca77, 13);
  }
  high = spread(high ^ spread(low));
  store<u32>(to, high);
  store<u32>(to, spread(low ^ high), 4);
}

/**
 * Lays out the links and then the assets as `PackedLinks`, and returns their address. In place of its flags, each
 * has 1 if its URL starts with the `prefixLength` bytes at `prefix`.
 */
export function packTargets(prefix: usize, prefixLength: usize): usize {
  const count = links.length + assets.length;
  const packed = heap.alloc(usize(count << 4) + listedBytes + 16);
  const urls = packed + (count << 4);
  let url = urls;
  for (let index = 0; index < count; index++) {
    const target = index < links.length ? links.at(index) : assets.at(index - links.length);
    const length = targets.lengthOf(target);
    const numbers = packed + (index << 4);
    copy(url, targets.startOf(target), length);
    store<u8>(url + length, 0);
    storeHash(numbers, url, length);
    store<i32>(numbers, i32(length >= prefixLength && areEqual(url, prefix, prefixLength)), 8);
    url += length;
    store<u32>(numbers, url - urls, 12);
  }
  return packed;
}
