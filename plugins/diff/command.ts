import type { PluginCommand } from '../../src/index.js';

export default {
  description: 'tell which pages are new, gone or changed since the run before, and how',
  options: [
    { flags: '--json', description: 'print { url, change, diff }, a line each' },
    { flags: '--all', description: "also show copies and views of other pages, such as a wiki's history" },
  ],
  run: async (context): Promise<void> => (await import('./printChanges.js')).printChanges(context),
} satisfies PluginCommand;
