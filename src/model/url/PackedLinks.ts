import type { RequestDetails } from '../requests.js';
import type { Block } from '../threads/sharedMemory.js';
import { allocate } from '../threads/sharedMemory.js';
import type { Target } from './target.js';

/**
 * A page's links as plain data, laid out so that the known ones can be passed over without touching their text.
 */
export interface PackedLinks {
  /** For each link, `NUMBERS_PER_LINK`: its target's `high` and `low`, its flags, and where its URL ends in `urls`. */
  numbers: Int32Array;
  /** The URLs in ASCII, one straight after the other. */
  urls: Buffer;
  /** `follow`'s data, by the link's index. */
  data?: Map<number, unknown>;
  /** For links that are more than a plain GET, by index. Their `high` and `low` are those of the request's key. */
  requests?: Map<number, RequestDetails>;
}

export const NUMBERS_PER_LINK = 4;
/** The places of a link's numbers. */
export const [HIGH, LOW, FLAGS, URL_END] = [0, 1, 2, 3];

/** Links in a block. A thread that only passes them on makes no view of it. */
export class LinkBlock implements PackedLinks {
  #numbers: Int32Array | undefined;
  #urls: Buffer | undefined;

  constructor(
    readonly block: Block,
    readonly count: number,
    public data?: PackedLinks['data'],
    public requests?: PackedLinks['requests'],
  ) {}

  get numbers(): Int32Array {
    this.#numbers ??= new Int32Array(this.block.memory, this.block.start, this.count * NUMBERS_PER_LINK);
    return this.#numbers;
  }

  get urls(): Buffer {
    const { block, numbers } = this;
    this.#urls ??= Buffer.from(block.memory, block.start + numbers.byteLength, block.length - numbers.byteLength);
    return this.#urls;
  }
}

/** Room for `count` links whose URLs take `urlBytes` together. */
export function allocateLinks(count: number, urlBytes: number): LinkBlock {
  const length = count * NUMBERS_PER_LINK * Int32Array.BYTES_PER_ELEMENT + urlBytes;
  return new LinkBlock(allocate(length) ?? { memory: new ArrayBuffer(length), start: 0, length }, count);
}

export function linkCount({ numbers }: PackedLinks): number {
  return numbers.length / NUMBERS_PER_LINK;
}

/** The offset in `urls` at which the link's URL starts. */
export function urlStart({ numbers }: PackedLinks, index: number): number {
  return index === 0 ? 0 : numbers[(index - 1) * NUMBERS_PER_LINK + URL_END];
}

/** Returns a new string, which does not keep the links' buffer alive. */
export function urlAt(links: PackedLinks, index: number): string {
  return links.urls.toString('latin1', urlStart(links, index), urlStart(links, index + 1));
}

/** The links before `index` must have been set. */
export function setLink(links: PackedLinks, index: number, { url, high, low }: Target, flags: number): void {
  const { numbers, urls } = links;
  const start = urlStart(links, index);
  for (let at = 0; at < url.length; at++) urls[start + at] = url.charCodeAt(at);
  const at = index * NUMBERS_PER_LINK;
  numbers[at + HIGH] = high;
  numbers[at + LOW] = low;
  numbers[at + FLAGS] = flags;
  numbers[at + URL_END] = start + url.length;
}
