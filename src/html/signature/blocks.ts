// A page's text as numbers, by which a later run tells what the page has kept, lost and gained.

import { Core, type Exports } from '../links/Core.js';
import { Field, LENGTH_SHIFT } from './codes.js';

/** The collection in which each page stores its `Blocks`. */
export const BLOCKS = '.blocks';

export interface Blocks {
  /** The longest paragraphs, items, cells and images, each once, the shortest first. */
  all: Uint32Array;
  /** The title and the first `h1` headings. */
  names: number[];
}

/** assembly/index.ts */
interface BlockExports extends Exports {
  readBlocks(): number;
}

const MOST_BLOCKS = 256;

const core = new Core<BlockExports>('signature');

/** In bytes of letters and digits. */
export function lengthOf(block: number): number {
  return block >>> LENGTH_SHIFT;
}

export function totalLength(blocks: number[]): number {
  return blocks.reduce((total, block) => total + lengthOf(block), 0);
}

/** Blocks below this one may have been left out for want of room. */
export function cutoffOf({ all }: Blocks): number {
  return all.length < MOST_BLOCKS ? 0 : all[0];
}

/** `html` is UTF-8. Answers with the length of all its blocks, and their stored form. */
export function readBlocks(html: Buffer): { length: number; record: string } {
  const fields = core.load(html).readBlocks() >>> 2;
  const { numbers } = core;
  const listAt = (field: Field): Uint32Array =>
    new Uint32Array(
      numbers.buffer,
      numbers[fields + field],
      (numbers[fields + field + 1] - numbers[fields + field]) / 4,
    );
  const all = listAt(Field.BLOCKS).sort();
  let first = all.length;
  for (let at = all.length - 1; at >= 0 && all.length - first < MOST_BLOCKS; at--) {
    if (all[at] !== all[first]) all[--first] = all[at];
  }
  const start = all.byteOffset + first * 4;
  const packed = core.bytes.toString('base64', start, all.byteOffset + all.byteLength);
  const record = `{"names":[${listAt(Field.NAMES).join()}],"all":"${packed}"}`;
  const length = numbers[fields + Field.LENGTH];
  core.release();
  return { length, record };
}

export function parseBlocks(record: string): Blocks {
  const { names, all }: { names: number[]; all: string } = JSON.parse(record);
  return { names, all: new Uint32Array(Uint8Array.from(Buffer.from(all, 'base64')).buffer) };
}
