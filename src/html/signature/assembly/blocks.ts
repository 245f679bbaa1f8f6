// Hashes each paragraph, item, cell and image of a page. Spaces, signs and ASCII case do not count.
import { copy } from '../../links/assembly/bytes';
import { Vector } from '../../links/assembly/Vector';
import { IN_LANDMARK, LENGTH_SHIFT } from '../codes';
import { hashOfRange } from './hashing';

const LONGEST: u32 = (1 << (32 - LENGTH_SHIFT)) - 1;
/** An image weighs as much as a line of text. */
const IMAGE_LENGTH: u32 = 40;
const MOST_NAMES = 4;

export let blocks = changetype<Vector>(0);
export let names = changetype<Vector>(0);
export let totalLength: u32 = 0;
/** The letters of the current block. */
const LETTERS = memory.data(LONGEST + 32, 16);
let length: u32 = 0;
let landmarks = 0;
let isName = false;

export function startBlocks(): void {
  blocks = new Vector();
  names = new Vector();
  totalLength = length = landmarks = 0;
  isName = false;
}

function addBlock(hash: u32, weight: u32): void {
  const block = (weight << LENGTH_SHIFT) | ((hash >>> (32 - LENGTH_SHIFT)) & ~IN_LANDMARK) | u32(landmarks > 0);
  blocks.push(block);
  if (isName && names.length < MOST_NAMES) names.push(block);
  totalLength += weight;
  length = 0;
}

export function endBlock(): void {
  if (length > 0) addBlock(hashOfRange(LETTERS, LETTERS + length), length);
}

export function setIsName(value: bool): void {
  isName = value;
}

export function countLandmark(isStart: bool): void {
  landmarks = isStart ? landmarks + 1 : max(0, landmarks - 1);
}

export function addLetters(start: usize, end: usize): void {
  for (let at = start; at < end; ) {
    const count = min<usize>(end - at, LONGEST - length);
    inline.always(copy(LETTERS + length, at, count));
    at += count;
    length += u32(count);
    if (length === LONGEST) endBlock();
  }
}

export function addImageBlock(start: usize, end: usize): void {
  addBlock(hashOfRange(start, end), IMAGE_LENGTH);
}
