import { MessageChannel, type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { messageOf, PageLimitError } from '../../api/errors.js';
import { hashOf } from '../../features/duplicates/content.js';
import type { Bodies } from '../../model/fetching.js';
import { buffersOf, type Thought } from '../../model/Visit.js';
import { PageReader, type ThinkingPlugin } from '../../thinkers/PageReader.js';
import { Progress } from '../../thinkers/Progress.js';
import type {
  Batch,
  PageJob,
  Results,
  ThinkerSetup,
  ThinkJob,
  ThinkResult,
  Unrendered,
} from '../../thinkers/protocol.js';
import { loadWatched, watchThread } from '../../thinkers/watchPlugins.js';

export { drain } from '../../thinkers/watchPlugins.js';

/** Results are held no longer than this for the rest of their batch. */
const HOLD_MS = 40;

const setup = workerData as ThinkerSetup & { thinking: Int32Array };
const plugins = new Map<number, ThinkingPlugin>();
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
  return new PageReader([...plugins.values()], setup.mount);
}

function receive(port: MessagePort): Promise<Bodies> {
  return new Promise((resolve) => port.on('message', resolve).on('close', () => resolve([])));
}

/** Where plugins may make records of a body, it gets a hash. A plain crawl is spared the cost. */
async function readPage(reader: PageReader, job: PageJob): Promise<Thought | Unrendered> {
  if (plugins.size === 0 || !job.payload) return reader.read(job);
  const read = await reader.read({ ...job, returnsBody: true });
  if (!('links' in read && read.body)) return read;
  return Object.assign(read, { hash: hashOf(read.body), body: job.returnsBody ? read.body : undefined });
}

async function perform(job: ThinkJob, reader: PageReader, bodies: Map<number, Uint8Array>): Promise<ThinkResult> {
  try {
    if (job.type === 'work') {
      const { plugin, config } = plugins.get(job.plugin) as ThinkingPlugin;
      return { value: await plugin.work?.(job.input as never, config) };
    }
    if (job.type === 'login')
      return { value: (await import('../../features/login/readLoginPage.js')).readLoginPage(job) };
    if (job.held === undefined) return { value: await readPage(reader, job) };
    const bytes = bodies.get(job.held);
    return bytes ? { value: await readPage(reader, Object.assign(job, { payload: { bytes } })) } : { noBody: true };
  } catch (error) {
    return { error: messageOf(error), pastLimit: error instanceof PageLimitError };
  }
}

export default async function thinkBatch({ firstId, jobs, ports, progress: memory }: Batch): Promise<void> {
  const progress = memory && new Progress(memory);
  loading ??= loadReader();
  const reader = await loading;
  const bodies = new Map((await Promise.all(ports.map(receive))).flat());
  let results: ThinkResult[] = [];
  let buffers: ArrayBuffer[] = [];
  let sentAt = performance.now();
  for (const [index, job] of jobs.entries()) {
    progress?.begin(index);
    const result = await perform(job, reader, bodies);
    progress?.end();
    results.push(result);
    const thought = job.type === 'page' && 'value' in result ? (result.value as Thought) : undefined;
    if (thought?.links) buffers.push(...buffersOf(thought));
    if (index < jobs.length - 1 && performance.now() - sentAt < HOLD_MS) continue;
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
