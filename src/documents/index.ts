import type { ConvertedDocument, DocumentSource, UnreadableDocument } from '../api/documents.js';

export { DOCUMENT_TYPES, documentTypeOf } from './types.js';

/** Makes Markdown of a PDF, Office, EPUB, text or Markdown file, on the calling thread. */
export async function convertDocument(source: DocumentSource): Promise<ConvertedDocument | UnreadableDocument> {
  return (await import('./convert.js')).convert(source);
}
