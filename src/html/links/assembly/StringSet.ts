import { areEqual } from './bytes';
import { Vector } from './Vector';

let seed: u64 = 0;

/** With a seed that a page cannot know, it cannot choose strings that all want one slot. */
export function setSeed(value: u32): void {
  seed = (u64(value) + 1) * 0x9e3779b97f4a7c15;
}

/** Also zeroes the 8 bytes after the string. */
function hashOf(start: usize, length: usize): u32 {
  store<u64>(start + length, 0);
  let hash = seed + length;
  for (let at: usize = 0; at < length; at += 8) {
    hash = (hash ^ load<u64>(start + at)) * (seed | 1);
    hash ^= hash >> 29;
  }
  return u32((hash * 0x9e3779b97f4a7c15) >> 32);
}

/** Numbers distinct strings from 0 on. Write one to `draft()`, then call `add`. */
@unmanaged
export class StringSet {
  count: i32 = 0;
  /** Each slot holds a hash, and a string's number plus 1. */
  private slots: usize = 0;
  private mask: u32 = 0;
  /** Where each string starts in `text`, and where the last ends. */
  readonly bounds: Vector = new Vector();
  readonly text: Vector = new Vector();

  constructor(expected: i32) {
    this.resize(max<u32>(64, 2 << (31 - clz(expected | 1))));
    this.bounds.reserve(usize(expected + 1) << 2);
    this.bounds.push(0);
  }

  @inline
  draft(mostBytes: usize): usize {
    return this.text.reserve(mostBytes + 32);
  }

  @inline
  startOf(index: i32): usize {
    return this.text.start + this.bounds.at(index);
  }

  @inline
  lengthOf(index: i32): usize {
    return this.bounds.at(index + 1) - this.bounds.at(index);
  }

  add(length: usize): i32 {
    const draft = this.text.end;
    const hash = hashOf(draft, length);
    let place = hash;
    let slot = this.slotAt(place);
    for (; load<i32>(slot, 4) !== 0; slot = this.slotAt(++place)) {
      if (load<u32>(slot) !== hash) continue;
      const index = load<i32>(slot, 4) - 1;
      if (this.lengthOf(index) === length && areEqual(this.startOf(index), draft, length)) return index;
    }
    store<u32>(slot, hash);
    store<i32>(slot, ++this.count, 4);
    this.text.size += length;
    this.bounds.push(i32(this.text.size));
    if (u32(this.count) * 4 > this.mask * 3) this.resize((this.mask + 1) << 1);
    return this.count - 1;
  }

  @inline
  private slotAt(place: u32): usize {
    return this.slots + ((place & this.mask) << 3);
  }

  private resize(size: u32): void {
    const old = this.slots;
    const oldEnd = old === 0 ? old : old + ((this.mask + 1) << 3);
    this.slots = heap.alloc(size << 3);
    this.mask = size - 1;
    memory.fill(this.slots, 0, size << 3);
    for (let from = old; from < oldEnd; from += 8) {
      if (load<i32>(from, 4) === 0) continue;
      let place = load<u32>(from);
      while (load<i32>(this.slotAt(place), 4) !== 0) place++;
      store<u64>(this.slotAt(place), load<u64>(from));
    }
  }
}
