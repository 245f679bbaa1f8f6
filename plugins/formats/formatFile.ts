import { convertDocument, DOCUMENT_TYPES, type Page } from '../../src/index.js';
import { htmlOfMarkdown, textOfMarkdown } from './fromMarkdown.js';
import type { FormatsConfig } from './settings.js';

const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|toml|javascript)$/;

function asCode({ text, mime }: Page): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${/\w+$/.exec(mime)?.[0] ?? ''}\n${text.trimEnd()}\n${fence}`;
}

export async function formatFile(page: Page, { make }: FormatsConfig): Promise<object> {
  const wants = (format: FormatsConfig['make'][number]): true | undefined => make.includes(format) || undefined;
  const converted = await convertDocument(page, { timeout: Number.POSITIVE_INFINITY });
  const isCode = converted.type === undefined && TEXT_TYPE.test(page.mime);
  if (converted.problem && !isCode) {
    return { problem: converted.type ? converted.reason : `it is ${page.mime}, which is no page or document` };
  }
  const code = { type: 'code', title: '', author: null, date: null, language: null, links: [], pageOffsets: undefined };
  const { type, title, author, date, language, links, pageOffsets, markdown } = converted.problem
    ? { ...code, markdown: asCode(page) }
    : converted;
  if (markdown === '') return { problem: 'the file has no text' };
  const isText = isCode || type === 'text';
  const html = (wants('html') ?? wants('rawHtml')) && (await htmlOfMarkdown(markdown));
  return {
    // The plugin `markdown` has the rest of a document whose type is stated.
    ...(DOCUMENT_TYPES.includes(page.mime) && !isCode ? {} : { type, title, author, date, language, markdown }),
    pages: pageOffsets?.length,
    text: wants('text') && (isText ? page.text.trimEnd() : await textOfMarkdown(markdown)),
    html: wants('html') && html,
    rawHtml: wants('rawHtml') && (isText || type === 'markdown' ? page.text : html),
    links: wants('links') && [...new Set(links.map(({ url }) => url))],
    images: wants('images') && [],
  };
}
