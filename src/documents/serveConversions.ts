import type { MessagePort } from 'node:worker_threads';
import type { UnreadableDocument } from '../api/documents.js';
import { messageOf } from '../api/errors.js';
import { type ConverterAnswer, type ConverterTask, OUT_OF_MEMORY } from './ConverterThread.js';
import { UnreadableError } from './UnreadableError.js';
import { memoryInUseMb } from './wasm.js';

/** A thread whose libraries hold more is replaced, which gives the memory back. */
const MOST_IDLE_MB = 256;

async function read({ type, body, url, linksOnly }: ConverterTask): Promise<unknown> {
  const bytes = Buffer.from(body.buffer);
  if (type !== 'pdf') return (await import('./office/readOffice.js')).readOffice(bytes, url, type);
  const { readPdf, readLinks } = await import('./pdf/readPdf.js');
  return linksOnly ? readLinks(bytes, url) : readPdf(bytes, url);
}

function failureOf({ type }: ConverterTask, error: unknown): UnreadableDocument {
  if (error instanceof UnreadableError) return { type, problem: error.problem, reason: error.message };
  // A library that is refused memory says nothing of it, and just traps.
  if (memoryInUseMb() > MOST_IDLE_MB) return { type, problem: 'oversized', reason: OUT_OF_MEMORY };
  return { type, problem: 'damaged', reason: `the ${type.toUpperCase()} file is damaged (${messageOf(error)})` };
}

/** Answers each task once. It runs on the converter's thread. */
export function serveConversions(port: MessagePort): void {
  let fail: ((error: unknown) => void) | undefined;
  // A trap in an asynchronous call of the library rejects nothing.
  process.on('uncaughtException', (error) => fail?.(error));
  port.on('message', (task: ConverterTask) => {
    const answer = (value: unknown, hasTrapped: boolean): void => {
      fail = undefined;
      port.postMessage({ value, isSpent: hasTrapped || memoryInUseMb() > MOST_IDLE_MB } satisfies ConverterAnswer);
    };
    fail = (error): void => answer(failureOf(task, error), !(error instanceof UnreadableError));
    read(task).then((value) => answer(value, false), fail);
  });
}
