// Groups a document's lines into headings, paragraphs, code and tables.
import { codeLines, continuesCode } from './code.js';
import { headingsOf } from './headings.js';
import { type BodyStyle, commonest, isFixed, isSameSize, type Line, type PdfPage, stepBetween } from './Line.js';
import { continuesParagraph, runsOn } from './paragraphs.js';
import { runningLines } from './running.js';

export interface Block {
  kind: 'heading' | 'paragraph' | 'code' | 'table';
  lines: Line[];
  level?: number;
}

const USUAL_LEADING = 1.25;

function bodyStyleOf(all: Line[]): BodyStyle {
  const text = all.filter(({ rows }) => !rows);
  const proportional = text.filter((line) => !isFixed(line));
  const lengthOf = (some: Line[]): number => some.reduce((sum, line) => sum + line.text.length, 0);
  const isTyped = lengthOf(proportional) < 0.1 * lengthOf(text);
  const lines = isTyped ? text : proportional;
  // A table stands for much text, so that a title above a page of figures is not taken for the body.
  const tables = all.flatMap(({ size, rows }): [number, number][] =>
    rows ? [[Math.round(size * 2) / 2, 10 * rows.length]] : [],
  );
  const size =
    commonest([
      ...lines.map((line): [number, number] => [Math.round(line.size * 2) / 2, line.text.length]),
      ...tables,
    ]) ?? 10;
  const usual = lines.filter((line) => isSameSize(line, { size }));
  const font = commonest(usual.map((line) => [line.font, line.text.length])) ?? '';
  const steps = usual.flatMap((line, at): [number, number][] => {
    const step = usual[at + 1] && stepBetween(line, usual[at + 1]);
    return step && step > 0.8 && step < 2.6 && runsOn(line, usual[at + 1]) ? [[Math.round(step * 20) / 20, 1]] : [];
  });
  const isBold = usual.some((line) => line.font === font && line.isBold);
  return { font, size, leading: commonest(steps) ?? USUAL_LEADING, isBold, isFixed: isTyped };
}

/** The paragraph that the line carries on from another page or column, past any footnotes. */
function brokenParagraph(blocks: Block[], line: Line): Block | undefined {
  const block = blocks
    .slice(-12)
    .findLast(({ kind, lines }) => kind !== 'paragraph' || lines[0].size > 0.93 * line.size);
  const last = block?.kind === 'paragraph' ? block.lines[block.lines.length - 1] : undefined;
  const isBroken = last && stepBetween(last, line) === undefined && last.text.length > 25;
  return isBroken && isSameSize(last, line) && runsOn(last, line) ? block : undefined;
}

export function blocksOf(pages: PdfPage[]): Block[] {
  const all = pages.flatMap((page) => page.lines);
  const body = bodyStyleOf(all);
  const running = runningLines(pages, body);
  const lines = running.size < all.length ? all.filter((line) => !running.has(line)) : all;
  const code = codeLines(lines, body);
  const headings = headingsOf(lines, body, (line) => !line.rows && !code.has(line));
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const heading = headings.get(line);
    if (heading) {
      blocks.push({ kind: 'heading', ...heading });
      at += heading.lines.length - 1;
      open = undefined;
      continue;
    }
    const kind = line.rows ? 'table' : code.has(line) ? 'code' : 'paragraph';
    const continues =
      open?.kind === kind &&
      (kind === 'code'
        ? continuesCode(lines[at - 1], line)
        : kind === 'paragraph' && continuesParagraph(lines, at - 1, open.lines[0], body));
    if (!continues) open = kind === 'paragraph' ? brokenParagraph(blocks, line) : undefined;
    if (!open) {
      open = { kind, lines: [] };
      blocks.push(open);
    }
    open.lines.push(line);
  }
  return blocks;
}
