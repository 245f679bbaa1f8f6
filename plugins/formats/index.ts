// Gives each page in the formats that the plugin `markdown` does not make, for `get` and `serve`.

import { DOCUMENT_TYPES, documentTypeOf, type Plugin } from '../../src/index.js';
import { formatFile } from './formatFile.js';
import { formatPage } from './formatPage.js';
import { FORMATS, type FormatsConfig, SCHEMA } from './settings.js';

export default {
  name: 'formats',
  config: SCHEMA,
  validate({ make }): void {
    const unknown = make.find((format) => !FORMATS.includes(format));
    if (unknown !== undefined)
      throw new Error(`there is no format "${unknown}". The formats are ${FORMATS.join(', ')}.`);
  },
  types: ({ anyText }) => (anyText ? ['*/*'] : ['text/html', 'application/xhtml+xml', ...DOCUMENT_TYPES]),
  async think(page, config): Promise<void> {
    const { url, status, headers, mime } = page;
    const formats = await (/^(text\/html|application\/xhtml)/.test(mime) && !documentTypeOf(page)
      ? formatPage
      : formatFile)(page, config);
    page.emit('formats', { url, status, contentType: headers['content-type'] ?? mime, ...formats });
  },
} satisfies Plugin<FormatsConfig>;
