import type { Plugin } from '../../src/index.js';
import { readDocument } from './readDocument.js';
import type { MarkdownConfig } from './records.js';

export default {
  name: 'markdown',
  config: {
    select: { format: 'selector', default: null, doc: 'Where the main content is, in place of the guess.' },
  },
  think: readDocument,
  async finish(context): Promise<void> {
    await (await import('./publish.js')).publish(context);
  },
} satisfies Plugin<MarkdownConfig>;
