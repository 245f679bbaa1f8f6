// The libraries run on a thread beside the caller's. Their memory never shrinks, and one that has trapped cannot be
// started again, so only ending the thread puts that right. It is also the only way to stop them at a time limit.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { ConvertOptions, DocumentType, UnreadableDocument } from '../api/documents.js';
import { codeOf, messageOf } from '../api/errors.js';
import { threadFile } from '../model/packageFile.js';
import { DEFAULT_TIMEOUT_MS, MOST_MEMORY_MB } from './limits.js';

export interface ConverterTask {
  type: Exclude<DocumentType, 'text' | 'markdown'>;
  body: Uint8Array;
  url: string;
  linksOnly?: boolean;
}

export interface ConverterAnswer<Value = unknown> {
  value: Value | UnreadableDocument;
  /** The thread is to be given no further task. */
  isSpent: boolean;
}

export const OUT_OF_MEMORY = `reading it takes over ${MOST_MEMORY_MB} MiB of memory`;

let worker: Worker | undefined;
let turn: Promise<unknown> = Promise.resolve();

async function run<Value>(task: ConverterTask, timeout: number): Promise<Value | UnreadableDocument> {
  const { type } = task;
  const resourceLimits = { maxOldGenerationSizeMb: MOST_MEMORY_MB };
  const thread = worker ?? new Worker(threadFile('documents'), { execArgv: [], resourceLimits });
  const signal = Number.isFinite(timeout) ? AbortSignal.timeout(timeout) : undefined;
  const body = new Uint8Array(task.body);
  worker = undefined;
  thread.ref();
  thread.postMessage({ ...task, body }, [body.buffer]);
  try {
    const [{ value, isSpent }] = (await once(thread, 'message', { signal })) as [ConverterAnswer<Value>];
    if (!isSpent) worker = thread;
    return value;
  } catch (error) {
    if (signal?.aborted) return { type, problem: 'oversized', reason: `reading it takes over ${timeout} ms` };
    if (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') return { type, problem: 'oversized', reason: OUT_OF_MEMORY };
    return { type, problem: 'damaged', reason: `the converter failed: ${messageOf(error)}` };
  } finally {
    if (worker) thread.unref();
    else await thread.terminate();
  }
}

/** Tasks take turns, and the time limit counts from the start of a turn. */
export function onConverterThread<Value>(
  task: ConverterTask,
  { timeout = DEFAULT_TIMEOUT_MS }: ConvertOptions,
): Promise<Value | UnreadableDocument> {
  const result = turn.then(() => run<Value>(task, timeout));
  turn = result.catch(() => {});
  return result;
}
