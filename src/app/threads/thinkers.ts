import { workerData } from 'node:worker_threads';
import { messageOf, PageLimitError } from '../../api/errors.js';
import { packParseResult } from '../../model/packedVisits.js';
import type { Packed } from '../../model/threads/packed.js';
import { PageReader, type ThinkingPlugin } from '../../thinkers/PageReader.js';
import { Progress } from '../../thinkers/Progress.js';
import type { Batch, ThinkerSetup, ThinkResult, WorkTask } from '../../thinkers/protocol.js';
import { unpackTask } from '../../thinkers/protocol.js';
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

async function perform(task: Packed | WorkTask, reader: PageReader): Promise<ThinkResult | Packed> {
  try {
    if (Array.isArray(task)) {
      const value = await reader.read(unpackTask(task));
      return 'intercepted' in value ? { value } : packParseResult(value);
    }
    if (typeof task.worker === 'string') return { value: await parts.get(task.worker)?.work?.(task.input as never) };
    const { plugin, config } = plugins.get(task.worker) as ThinkingPlugin;
    // piscina would never settle a task whose result cannot be cloned.
    return { value: structuredClone(await plugin.work?.(task.input as never, config)) };
  } catch (error) {
    return { error: messageOf(error), pastLimit: error instanceof PageLimitError };
  }
}

export default async function thinkBatch(batch: Batch): Promise<(ThinkResult | Packed)[]> {
  const progress = batch.progress && new Progress(batch.progress);
  loading ??= loadReader();
  const reader = await loading;
  const results: (ThinkResult | Packed)[] = [];
  const startedAt = performance.now();
  for (const task of batch.tasks) {
    progress?.begin(results.length);
    results.push(await perform(task, reader));
    progress?.end();
    if (performance.now() - startedAt >= MOST_BATCH_MS) break;
  }
  return results;
}
