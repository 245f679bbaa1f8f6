import { Name } from '../html/Name';
import { lowerCase } from './bytes';
import { StringSet } from './StringSet';

const SLOT_BITS = 12;
/** The number in each slot, and each number's name, filled up with zeros. */
const SLOTS = memory.data(1 << SLOT_BITS);
const SPELLINGS = memory.data(256 * 16, 16);

let others: StringSet | null = null;

/** The address of 16 bytes: the name in lower case, and zeros. */
export function spellingOf(name: Name): usize {
  return SPELLINGS + (name << 4);
}

function keyOf(start: usize, length: usize): v128 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.and(lowerCase(v128.load(start)), i8x16.lt_s(lanes, i8x16.splat(i8(length))));
}

function slotOf(key: v128): usize {
  return usize(((i64x2.extract_lane(key, 0) + i64x2.extract_lane(key, 1)) * 0x9e3779b97f4a7c15) >>> (64 - SLOT_BITS));
}

/** Takes the names after `Name.OTHER`, each followed by a space. */
export function defineNames(list: usize): void {
  let start = list;
  for (let name = 1; name < Name.COUNT; name++) {
    let end = start;
    while (load<u8>(end) !== 0x20) end++;
    const key = keyOf(start, end - start);
    let slot = slotOf(key);
    while (load<u8>(SLOTS + slot) !== 0) slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
    store<u8>(SLOTS + slot, name);
    v128.store(inline.always(spellingOf(name)), key);
    start = end + 1;
  }
}

/** Looks a name up, ignoring case. */
export function knownName(start: usize, end: usize): Name {
  // A NUL at the end would pass for the filling.
  if (end - start > 16 || load<u8>(end - 1) === 0) return Name.OTHER;
  const key = inline.always(keyOf(start, end - start));
  let slot = inline.always(slotOf(key));
  let name: i32 = load<u8>(SLOTS + slot);
  while (name !== Name.OTHER && v128.any_true(v128.xor(key, v128.load(inline.always(spellingOf(name)))))) {
    slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
    name = load<u8>(SLOTS + slot);
  }
  return name;
}

/** A quick test, which spares most look-ups. */
export function hasInitialOf(start: usize, name: Name): bool {
  return (load<u8>(start) | 0x20) === load<u8>(inline.always(spellingOf(name)));
}

export function forgetOtherNames(): void {
  others = null;
}

/** The names that were numbered from `Name.COUNT` on, in lower case. */
export function otherNames(): StringSet {
  if (!others) others = new StringSet(0);
  return changetype<StringSet>(others);
}

/** Numbers a name that is not known. */
export function otherName(start: usize, end: usize): i32 {
  const names = otherNames();
  const length = end - start;
  const draft = names.draft(length);
  for (let at: usize = 0; at < length; at += 16) v128.store(draft + at, lowerCase(v128.load(start + at)));
  return Name.COUNT + names.add(length);
}

/** Bits for each known name, by which to ask quickly whether it is one of a group. */
@unmanaged
export class NameGroups {
  static at(table: usize): NameGroups {
    return changetype<NameGroups>(table);
  }

  add(group: u32, names: StaticArray<i32>): void {
    for (let index = 0; index < names.length; index++) {
      const address = changetype<usize>(this) + (names[index] << 2);
      store<u32>(address, load<u32>(address) | group);
    }
  }

  @inline
  of(name: i32): u32 {
    return name < Name.COUNT ? load<u32>(changetype<usize>(this) + (name << 2)) : 0;
  }

  @inline
  has(group: u32, name: i32): bool {
    return (this.of(name) & group) !== 0;
  }
}
