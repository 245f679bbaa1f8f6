import type { PluginCommand } from '../../src/index.js';

export default {
  description: 'tell which pages or items are new, gone or changed since the run before, and how',
  options: [
    {
      flags: '--against <dir>',
      description: 'compare with the crawl in this folder, of any host, and find moved pages',
    },
    { flags: '--exit-code', description: 'exit 1 if anything has changed' },
    { flags: '--json', description: 'print a line of JSON for each page or item' },
    { flags: '--all', description: 'also show views, listings and copies, and pages in which only noise has changed' },
  ],
  run: async (context): Promise<void> => (await import('./printChanges.js')).printChanges(context),
} satisfies PluginCommand;
