import { workerData } from 'node:worker_threads';
import { packParseResult } from '../../model/packedVisits.js';
import { Recent } from '../../model/Recent.js';
import type { Packed } from '../../model/threads/packed.js';
import type { ParseResult } from '../../model/Visit.js';
import { Progress } from '../../thinkers/Progress.js';
import type { Batch, Intercepted, ThinkerSetup, ThinkResult } from '../../thinkers/protocol.js';
import { unpackTask } from '../../thinkers/protocol.js';
import { Thinker } from '../../thinkers/Thinker.js';
import { loadWatched, watchThread } from '../../thinkers/watchPlugins.js';
import { featureNamed } from '../listedFeatures.js';

export { drain } from '../../thinkers/watchPlugins.js';

/** A batch that has run this long starts no further task. The pool sizes batches to take less than half of it. */
const MOST_BATCH_MS = 100;

const MOST_SETUPS = 32;

const own = workerData as ThinkerSetup & { thinking: Int32Array };
const thinkers = new Recent<Promise<Thinker>>(MOST_SETUPS);
let isWatched = false;

function load(setup: ThinkerSetup): Promise<Thinker> {
  if (setup.plugins.length > 0 && !isWatched) watchThread(own.thinking);
  isWatched ||= setup.plugins.length > 0;
  return Thinker.load(setup, {
    plugin: (ref, number) => loadWatched(ref, number, own.thinking),
    part: (name) => featureNamed(name).thinkerPart?.(),
  });
}

function packed(result: ThinkResult): ThinkResult | Packed {
  const read = 'value' in result ? (result.value as ParseResult | Intercepted) : undefined;
  return !read || 'intercepted' in read ? result : packParseResult(read);
}

export default async function thinkBatch(batch: Batch): Promise<(ThinkResult | Packed)[]> {
  const progress = batch.progress && new Progress(batch.progress);
  const thinker = await thinkers.get(JSON.stringify(batch.setup ?? null), () => load(batch.setup ?? own));
  const results: (ThinkResult | Packed)[] = [];
  const startedAt = performance.now();
  for (const task of batch.tasks) {
    progress?.begin(results.length);
    results.push(Array.isArray(task) ? packed(await thinker.perform(unpackTask(task))) : await thinker.perform(task));
    progress?.end();
    if (performance.now() - startedAt >= MOST_BATCH_MS) break;
  }
  return results;
}
