import type { PluginCommand } from '../../src/index.js';

export default {
  description: 'tell which pages are new, gone or changed since the run before, and how',
  options: [
    { flags: '--json', description: 'print { url, change, diff }, a line each' },
    { flags: '--all', description: 'also show views, listings and copies, and pages in which only noise has changed' },
  ],
  run: async (context): Promise<void> => (await import('./printChanges.js')).printChanges(context),
} satisfies PluginCommand;
