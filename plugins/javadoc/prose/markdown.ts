import { parseDocument } from 'htmlparser2';
import { escapeXml, markdownOf } from '../../../src/index.js';
import { withoutUnseen } from './text.js';

/** A description as Markdown, with its links made absolute from `url`. Null where there is no text. */
export function markdown(html: string, url: string): string | null {
  return markdownOf(parseDocument(`<base href="${escapeXml(url)}">${withoutUnseen(html)}`)).markdown.trim() || null;
}
