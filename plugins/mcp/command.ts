import type { PluginCommand } from '../../src/index.js';

export default {
  description: 'serve markdown and javadoc crawls to a model, by the Model Context Protocol over stdio',
  run: async (context): Promise<void> => (await import('./serve.js')).serve(context),
} satisfies PluginCommand;
