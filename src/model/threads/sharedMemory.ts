// Each thread writes what it hands on into shared memory of its own, so that only an address has to cross.

const MEMORY_BYTES = 32 << 20;
const PAGE_BYTES = 2 << 10;
/** The memory begins with a byte for each page, which the owner sets and any thread may clear. */
const PAGES = MEMORY_BYTES / PAGE_BYTES;
const FIRST_PAGE = PAGES / PAGE_BYTES;

/** Bytes that stay as they are until one thread, once, calls `release`. */
export interface Block {
  memory: ArrayBufferLike;
  start: number;
  length: number;
}

let taken: Uint8Array | undefined;
let nextPage = FIRST_PAGE;
/** Pages from here on are used only when those before it are full, and until then take no room. */
let endPage = PAGES / 16;

const pagesFor = (bytes: number): number => Math.ceil(bytes / PAGE_BYTES);

/** The first of `count` free pages in a row from `from` on, or 0. */
function freePages(map: Uint8Array, from: number, count: number): number {
  let first = from;
  for (let page = from; page - first < count; page++) {
    if (page >= endPage) return 0;
    if (map[page] !== 0) first = page + 1;
  }
  return first;
}

/** Undefined when this thread's memory has no room. */
export function allocate(length: number): Block | undefined {
  taken ??= new Uint8Array(new SharedArrayBuffer(MEMORY_BYTES), 0, PAGES);
  const count = pagesFor(length);
  const first = freePages(taken, nextPage, count) || freePages(taken, FIRST_PAGE, count);
  if (first === 0) {
    if (endPage === PAGES || length > MEMORY_BYTES / 4) return undefined;
    endPage *= 2;
    return allocate(length);
  }
  nextPage = first + count;
  for (let page = first; page < nextPage; page++) taken[page] = 1;
  return { memory: taken.buffer, start: first * PAGE_BYTES, length };
}

/** Frees the block, but for its first `kept` bytes. Memory that is not shared is left to the garbage collector. */
export function release(block: Block, kept: number = 0): void {
  const { memory, start, length } = block;
  if (!(memory instanceof SharedArrayBuffer)) return;
  const map = new Uint8Array(memory, 0, PAGES);
  for (let page = pagesFor(start + kept); page < pagesFor(start + length); page++) map[page] = 0;
  block.length = kept;
}

export function bytesOf({ memory, start, length }: Block): Buffer {
  return Buffer.from(memory, start, length);
}

/** With shared memory on either side, `set` and `copy` may move a byte at a time, and take ten times as long. */
export function copyBytes(source: Uint8Array, target: Buffer, at: number = 0): Buffer {
  return source.length === 0 ? target : target.fill(source, at, at + source.length);
}

/** A copy that owns its whole ArrayBuffer. */
export function ownCopy(bytes: Uint8Array): Buffer {
  return copyBytes(bytes, Buffer.allocUnsafeSlow(bytes.length));
}
