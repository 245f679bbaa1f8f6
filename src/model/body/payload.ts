import { readFileSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Payload } from '../fetching.js';

export function discardPayload(payload: Payload | undefined): void {
  if (payload && 'file' in payload && payload.temporary) rmSync(payload.file, { force: true });
}

export function takePayload(payload: Payload | undefined): Buffer {
  if (!payload) return Buffer.alloc(0);
  if ('bytes' in payload) return Buffer.from(payload.bytes.buffer, payload.bytes.byteOffset, payload.bytes.byteLength);
  const bytes = readFileSync(payload.file);
  discardPayload(payload);
  return bytes;
}

/** Whether a kept body is there, with the length that its name gives. */
export function isWhole(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.size === Number(basename(file).split('-')[1]);
}
