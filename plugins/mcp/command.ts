import type { PluginCommand } from '../../src/index.js';

export default {
  description: 'serve markdown and javadoc crawls to a model, by the Model Context Protocol over stdio',
  options: [{ flags: '--live', description: 'also let the model fetch, map and crawl public sites' }],
  crawlsItself: ({ live }) => live === true,
  run: async (context): Promise<void> => (await import('./serve.js')).serve(context),
} satisfies PluginCommand;
