import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { MOST_MEMORY_MB } from './limits.js';

const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const PAGES_PER_MB = 16;

const memories = new Map<string, { buffer: ArrayBufferLike }>();

function readNumber(bytes: Buffer, start: number): [value: number, end: number] {
  let [value, at] = [0, start];
  do value += (bytes[at] & 0x7f) * 128 ** (at - start);
  while (bytes[at++] & 0x80);
  return [value, at];
}

const threeBytes = (value: number): number[] => [(value & 0x7f) | 0x80, ((value >> 7) & 0x7f) | 0x80, value >> 14];

/** Gives the module's memory a maximum, since Node's resource limits do not count it. */
function withMemoryLimit(module: Buffer): Buffer {
  for (let at = HEADER_BYTES; at < module.length; ) {
    const [size, start] = readNumber(module, at + 1);
    if (module[at] === MEMORY_SECTION) {
      const [least] = readNumber(module, start + 2);
      // One memory, which has a maximum.
      const section = [1, 1, ...threeBytes(least), ...threeBytes(MOST_MEMORY_MB * PAGES_PER_MB)];
      return Buffer.concat([
        module.subarray(0, at + 1),
        Buffer.from([section.length, ...section]),
        module.subarray(start + size),
      ]);
    }
    at = start + size;
  }
  return module;
}

/** Starts a library that wasm-bindgen has made, once. `file` is its module, as it would be imported. */
export function startLibrary(
  file: string,
  initSync: (options: { module: Buffer<ArrayBuffer> }) => { memory: { buffer: ArrayBufferLike } },
): void {
  if (memories.has(file)) return;
  const module = withMemoryLimit(readFileSync(createRequire(import.meta.url).resolve(file))) as Buffer<ArrayBuffer>;
  memories.set(file, initSync({ module }).memory);
}

export function memoryInUseMb(): number {
  return [...memories.values()].reduce((sum, { buffer }) => sum + buffer.byteLength / 2 ** 20, 0);
}
