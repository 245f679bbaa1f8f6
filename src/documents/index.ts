import type {
  ConvertedDocument,
  ConvertOptions,
  DocumentSource,
  PdfLinks,
  UnreadableDocument,
} from '../api/documents.js';

export { DOCUMENT_TYPES, documentTypeOf } from '../model/body/documentTypes.js';

/** Several plugins may read one page. The first one's options count. */
const conversions = new WeakMap<DocumentSource, Promise<ConvertedDocument | UnreadableDocument>>();

/** Makes Markdown of a PDF, Office, EPUB, text or Markdown file. A file that cannot be read is no error. */
export async function convertDocument(
  source: DocumentSource,
  options: ConvertOptions = {},
): Promise<ConvertedDocument | UnreadableDocument> {
  const conversion = conversions.get(source) ?? import('./convert.js').then(({ convert }) => convert(source, options));
  conversions.set(source, conversion);
  return conversion;
}

/** The links of a PDF, at less cost than its Markdown. A scanned one may have some too. */
export async function pdfLinks(
  source: DocumentSource,
  options: ConvertOptions = {},
): Promise<PdfLinks | UnreadableDocument> {
  return (await import('./convert.js')).findLinks(source, options);
}
