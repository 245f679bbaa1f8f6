import { readFileSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Payload } from '../fetching.js';
import { bytesOf, ownCopy, release } from '../threads/sharedMemory.js';

/** Whoever has asked for a body calls this once, when it has been read. */
export function discardPayload(payload: Payload | undefined): void {
  if (payload && 'memory' in payload) release(payload);
  else if (payload && 'file' in payload && payload.temporary) rmSync(payload.file, { force: true });
}

/** The bytes may lie in shared memory, and then last only until the payload is discarded. */
export function peekPayload(payload: Payload | undefined): Buffer {
  if (!payload) return Buffer.alloc(0);
  if ('memory' in payload) return bytesOf(payload);
  if ('file' in payload) return readFileSync(payload.file);
  return Buffer.from(payload.bytes.buffer, payload.bytes.byteOffset, payload.bytes.byteLength);
}

/** Discards the payload, and returns bytes that last. */
export function takePayload(payload: Payload | undefined): Buffer {
  const bytes = payload && 'memory' in payload ? ownCopy(bytesOf(payload)) : peekPayload(payload);
  discardPayload(payload);
  return bytes;
}

/** Whether a kept body is there, with the length that its name gives. */
export function isWhole(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.size === Number(basename(file).split('-')[1]);
}
