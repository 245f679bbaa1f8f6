import { MessageChannel, type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { messageOf, PageLimitError } from '../../api/errors.js';
import type { Bodies } from '../../model/fetching.js';
import { buffersOf, type ParseResult } from '../../model/Visit.js';
import { PageReader, type ThinkingPlugin } from '../../thinkers/PageReader.js';
import { Progress } from '../../thinkers/Progress.js';
import type { Batch, Results, ThinkerSetup, ThinkerTask, ThinkResult } from '../../thinkers/protocol.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { loadWatched, watchThread } from '../../thinkers/watchPlugins.js';
import { featureNamed } from '../listedFeatures.js';

export { drain } from '../../thinkers/watchPlugins.js';

/** Results are held no longer than this for the rest of their batch. */
const HOLD_MS = 40;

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
      return { value: await plugin.work?.(task.input as never, config) };
    }
    if (task.held === undefined) return { value: await reader.read(task) };
    const bytes = bodies.get(task.held);
    return bytes ? { value: await reader.read(Object.assign(task, { payload: { bytes } })) } : { noBody: true };
  } catch (error) {
    return { error: messageOf(error), pastLimit: error instanceof PageLimitError };
  }
}

export default async function thinkBatch({ firstId, tasks, ports, progress: memory }: Batch): Promise<void> {
  const progress = memory && new Progress(memory);
  loading ??= loadReader();
  const reader = await loading;
  const bodies = new Map((await Promise.all(ports.map(receive))).flat());
  let results: ThinkResult[] = [];
  let buffers: ArrayBuffer[] = [];
  let sentAt = performance.now();
  for (const [index, task] of tasks.entries()) {
    progress?.begin(index);
    const result = await perform(task, reader, bodies);
    progress?.end();
    results.push(result);
    const parseResult = task.type === 'page' && 'value' in result ? (result.value as ParseResult) : undefined;
    if (parseResult?.links) buffers.push(...buffersOf(parseResult));
    if (index < tasks.length - 1 && performance.now() - sentAt < HOLD_MS) continue;
    parentPort?.postMessage({ firstId: firstId + index + 1 - results.length, results } satisfies Results, buffers);
    [results, buffers, sentAt] = [[], [], performance.now()];
  }
  // A plugin may have kept a body.
  if (plugins.size === 0)
    nowhere.postMessage(
      null,
      Array.from(bodies.values(), ({ buffer }) => buffer as ArrayBuffer),
    );
}
