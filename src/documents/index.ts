import type {
  ConvertedDocument,
  ConvertOptions,
  DocumentSource,
  PdfLinks,
  UnreadableDocument,
} from '../api/documents.js';

export { DOCUMENT_TYPES, documentTypeOf } from '../model/body/documentTypes.js';

/** Makes Markdown of a PDF, Office, EPUB, text or Markdown file. A file that cannot be read is no error. */
export async function convertDocument(
  source: DocumentSource,
  options: ConvertOptions = {},
): Promise<ConvertedDocument | UnreadableDocument> {
  return (await import('./convert.js')).convert(source, options);
}

/** The links of a PDF, at less cost than its Markdown. A scanned one may have some too. */
export async function pdfLinks(
  source: DocumentSource,
  options: ConvertOptions = {},
): Promise<PdfLinks | UnreadableDocument> {
  return (await import('./convert.js')).findLinks(source, options);
}
