import { DASH, isDigit, lanesOf } from '../../links/assembly/bytes';
import { digitMask, letterMask } from './lanes';

export const BASIS: u32 = 0x811c9dc5;
const PRIME: u32 = 0x01000193;
const MULTIPLIER: u64 = 0x9e3779b97f4a7c15;

export function mix(hash: u32, value: u32): u32 {
  return (hash ^ value) * PRIME;
}

/** Makes each bit depend on all others, so that hashes can be added up and cut short. */
export function spread(hash: u32): u32 {
  const once = (hash ^ (hash >> 16)) * 0x85ebca6b;
  const twice = (once ^ (once >> 13)) * 0xc2b2ae35;
  return twice ^ (twice >> 16);
}

/** May read up to 8 bytes past the range. */
export function hashOfRange(start: usize, end: usize): u32 {
  let hash = u64(end - start);
  let at = start;
  for (; at + 8 <= end; at += 8) hash = rotl<u64>((hash ^ load<u64>(at)) * MULTIPLIER, 29);
  hash = (hash ^ (load<u64>(at) & ((u64(1) << (u64(end - at) * 8)) - 1))) * MULTIPLIER;
  return inline.always(spread(u32(hash ^ (hash >> 32))));
}

/** A hash of the first word that has no digit, among the first 32 bytes, or 0. A hyphen joins words, so that a UUID is one. */
export function leadOf(start: usize, end: usize): u32 {
  const first = v128.load(start);
  const second = v128.load(start, 16);
  const within = u32((u64(1) << min<usize>(end - start, 32)) - 1);
  const digits = inline.always(digitMask(first)) | (inline.always(digitMask(second)) << 16);
  const letters = inline.always(letterMask(first)) | (inline.always(letterMask(second)) << 16);
  const hyphens = i8x16.bitmask(lanesOf(first, DASH)) | (i8x16.bitmask(lanesOf(second, DASH)) << 16);
  const joined = (letters | digits | hyphens) & within;
  for (let rest = (letters | digits) & within; rest !== 0; ) {
    const from = ctz(rest);
    const length = ctz(~(joined >> from));
    const word = u32((u64(1) << length) - 1) << from;
    if ((word & digits) === 0) return inline.always(hashOfRange(start + from, start + from + length)) | 1;
    rest &= ~word;
  }
  return 0;
}

/** A hash of the first name in a `class` or an `id`, without the digits by which pages differ. */
export function hashOfName(start: usize, end: usize): u32 {
  let hash = BASIS;
  for (let at = start; at < end && load<u8>(at) > 0x20; at++) {
    if (!inline.always(isDigit(load<u8>(at)))) hash = inline.always(mix(hash, load<u8>(at)));
  }
  return hash;
}
