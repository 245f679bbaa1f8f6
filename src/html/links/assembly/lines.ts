import { lanesOf } from './bytes';
import { sourceStart } from './source';

/** How many lines end between two places of the document. A line ends with LF, CRLF or CR. */
export function lineEndsIn(from: usize, to: usize): i32 {
  const end = sourceStart + to;
  let count = 0;
  for (let at = sourceStart + from; at < end; at += 16) {
    const block = v128.load(at);
    const loneReturns = v128.andnot(lanesOf(block, 0x0d), lanesOf(v128.load(at, 1), 0x0a));
    const found = i8x16.bitmask(v128.or(lanesOf(block, 0x0a), loneReturns));
    count += popcnt(end - at < 16 ? found & ((1 << i32(end - at)) - 1) : found);
  }
  return count;
}
