// Hashes each paragraph, item, cell and image of a page. Spaces, signs and ASCII case do not count.
import { Vector } from '../../links/assembly/Vector';
import { IN_LANDMARK, LENGTH_SHIFT } from '../codes';
import { BASIS, mix } from './hashing';

const LONGEST: u32 = (1 << (32 - LENGTH_SHIFT)) - 1;
/** An image weighs as much as a line of text. */
const IMAGE_LENGTH: u32 = 40;
const MOST_NAMES = 4;

export let blocks = changetype<Vector>(0);
export let names = changetype<Vector>(0);
export let totalLength: u32 = 0;
let hash = BASIS;
let length: u32 = 0;
let landmarks = 0;
let isName = false;

export function startBlocks(): void {
  blocks = new Vector();
  names = new Vector();
  hash = BASIS;
  totalLength = length = landmarks = 0;
  isName = false;
}

export function endBlock(): void {
  if (length === 0) return;
  const block = (length << LENGTH_SHIFT) | ((hash >>> (32 - LENGTH_SHIFT)) & ~IN_LANDMARK) | u32(landmarks > 0);
  blocks.push(block);
  if (isName && names.length < MOST_NAMES) names.push(block);
  totalLength += length;
  hash = BASIS;
  length = 0;
}

export function setIsName(value: bool): void {
  isName = value;
}

export function countLandmark(isStart: bool): void {
  landmarks = isStart ? landmarks + 1 : max(0, landmarks - 1);
}

export function addLetters(start: usize, end: usize): void {
  for (let at = start; at < end; ) {
    const last = min(end, at + LONGEST - length);
    let sum = hash;
    length += u32(last - at);
    for (; at < last; at++) sum = inline.always(mix(sum, load<u8>(at)));
    hash = sum;
    if (length === LONGEST) endBlock();
  }
}

export function addImageBlock(start: usize, end: usize): void {
  for (let at = start; at < end; at++) hash = inline.always(mix(hash, load<u8>(at)));
  length = IMAGE_LENGTH;
  endBlock();
}
