import type {
  ConvertedDocument,
  ConvertOptions,
  DocumentSource,
  DocumentType,
  PdfLinks,
  UnreadableDocument,
} from '../api/documents.js';
import { documentTypeOf, fileNameOf } from '../model/body/documentTypes.js';
import { sniffMime } from '../model/body/mediaTypes.js';
import type { Content } from './Content.js';
import { onConverterThread } from './ConverterThread.js';
import { readText } from './text.js';

const MOST_FIELD_LENGTH = 1000;
/** A later heading names only a part. */
const MOST_TITLE_OFFSET = 500;
/** What a program writes where nobody has typed a title or a name. */
const PLACEHOLDER =
  /^(?:untitled\b.*|\(?(?:anonymous|unknown|unspecified)\)?|about:blank|(?:word )?document ?\d*|powerpoint presentation|microsoft \w+ - .*|python-\w+|openpyxl|.*\.(?:docx?|xlsx?|pptx?|pdf|dvi|tex|indd|qxd|rtf|odt|html?))$/i;

function oneLine(text: string | undefined): string | null {
  const line = (text ?? '')
    .slice(0, MOST_FIELD_LENGTH)
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
    .trim();
  return line || null;
}

const stated = (text: string | undefined): string | null =>
  PLACEHOLDER.test(oneLine(text) ?? '') ? null : oneLine(text);

/** A file that is not what its type says needs no library to tell. */
function impostor({ body }: DocumentSource, type: DocumentType): UnreadableDocument | undefined {
  const found = body.length === 0 ? 'is empty' : sniffMime(body) === 'text/html' && 'is an HTML page';
  return found ? { type, problem: 'damaged', reason: `the ${type.toUpperCase()} file ${found}` } : undefined;
}

export async function convert(
  source: DocumentSource,
  options: ConvertOptions,
): Promise<ConvertedDocument | UnreadableDocument> {
  const type = documentTypeOf(source);
  if (!type)
    return {
      type,
      problem: 'unsupported',
      reason: `${source.mime ?? 'the file'} is no kind of document that can be read`,
    };
  const content =
    type === 'text' || type === 'markdown'
      ? readText(source, type)
      : (impostor(source, type) ??
        (await onConverterThread<Content>({ type, body: source.body, url: source.url }, options)));
  if (content.problem) return content;
  const { info, ...rest } = content;
  const [first] = content.headings;
  const heading = type !== 'xlsx' && first?.offset < MOST_TITLE_OFFSET ? first.text : undefined;
  return {
    type,
    title: stated(info.title) ?? oneLine(heading) ?? oneLine(fileNameOf(source)) ?? source.url,
    author: stated(info.author),
    date: /^\d{4}(?:-\d\d){0,2}(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d)?)?/.exec(info.date ?? '')?.[0] ?? null,
    language: oneLine(info.language ?? source.headers?.['content-language']),
    ...rest,
  };
}

export async function findLinks(
  source: DocumentSource,
  options: ConvertOptions,
): Promise<PdfLinks | UnreadableDocument> {
  const { body, url } = source;
  return impostor(source, 'pdf') ?? onConverterThread<PdfLinks>({ type: 'pdf', body, url, linksOnly: true }, options);
}
