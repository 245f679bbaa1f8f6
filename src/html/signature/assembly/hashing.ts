import { isDigit, isLetter } from '../../links/assembly/bytes';

export const BASIS: u32 = 0x811c9dc5;
const PRIME: u32 = 0x01000193;

export function mix(hash: u32, value: u32): u32 {
  return (hash ^ value) * PRIME;
}

/** Makes each bit depend on all others, so that hashes can be added up and cut short. */
export function spread(hash: u32): u32 {
  const once = (hash ^ (hash >> 16)) * 0x85ebca6b;
  const twice = (once ^ (once >> 13)) * 0xc2b2ae35;
  return twice ^ (twice >> 16);
}

export function hashOfRange(start: usize, end: usize): u32 {
  let hash = u64(end - start);
  let at = start;
  for (; at + 8 <= end; at += 8) hash = rotl<u64>((hash ^ load<u64>(at)) * 0x9e3779b97f4a7c15, 29);
  let rest = u32(hash ^ (hash >> 32));
  for (; at < end; at++) rest = inline.always(mix(rest, load<u8>(at)));
  return spread(rest);
}

export function isWordByte(code: u32): bool {
  return code >= 0x80 || inline.always(isLetter(code)) || inline.always(isDigit(code));
}

const MOST_LEAD_BYTES: usize = 80;

/** A hash of the first word that has no digit, or 0. A hyphen joins words, so that a UUID is one. */
export function leadOf(start: usize, end: usize): u32 {
  const last = min(end, start + MOST_LEAD_BYTES);
  let hash = BASIS;
  let hasDigit = false;
  for (let at = start; at <= last; at++) {
    const code: u32 = at < last ? load<u8>(at) : 0;
    if (inline.always(isWordByte(code)) || (code === 0x2d && hash !== BASIS)) {
      hash = inline.always(mix(hash, code));
      hasDigit = hasDigit || inline.always(isDigit(code));
    } else if (hash !== BASIS && !hasDigit) return hash | 1;
    else {
      hash = BASIS;
      hasDigit = false;
    }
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
