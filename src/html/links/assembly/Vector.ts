/** Bytes that grow at their end. The heap is emptied for each document, so nothing is ever freed. */
@unmanaged
export class Vector {
  start: usize = heap.alloc(256);
  size: usize = 0;
  private capacity: usize = 256;

  @inline
  get end(): usize {
    return this.start + this.size;
  }

  /** Makes room for `bytes` more, which may move the content, and returns the end. */
  @inline
  reserve(bytes: usize): usize {
    if (this.size + bytes > this.capacity) this.grow(bytes);
    return this.end;
  }

  /** Returns the address of the new bytes. */
  @inline
  extend(bytes: usize): usize {
    const address = this.reserve(bytes);
    this.size += bytes;
    return address;
  }

  @inline
  get length(): i32 {
    return i32(this.size >> 2);
  }

  /** The methods from here on treat the bytes as a list of int32s. */
  @inline
  push(value: i32): void {
    store<i32>(this.extend(4), value);
  }

  @inline
  at(index: i32): i32 {
    return load<i32>(this.start + (usize(index) << 2));
  }

  @inline
  put(index: i32, value: i32): void {
    store<i32>(this.start + (usize(index) << 2), value);
  }

  private grow(bytes: usize): void {
    this.capacity = max(this.size + bytes, this.capacity + (this.capacity >> 1));
    this.start = heap.realloc(this.start, this.capacity);
  }
}
