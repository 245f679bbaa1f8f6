import { DOCUMENT_TYPES, documentTypeOf, type Plugin } from '../../src/index.js';
import type { Drafts } from './Drafts.js';
import { readDocument } from './readDocument.js';
import { readFile } from './readFile.js';
import { DOCUMENTS, type MarkdownConfig, OUTLINES, UNMATCHED } from './records.js';

const drafts = new WeakMap<object, Drafts>();

export default {
  name: 'markdown',
  config: {
    select: { format: 'selector', default: null, doc: 'Where the main content is, in place of the guess.' },
    pages: {
      format: ['content', 'all'],
      default: 'content',
      doc: 'Whether views, forms, copies and listings are kept too.',
    },
    documents: { format: Boolean, default: true, doc: 'Whether PDF, Office and text files are converted.' },
  },
  types: ({ documents }) => ['text/html', 'application/xhtml+xml', ...(documents ? DOCUMENT_TYPES : [])],
  contentOnly: ({ pages }) => (pages === 'content' ? [DOCUMENTS, OUTLINES, UNMATCHED] : undefined),
  think: (page, config) =>
    (page.mime.includes('html') && !documentTypeOf(page) ? readDocument : readFile)(page, config),
  async listen(events, context): Promise<void> {
    const own = new (await import('./Drafts.js')).Drafts(context);
    drafts.set(context.crawl, own);
    own.listen(events);
  },
  async finish(context): Promise<void> {
    await (await import('./publish.js')).publish(context, drafts.get(context.crawl) as Drafts);
  },
} satisfies Plugin<MarkdownConfig>;
