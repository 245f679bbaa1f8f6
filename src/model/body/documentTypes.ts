import { unescape as percentDecode } from 'node:querystring';
import type { DocumentSource, DocumentType } from '../../api/documents.js';

type Described = Omit<DocumentSource, 'body'>;

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const MEDIA_TYPES: Record<DocumentType, string> = {
  pdf: 'application/pdf',
  docx: `${OFFICE}.wordprocessingml.document`,
  xlsx: `${OFFICE}.spreadsheetml.sheet`,
  pptx: `${OFFICE}.presentationml.presentation`,
  epub: 'application/epub+zip',
  text: 'text/plain',
  markdown: 'text/markdown',
};
const BY_MEDIA_TYPE = new Map<string | undefined, DocumentType>([
  ...Object.entries(MEDIA_TYPES).map(([type, mime]) => [mime, type as DocumentType] as const),
  ['application/x-pdf', 'pdf'],
  ['text/x-markdown', 'markdown'],
]);
const BY_EXTENSION = new Map<string, DocumentType>([
  ...(['pdf', 'docx', 'xlsx', 'pptx', 'epub', 'markdown'] as const).map((type) => [type, type] as const),
  ['txt', 'text'],
  ['md', 'markdown'],
]);
/** What a server says of a file whose type it does not know, or knows only as the older Office format. */
const VAGUE =
  /\/(?:x-)?(?:octet-stream|(?:force-)?download|binary|zip(?:-compressed)?|msword|vnd\.ms-(?:excel|powerpoint))$/;
/** A name that says nothing of what is sent. */
const SCRIPT_EXTENSION = /^(?:|php|as[ph]x?|jsp|cfm|cgi|do|\d+)$/;
/** The parts by which a ZIP file's directory shows what it is. */
const MAIN_PARTS: [DocumentType, string][] = [
  ['docx', 'word/document.xml'],
  ['pptx', 'ppt/presentation.xml'],
  ['xlsx', 'xl/workbook.xml'],
  ['epub', 'META-INF/container.xml'],
];
const ZIP_END_BYTES = 22;

/** The media types that `convertDocument` reads. */
export const DOCUMENT_TYPES = [...BY_MEDIA_TYPE.keys()] as readonly string[];

/** The name that a browser would save the file under. */
export function fileNameOf({ url, headers }: Described): string {
  const disposition = headers?.['content-disposition'] ?? '';
  const given =
    /filename\*\s*=[^']*'[^']*'([^;]+)/i.exec(disposition) ?? /filename\s*=\s*(?:"([^"]+)|([^;]+))/i.exec(disposition);
  const path = url.split(/[?#]/, 1)[0];
  return percentDecode((given?.[1] ?? given?.[2])?.trim() ?? path.slice(path.lastIndexOf('/') + 1));
}

const extensionOf = (file: Described): string => /\.(\w+)$/.exec(fileNameOf(file))?.[1].toLowerCase() ?? '';
const isVague = ({ mime }: Described): boolean => !mime || VAGUE.test(mime);

function namedType(file: Described): DocumentType | undefined {
  const stated = BY_MEDIA_TYPE.get(file.mime);
  return isVague(file) || stated === 'text' ? (BY_EXTENSION.get(extensionOf(file)) ?? stated) : stated;
}

const isNameless = (file: Described): boolean => isVague(file) && SCRIPT_EXTENSION.test(extensionOf(file));

/** A package may hold another, as a chart does its workbook, so only its own directory counts, if it has one. */
function packageType(body: Buffer, named: DocumentType | undefined): DocumentType | undefined {
  if (body.toString('latin1', 0, 4) !== 'PK\x03\x04') return undefined;
  const end = body.length - ZIP_END_BYTES;
  const isWhole = end > 0 && body.toString('latin1', end, end + 4) === 'PK\x05\x06';
  const directory = isWhole ? body.subarray(body.readUInt32LE(end + 16)) : body;
  const types = MAIN_PARTS.filter(([, part]) => directory.includes(part)).map(([type]) => type);
  return named && types.includes(named) ? named : types[0];
}

/** The kind of document that a file is. Undefined for HTML, and for anything else that is none. */
export function documentTypeOf(source: DocumentSource): DocumentType | undefined {
  const { body } = source;
  if (body[0] === 0x25 && body.toString('latin1', 0, 5) === '%PDF-') return 'pdf';
  const named = namedType(source);
  if (named === undefined && !isNameless(source)) return undefined;
  return packageType(body, named) ?? named;
}

/** For a response whose stated type says nothing: what its name shows, and whether only its bytes can tell. */
export function hiddenMediaType(file: Described): { mime: string; isGuess: boolean } | undefined {
  if (!isVague(file)) return undefined;
  const named = namedType(file);
  return named || isNameless(file) ? { mime: MEDIA_TYPES[named ?? 'pdf'], isGuess: !named } : undefined;
}

/** The media type of a document that was sent without its own. */
export function trueMediaType(source: DocumentSource): string | undefined {
  const type = isVague(source) ? documentTypeOf(source) : undefined;
  return type && MEDIA_TYPES[type];
}
