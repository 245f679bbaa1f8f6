import type { Plugin } from '../../src/index.js';

interface Config {
  markdown: boolean;
}

// Each thread loads only the part that it runs.
let thinking: typeof import('./crawl/think.js') | undefined;

export default {
  name: 'javadoc',
  config: {
    markdown: { format: Boolean, default: false, doc: 'Adds each description as Markdown, in the field `markdown`.' },
  },
  // A list of packages has no extension, so servers give it any type.
  types: ['*/*'],
  seesErrors: true,

  async think(page, config): Promise<void> {
    thinking ??= await import('./crawl/think.js');
    await thinking.think(page, config.markdown);
  },

  finish: async (context): Promise<void> => (await import('./crawl/verdict.js')).verdict(context),

  commands: {
    search: {
      description: 'look up a type or a member, such as HashMap, String#replace or Map#put(K,V)',
      arguments: '<query>',
      options: [
        { flags: '--json', description: 'print the whole records, as a JSON array' },
        { flags: '--limit <n>', description: 'the most results (default: every exact match, and near ones up to 10)' },
      ],
      run: async (context): Promise<void> => (await import('./commands/search.js')).search(context),
    },
    serve: {
      description: 'offer the indexes as a JSON API and a search page',
      options: [
        { flags: '--port <n>', description: 'the port, or 0 for a free one (default: 8080)' },
        { flags: '--host <address>', description: 'the address to listen on (default: 127.0.0.1)' },
      ],
      run: async (context): Promise<void> => (await import('./commands/serve.js')).serve(context),
    },
  },
} satisfies Plugin<Config>;
