import type { PluginCommand } from '../../src/index.js';

export default {
  description: 'search the pages of a markdown crawl, by section',
  arguments: '<query...>',
  takesAnyText: true,
  options: [
    { flags: '--json', description: 'print an array of { url, title, heading, snippet }' },
    { flags: '--limit <n>', description: 'the most results, up to 1000 (default: 10)' },
  ],
  run: async (context): Promise<void> => (await import('./printResults.js')).printResults(context),
} satisfies PluginCommand;
