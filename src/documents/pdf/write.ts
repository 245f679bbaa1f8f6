import type { MarkdownHeading } from '../../api/page.js';
import { codeBlock, codeSpan, escapeHeading, escapeText, escapeUrl, SAFE_URL } from '../../html/markdown/escape.js';
import type { Block } from './blocks.js';
import { codeText } from './code.js';
import { Hyphens } from './Hyphens.js';
import type { Line, Run } from './Line.js';
import { BULLET, NUMBERED } from './paragraphs.js';
import { textOf } from './rowText.js';

export interface WrittenPdf {
  markdown: string;
  headings: MarkdownHeading[];
  pageOffsets: number[];
}

const MOST_LIST_DEPTH = 6;
/** In sizes. It is more than a figure, by which 10. may stand left of 9. */
const LEAST_NESTING = 0.7;

function inline(runs: Run[]): string {
  const merged: Run[] = [];
  for (let at = 0; at < runs.length; at++) {
    const run = runs[at];
    const last = merged.at(-1);
    const url = run.text === ' ' && last?.url === runs[at + 1]?.url ? last?.url : run.url;
    if (last && last.url === url) last.text += run.text;
    else merged.push({ text: run.text, url });
  }
  return merged
    .map(({ text, url }, at) => {
      const short = text.replace(/(?: ?[.·…]){5,} ?/g, ' … ');
      if (url && (SAFE_URL.test(url) || url.startsWith('file:')))
        return `[${escapeText(short, { inLink: true })}](${escapeUrl(url)})`;
      return escapeText(short, { startsLine: at === 0 }).replace(/!$/, merged[at + 1] ? '\\!' : '!');
    })
    .join('');
}

function withoutStart(runs: Run[], length: number): Run[] {
  let left = length;
  return runs.flatMap((run) => {
    const text = run.text.slice(Math.max(0, left));
    left -= run.text.length;
    return text ? { ...run, text } : [];
  });
}

function table(rows: string[][]): string {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const cell = (text = ''): string => escapeText(text.replace(/[\s\p{Cc}]+/gu, ' ')).replaceAll('|', '\\|');
  const [head, ...rest] = rows.map(
    (row) => `| ${Array.from({ length: width }, (_, at) => cell(row[at])).join(' | ')} |`,
  );
  return [head, `|${' --- |'.repeat(width)}`, ...rest].join('\n');
}

/** Where in a block's text the line at `at` begins, to the nearest word. */
function offsetOfLine(text: string, { kind, lines }: Block, at: number): number {
  const before = lines.slice(0, at).reduce((sum, line) => sum + line.text.length + 1, 0);
  const found = text.indexOf(lines[at].text.slice(0, 16), before - 2 * at - 2);
  return Math.max(0, text.lastIndexOf(kind === 'code' ? '\n' : ' ', found < 0 ? before : found) + 1);
}

export function writeMarkdown(blocks: Block[], pageCount: number): WrittenPdf {
  const hyphens = new Hyphens(blocks.flatMap(({ lines }) => lines));
  const written: WrittenPdf = { markdown: '', headings: [], pageOffsets: [] };
  /** The items around the present one: where each stands on the page, and the indent of what it holds. */
  let items: { line: Line; indent: string; isNumbered: boolean }[] = [];

  function paragraph(lines: Line[]): string {
    const line = lines[0];
    const runs = hyphens.join(lines);
    const bullet = BULLET.exec(line.text)?.[0];
    const number = NUMBERED.exec(line.text)?.[0];
    const marker = bullet ? '- ' : number;
    items = marker
      ? items.filter((item) => item.line.left < line.left - LEAST_NESTING * line.size).slice(0, MOST_LIST_DEPTH)
      : [];
    if (!marker) return inline(runs);
    const indent = items.at(-1)?.indent ?? '';
    items.push({ line, indent: indent + ' '.repeat(marker.length), isNumbered: !bullet });
    return indent + marker + inline(withoutStart(runs, (bullet ?? marker).length));
  }

  function markdownOf({ kind, lines, level = 1 }: Block, next: Block | undefined): string {
    if (kind === 'paragraph') return paragraph(lines);
    items = [];
    if (kind === 'table') return table(lines[0].rows as string[][]);
    if (kind === 'heading') return `${'#'.repeat(level)} ${escapeHeading(textOf(hyphens.join(lines)))}`;
    const isTerm =
      lines.length === 1 && next?.kind === 'paragraph' && next.lines[0].left > lines[0].left + lines[0].size;
    if (isTerm) return codeSpan(lines[0].text);
    return codeBlock(codeText(lines), '');
  }

  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    const before = items;
    const text = markdownOf(block, blocks[at + 1]);
    const sibling = before[items.length - 1];
    const isTight =
      before.length > 0 && items.length > 0 && (sibling?.isNumbered ?? false) === items[items.length - 1].isNumbered;
    if (at > 0) written.markdown += isTight ? '\n' : '\n\n';
    const offset = written.markdown.length;
    const { lines, level } = block;
    if (level)
      written.headings.push({ level, text: textOf(hyphens.join(lines)), fragment: `page=${lines[0].page}`, offset });
    for (const [index, { page }] of lines.entries()) {
      while (written.pageOffsets.length < page)
        written.pageOffsets.push(offset + (index && offsetOfLine(text, block, index)));
    }
    written.markdown += text;
  }
  while (written.pageOffsets.length < pageCount) written.pageOffsets.push(written.markdown.length);
  return written;
}
