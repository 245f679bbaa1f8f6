import type { Plugin } from '../../src/index.js';
import command from './command.js';
import type { Step } from './write/steps.js';

// Each thread loads only the part that it runs.
export default {
  name: 'search',
  start: async (context): Promise<void> => (await import('./write/updateIndex.js')).claimIndex(context),
  finish: async (context): Promise<void> => (await import('./write/updateIndex.js')).updateIndex(context),
  work: async (step: Step): Promise<unknown> => (await import('./write/steps.js')).take(step),
  command,
} satisfies Plugin;
