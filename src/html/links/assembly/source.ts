import { forgetOtherNames } from './names';

/** What follows the document, `>"'<` over and over, ends every search. */
const SENTINELS: u32 = 0x3c27223e;
const SENTINEL_BYTES = 64;

/** The addresses of the document. */
export let sourceStart: usize = 0;
export let sourceEnd: usize = 0;

/** Forgets the last document, and returns the address to which the next is to be written. */
export function allocateSource(length: usize): usize {
  heap.reset();
  forgetOtherNames();
  sourceStart = heap.alloc(length + SENTINEL_BYTES);
  sourceEnd = sourceStart + length;
  for (let at = 0; at < SENTINEL_BYTES; at += 4) store<u32>(sourceEnd + at, SENTINELS);
  return sourceStart;
}
