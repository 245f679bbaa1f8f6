import { MessageChannel, type MessagePort, workerData } from 'node:worker_threads';
import { messageOf, PageLimitError } from '../../api/errors.js';
import type { Bodies } from '../../model/fetching.js';
import { moved } from '../../model/threads/openPiscina.js';
import { buffersOf, type ParseResult } from '../../model/Visit.js';
import { PageReader, type ThinkingPlugin } from '../../thinkers/PageReader.js';
import { Progress } from '../../thinkers/Progress.js';
import type { Batch, BatchResult, ThinkerSetup, ThinkerTask, ThinkResult } from '../../thinkers/protocol.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { loadWatched, watchThread } from '../../thinkers/watchPlugins.js';
import { featureNamed } from '../listedFeatures.js';

export { drain } from '../../thinkers/watchPlugins.js';

/** A batch that has run this long starts no further task. The pool sizes batches to take less than half of it. */
const MOST_BATCH_MS = 100;

const setup = workerData as ThinkerSetup & { thinking: Int32Array };
const plugins = new Map<number, ThinkingPlugin>();
const parts = new Map<string, ThinkerPart>();
let loading: Promise<PageReader> | undefined;

/** Memory that is moved into a closed port is freed at once, and not only at the next full garbage collection. */
const { port1: nowhere } = new MessageChannel();
nowhere.close();

async function loadReader(): Promise<PageReader> {
  if (setup.plugins.length > 0) watchThread(setup.thinking);
  for (const { index, ref, config, types } of setup.plugins) {
    const plugin = await loadWatched(ref, plugins.size + 1, setup.thinking);
    plugins.set(index, { plugin, config, types });
  }
  for (const name of setup.features) {
    const part = await featureNamed(name).thinkerPart?.();
    if (part) parts.set(name, part.default);
  }
  return new PageReader([...plugins.values()], setup.mount, [...parts.values()]);
}

function receive(port: MessagePort): Promise<Bodies> {
  return new Promise((resolve) => port.on('message', resolve).on('close', () => resolve([])));
}

async function perform(task: ThinkerTask, reader: PageReader, bodies: Map<number, Uint8Array>): Promise<ThinkResult> {
  try {
    if (task.type === 'work') {
      if (typeof task.worker === 'string') return { value: await parts.get(task.worker)?.work?.(task.input as never) };
      const { plugin, config } = plugins.get(task.worker) as ThinkingPlugin;
      // piscina would never settle a task whose result cannot be cloned.
      return { value: structuredClone(await plugin.work?.(task.input as never, config)) };
    }
    if (task.held === undefined) return { value: await reader.read(task) };
    const bytes = bodies.get(task.held);
    return bytes ? { value: await reader.read(Object.assign(task, { payload: { bytes } })) } : { noBody: true };
  } catch (error) {
    return { error: messageOf(error), pastLimit: error instanceof PageLimitError };
  }
}

function memoryOf(bodies: Bodies): ArrayBuffer[] {
  return bodies.map(([, { buffer }]) => buffer as ArrayBuffer);
}

export default async function thinkBatch(batch: Batch): Promise<BatchResult> {
  const progress = batch.progress && new Progress(batch.progress);
  loading ??= loadReader();
  const reader = await loading;
  const received = batch.bodies.concat(...(await Promise.all(batch.ports.map(receive))));
  const bodies = new Map(received);
  const results: ThinkResult[] = [];
  const buffers: ArrayBuffer[] = [];
  const startedAt = performance.now();
  for (const [index, task] of batch.tasks.entries()) {
    progress?.begin(index);
    const result = await perform(task, reader, bodies);
    progress?.end();
    results.push(result);
    if (task.type === 'page' && task.held !== undefined) bodies.delete(task.held);
    const parseResult = task.type === 'page' && 'value' in result ? (result.value as ParseResult) : undefined;
    if (parseResult?.links) buffers.push(...buffersOf(parseResult));
    if (performance.now() - startedAt >= MOST_BATCH_MS) break;
  }
  // A plugin may have kept a body. A result may hold one too, so none is freed before piscina has posted the results.
  if (plugins.size === 0)
    setImmediate(() => nowhere.postMessage(null, memoryOf(received.filter(([id]) => !bodies.has(id)))));
  const unread = [...bodies];
  return moved({ results, unread }, [...buffers, ...memoryOf(unread)]);
}
