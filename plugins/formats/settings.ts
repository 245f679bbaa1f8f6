import type { ConfigSchema, PageFormat } from '../../src/index.js';

export const FORMATS: PageFormat[] = ['markdown', 'text', 'html', 'rawHtml', 'links', 'images'];

export interface FormatsConfig {
  make: PageFormat[];
  mainContent: boolean;
  select: string | null;
  omit: string | null;
  anyText: boolean;
}

export const SCHEMA: ConfigSchema = {
  make: { format: 'list', default: [], doc: `The formats to make: ${FORMATS.join(', ')}.` },
  mainContent: { format: Boolean, default: true, doc: 'Whether only the main content is taken.' },
  select: { format: 'selector', default: null, doc: 'Only what this matches is taken.' },
  omit: { format: 'selector', default: null, doc: 'What this matches is left out.' },
  anyText: { format: Boolean, default: false, doc: 'Whether JSON, XML and other texts are read too, as code.' },
};
