import type { Plugin } from '../../src/index.js';
import { readDocument } from './readDocument.js';
import { DOCUMENTS, type MarkdownConfig, OUTLINES, UNMATCHED } from './records.js';

export default {
  name: 'markdown',
  config: {
    select: { format: 'selector', default: null, doc: 'Where the main content is, in place of the guess.' },
    pages: {
      format: ['content', 'all'],
      default: 'content',
      doc: 'Whether views, forms, copies and listings are kept too.',
    },
  },
  contentOnly: ({ pages }) => (pages === 'content' ? [DOCUMENTS, OUTLINES, UNMATCHED] : undefined),
  think: readDocument,
  async finish(context): Promise<void> {
    await (await import('./publish.js')).publish(context);
  },
} satisfies Plugin<MarkdownConfig>;
