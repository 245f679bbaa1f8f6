import { unescape as percentDecode } from 'node:querystring';
import type { DocumentSource, DocumentType } from '../api/documents.js';

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const BY_MEDIA_TYPE = new Map<string, DocumentType>([
  ['application/pdf', 'pdf'],
  ['application/x-pdf', 'pdf'],
  [`${OFFICE}.wordprocessingml.document`, 'docx'],
  [`${OFFICE}.spreadsheetml.sheet`, 'xlsx'],
  [`${OFFICE}.presentationml.presentation`, 'pptx'],
  ['application/epub+zip', 'epub'],
  ['text/plain', 'text'],
  ['text/markdown', 'markdown'],
  ['text/x-markdown', 'markdown'],
]);
const BY_EXTENSION = new Map<string, DocumentType>([
  ...(['pdf', 'docx', 'xlsx', 'pptx', 'epub', 'markdown'] as const).map((type) => [type, type] as const),
  ['txt', 'text'],
  ['md', 'markdown'],
]);

/** The media types that `convertDocument` reads. */
export const DOCUMENT_TYPES: readonly string[] = [...BY_MEDIA_TYPE.keys()];

export function fileNameOf({ url }: Pick<DocumentSource, 'url' | 'headers'>): string {
  return percentDecode(/([^/]*)\/?$/.exec(new URL(url).pathname)?.[1] ?? '');
}

/** The kind of document that a file is. Undefined for HTML, and for anything else that is none. */
export function documentTypeOf(source: DocumentSource): DocumentType | undefined {
  if (source.body.toString('latin1', 0, 5) === '%PDF-') return 'pdf';
  if (source.mime?.includes('html')) return undefined;
  const named = BY_EXTENSION.get(/\.(\w+)$/.exec(fileNameOf(source))?.[1].toLowerCase() ?? '');
  const stated = BY_MEDIA_TYPE.get(source.mime ?? '');
  return stated === 'text' ? (named ?? stated) : (stated ?? named);
}
