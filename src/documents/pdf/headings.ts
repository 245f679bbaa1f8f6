import { isFormula } from './formulas.js';
import { type BodyStyle, isFixed, isSameSize, LEADER, type Line, stepBetween } from './Line.js';

const LARGER = 1.12;
const MOST_LINES = 3;
const MOST_LENGTH = 200;
const MOST_PLAIN_LENGTH = 90;
const SECTION_NUMBER = /^(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? +(?=\S)/;
const CAPTION = /^\p{L}+\.? [A-Z]?\d+(?:[.-]\d+)*(?:[:.]| [-–—]) /u;
/** As "Chapter 2" above a chapter's title. */
const LABEL = /^\p{L}+ (?:\d+|[A-Z]|[IVX]+)\.?$/u;

/** The lines that may be one heading: they are set alike, close together, and apart from the text. */
function groupsOf(lines: Line[], body: BodyStyle, isText: (line: Line) => boolean): [start: number, end: number][] {
  const groups: [number, number][] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const isLarge = line.size > LARGER * body.size;
    const isNumbered = line.font !== body.font && SECTION_NUMBER.exec(line.text)?.[1];
    const standsOut =
      isLarge || (line.size > 0.88 * body.size && ((line.isBold && !body.isBold) || line.isMarked || isNumbered));
    if (!isText(line) || !line.isUpright || !standsOut) continue;
    const group = groups.at(-1);
    const before = lines[at - 1];
    const isAlike = group?.[1] === at && isSameSize(before, line) && before.isBold === line.isBold;
    const isClose = isAlike && (stepBetween(before, line) ?? 9) < (isLarge ? 1.55 : 1.1 * body.leading);
    if (isClose && !SECTION_NUMBER.exec(line.text)?.[1]) group[1]++;
    else groups.push([at, at + 1]);
  }
  return groups;
}

function isHeading(lines: Line[], [start, end]: [number, number], body: BodyStyle): boolean {
  const first = lines[start];
  const last = lines[end - 1];
  const before = lines[start - 1];
  const after = lines[end];
  const text = lines
    .slice(start, end)
    .map((line) => line.text)
    .join(' ');
  if (end - start > MOST_LINES || text.length > MOST_LENGTH || !/\p{L}.|[^\0-\u2e7f]/u.test(text) || LEADER.test(text))
    return false;
  if (isFormula(text)) return false;
  // An entry of a table of contents has its page far to the right.
  if (/ (?:\d+|[ivx]+)$/.test(text) && last.right - last.left > 0.85 * last.size * last.text.length) return false;
  if (first.size > LARGER * body.size) return first.size > 1.3 * body.size || !/^\p{Ll}.*[.,;]$/u.test(text);

  const isNumbered = SECTION_NUMBER.test(text);
  const isSetOff = !before || (stepBetween(before, first) ?? 9) > 1.15 * body.leading;
  if (!isSetOff || !after || first.isSpread || CAPTION.test(text)) return false;
  if (isFixed(first) && !body.isFixed) return isNumbered || first.isMarked;
  // A line has the font of its first word, so a bold start of a paragraph looks like a bold line.
  const isFull = last.right > after.right - 2 * last.size && (stepBetween(last, after) ?? 9) < 1.1 * body.leading;
  if (isFull && last.text.length > 45) return false;
  if (isNumbered) return !/[.,;]$/.test(text) && (first.isBold || first.font !== body.font || first.isMarked);
  return first.isBold && text.length <= MOST_PLAIN_LENGTH && !/^[^\p{L}\p{N}]|^\p{Ll}|[.,;:]$|: /u.test(text);
}

export interface PdfHeading {
  lines: Line[];
  level: number;
}

/** Larger type is a higher level. A shorter number is too, and between two such as 5.6 it alone counts. */
function withLevels(groups: Line[][]): PdfHeading[] {
  const depthOf = ([{ text }]: Line[]): number => (SECTION_NUMBER.exec(text)?.[1] ?? '').split('.').length;
  const sizeOf = (lines: Line[]): number => lines[lines.length - 1].size;
  // A chapter's title may lack its number, and be no larger than its sections.
  const chapters = new Set(
    groups.filter((lines, at) => {
      const next = groups[at + 1];
      return next && depthOf(lines) === 1 && /^\w+\.1 /.test(next[0].text) && sizeOf(lines) > 0.95 * sizeOf(next);
    }),
  );
  const open: Line[][] = [];
  const isAbove = (a: Line[], b: Line[]): boolean => {
    if (chapters.has(b) && depthOf(a) > 1) return false;
    if (chapters.has(a) && depthOf(b) > 1) return true;
    if (depthOf(a) > 1 && depthOf(b) > 1) return depthOf(a) < depthOf(b);
    if (!isSameSize({ size: sizeOf(a) }, { size: sizeOf(b) })) return sizeOf(a) > sizeOf(b);
    return (
      SECTION_NUMBER.test(a[0].text) && (SECTION_NUMBER.test(b[0].text) ? depthOf(a) < depthOf(b) : depthOf(a) > 1)
    );
  };
  /** By number: the headings that were open with it. 3.2 stands where 3.1 stood, whatever has come between them. */
  const paths = new Map<string, Line[][]>();
  return groups.map((lines) => {
    const number = SECTION_NUMBER.exec(lines[0].text)?.[0].replace(/[. ]+$/, '');
    const path = number ? paths.get(number.replace(/\d+$/, (last) => String(Number(last) - 1))) : undefined;
    if (path && isSameSize({ size: sizeOf(path[path.length - 1]) }, { size: sizeOf(lines) }))
      open.splice(0, open.length, ...path.slice(0, -1));
    else while (open.length > 0 && !isAbove(open[open.length - 1], lines)) open.pop();
    open.push(lines);
    if (number) paths.set(number, [...open]);
    return { lines, level: Math.min(6, open.length) };
  });
}

/** The headings, each under its first line. */
export function headingsOf(lines: Line[], body: BodyStyle, isText: (line: Line) => boolean): Map<Line, PdfHeading> {
  const found = groupsOf(lines, body, isText).filter((group) => isHeading(lines, group, body));
  const groups: Line[][] = [];
  let label: Line[] = [];
  for (const [at, [start, end]] of found.entries()) {
    const own = [...label, ...lines.slice(start, end)];
    const isAboveNext = found[at + 1]?.[0] === end && lines[end].page === lines[start].page;
    const isOverline = isAboveNext && own.length === 1 && lines[end].size > 0.95 * own[0].size;
    label = isOverline && LABEL.test(own[0].text) ? own : [];
    if (label.length === 0 && !(isOverline && /^\p{Lu}+$/u.test(own[0].text))) groups.push(own);
  }
  return new Map(withLevels(groups).map((heading) => [heading.lines[0], heading]));
}
