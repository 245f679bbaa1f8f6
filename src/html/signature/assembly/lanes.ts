// Sorts 16 bytes at a step. A mask has a bit for each lane.
import { lanesBetween } from '../../links/assembly/bytes';

/** For each mask of eight lanes, the numbers of the lanes that it has. */
const SHUFFLES = memory.data(256 * 8, 8);
for (let mask = 0; mask < 256; mask++) {
  let next = SHUFFLES + mask * 8;
  for (let lane = 0; lane < 8; lane++) if (mask & (1 << lane)) store<u8>(next++, lane);
}

export function firstLanes(count: usize): u32 {
  return (1 << u32(min<usize>(count, 16))) - 1;
}

export function digitMask(block: v128): u32 {
  return i8x16.bitmask(lanesBetween(block, 0x30, 0x39));
}

/** ASCII letters, and every byte of a character beyond ASCII. */
export function letterMask(block: v128): u32 {
  return i8x16.bitmask(v128.or(block, lanesBetween(v128.or(block, i8x16.splat(0x20)), 0x61, 0x7a)));
}

/** Writes the lanes of `mask` side by side, and up to 8 bytes too many. Returns their end. */
export function storeLanes(to: usize, block: v128, mask: u32): usize {
  const middle = to + popcnt(mask & 0xff);
  v128.store64_lane(to, i8x16.swizzle(block, v128.load64_zero(SHUFFLES + (mask & 0xff) * 8)), 0);
  const upper = i64x2.splat(i64x2.extract_lane(block, 1));
  v128.store64_lane(middle, i8x16.swizzle(upper, v128.load64_zero(SHUFFLES + (mask >> 8) * 8)), 0);
  return to + popcnt(mask);
}
