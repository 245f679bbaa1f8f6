import type { Plugin } from '../../src/index.js';
import command from './command.js';

// The thinkers load a plugin too, and need none of this.
export default {
  name: 'search',
  start: async (context): Promise<void> => (await import('./write/updateIndex.js')).claimIndex(context),
  listen: async (events, context): Promise<void> =>
    (await import('./write/updateIndex.js')).indexEarly(events, context),
  finish: async (context): Promise<void> => (await import('./write/updateIndex.js')).updateIndex(context),
  command,
} satisfies Plugin;
