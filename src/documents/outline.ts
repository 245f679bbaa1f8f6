// Finds the headings and links of Markdown that another program or a person wrote.
import type { DocumentLink } from '../api/documents.js';
import type { MarkdownHeading } from '../api/page.js';
import { escapeUrl } from '../html/markdown/escape.js';
import type { Content } from './Content.js';

const FENCE = /^[\s>]{0,40}(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})/;
const HASHES = /^ {0,3}(#{1,6})[ \t]+/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})[ \t]*$/;
const STARTS_PARAGRAPH = /^ {0,3}[^\s>|<#*+-]|^\*\S/;
/** An escape, some code, or the address of a link or an image, with the text before it where that is simple. */
const INLINE =
  /\\.|(`+)(?:[^`]{1,1000}\1)?|(!?\[(?:\\.|[^[\]\\]){0,1000})?\]\((<[^<>]{1,2000}>|(?:\\.|[^\s()\\]|\([^\s()]{0,200}\)){1,2000})/g;
const DEFINITION = /^( {0,3}\[(?!\^)([^\]]+)\]:[ \t]*)(\S+)(?=[ \t]*(?:$|["'(]))/;
const MOST_HEADING_LENGTH = 1000;

function plain(markdown: string): string {
  return markdown
    .slice(0, MOST_HEADING_LENGTH)
    .replace(/(?<!\\)(?:\]\([^)]*\)|<\/?a\b[^>]*>|[*`[]|~~)| #+\s*$| ?\{#[^}]*\}$/g, '')
    .replace(/\\([^\p{L}\p{N}\s])/gu, '$1')
    .trim();
}

/** Also makes relative links absolute, as in a page's Markdown. `tidy` first changes each line that is no code. */
export function outlineOf(
  source: string,
  base: string,
  tidy: (line: string, lineAbove?: string) => string = (line: string): string => line,
): Pick<Content, 'markdown' | 'headings' | 'links'> {
  const headings: MarkdownHeading[] = [];
  const links: DocumentLink[] = [];
  const absolute = (written: string, text: string, isImage: boolean): string => {
    const href = written.replace(/^<|>$|\\(?=\W)/g, '');
    const url = href.startsWith('#') ? undefined : URL.parse(href, base)?.href;
    if (url && !isImage) links.push({ url, text: plain(text) });
    return url && !URL.canParse(href) ? escapeUrl(url) : written;
  };
  const withLinks = (line: string): string =>
    line
      .replace(DEFINITION, (_, start, label, address) => start + absolute(address, label, false))
      .replace(INLINE, (all, _, text = '', address) =>
        address ? `${text}](${absolute(address, text, text.startsWith('!'))}` : all,
      );

  const lines = source.split('\n');
  let [markdown, fence, isAfterBlank] = ['', '', true];
  for (const [at, written] of lines.entries()) {
    const marks = FENCE.exec(written)?.[1];
    if (fence || marks) {
      const closes = fence && marks?.startsWith(fence) && written.trimEnd().endsWith(marks);
      fence = closes ? '' : fence || (marks as string);
      markdown += `${written}\n`;
      isAfterBlank = false;
      continue;
    }
    const line = tidy(written, lines[at - 1]);
    if (line === '' && isAfterBlank) continue;
    const hashes = HASHES.exec(line);
    const isUnderlined = isAfterBlank && UNDERLINE.test(lines[at + 1] ?? '') && STARTS_PARAGRAPH.test(line);
    const level = hashes?.[1].length ?? (isUnderlined ? 2 - +lines[at + 1].includes('=') : 0);
    const text = level > 0 ? plain(line.slice(hashes?.[0].length)) : '';
    if (text) headings.push({ level, text, fragment: null, offset: markdown.length });
    markdown += `${line.includes(']') ? withLinks(line) : line}\n`;
    isAfterBlank = line.trim() === '';
  }
  return { markdown: markdown.trimEnd(), headings, links };
}
