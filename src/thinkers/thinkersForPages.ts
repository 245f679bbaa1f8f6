import type { Log, Plugin } from '../api/plugin.js';
import { importModule } from '../config/components/importModule.js';
import { HTML_TYPES } from '../model/types.js';
import type { ThinkerSetup, ThinkResult } from './protocol.js';
import type { SharedThinkers } from './SharedThinkers.js';
import type { ThinkerLoaders } from './Thinker.js';
import { ThinkerPool, type Thinkers } from './ThinkerPool.js';
import type { Submission } from './ThinkerQueue.js';

/**
 * Thinkers for single pages, which never wait for a batch to fill. With `part`, HTML is read on this thread, since a
 * thread takes longer to start than a page to read. A document still needs one, which alone can be stopped in time.
 */
export function thinkersForPages(
  setup: ThinkerSetup,
  shared: SharedThinkers,
  part: ThinkerLoaders['part'] | undefined,
  log: Log,
): Thinkers {
  const pool = new ThinkerPool(setup, 1, (message) => log.warn(message), shared.forPages);
  pool.follow({ isUrgent: () => true, onRoom: () => undefined });
  if (!part) return pool;

  const loaders: ThinkerLoaders = { plugin: (ref) => importModule(ref) as Promise<Plugin>, part };
  const here = import('./Thinker.js').then(({ Thinker }) => Thinker.load(setup, loaders));
  return {
    think: async <Value>(submission: Submission) =>
      submission.task.type === 'page' && !HTML_TYPES.includes(submission.task.mime)
        ? pool.think<Value>(submission)
        : ((await (await here).perform(submission.task)) as ThinkResult<Value>),
    work: (task, timeLimit) => pool.work(task, timeLimit),
  };
}
