// Finds running headers and footers: lines at the edge of a page that repeat, or that count the pages.
import type { BodyStyle, Line, PdfPage } from './Line.js';

/** The share of a page's height, at each end, in which they can stand. */
const MARGIN = 0.2;
const MOST_ROWS = 3;
const ROMAN_PAGE = /^[ivx]{1,6}$/;
const PAGE_NUMBER = /^[-–—[( ]*(?:page )?(\d{1,4})(?: ?(?:of|\/) ?\d{1,4})?[-–—\]) ]*$/i;

/** The outermost lines at one end, as far as a gap sets them off from the text. `lines` are sorted from that end. */
function edgeLines(lines: Line[], isInMargin: (line: Line) => boolean, body: BodyStyle): Line[] {
  let rows = 0;
  let count = 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (line.rows || !isInMargin(line) || rows === MOST_ROWS) break;
    const next = lines[at + 1];
    const gap = next ? Math.max(next.top - line.bottom, line.top - next.bottom) : body.size * body.leading;
    if (gap > -line.size / 2) rows++;
    const isSmaller = gap > 0 && line.size < 0.9 * (next?.size ?? 0);
    if (isSmaller || gap > Math.min(1, body.leading - 0.5) * body.size) count = at + 1;
  }
  return lines.slice(0, count);
}

function candidatesOf({ lines, height }: PdfPage, body: BodyStyle): Line[] {
  const down = lines.toSorted((a, b) => a.top - b.top);
  const up = lines.toSorted((a, b) => b.bottom - a.bottom);
  return [
    ...edgeLines(down, ({ bottom }) => bottom < MARGIN * height, body),
    ...edgeLines(up, ({ top }) => top > (1 - MARGIN) * height, body),
  ];
}

/** What it would share with its like on other pages: its text, or its text with a number that goes up with the page. */
function keysOf({ text, page, size }: Line, body: BodyStyle): string[] {
  const numbers = size > 1.2 * body.size ? [] : [...text.matchAll(/\d+/g)].slice(-4);
  return [
    text,
    ...numbers.flatMap(({ 0: digits, index }) => {
      const before = text.slice(0, index);
      const after = text.slice(index + digits.length);
      const lead = +digits - page;
      const isOutermost = (before === '' && after.startsWith(' ')) || (after === '' && before.endsWith(' '));
      if (lead > 0 && /\p{L}/u.test(text)) return isOutermost ? [`\n${lead}`] : [];
      return [`${before}\n${lead}\n${after}`, ...(isOutermost ? [`\n${lead}`] : [])];
    }),
  ];
}

/** The lines that stand at one height, page after page. */
function bandsOf(lines: Line[]): Line[][] {
  const bands: Line[][] = [];
  for (const line of lines.sort((a, b) => a.bottom - b.bottom)) {
    const band = bands.at(-1);
    if (band && line.bottom - band[0].bottom < 3) band.push(line);
    else bands.push([line]);
  }
  return bands;
}

/** Each page's lines of the band as one, since columns may have parted them. */
function joinedByPage(band: Line[]): Map<number, Line> {
  const joined = new Map<number, Line>();
  for (const line of band.toSorted((a, b) => a.left - b.left)) {
    const before = joined.get(line.page);
    joined.set(line.page, before ? { ...before, text: `${before.text} ${line.text}` } : line);
  }
  return joined;
}

function repeatedAmong(lines: Line[], body: BodyStyle): Line[] {
  const keys = lines.map((line) => new Set(keysOf(line, body)));
  const counts = new Map<string, number>();
  for (const own of keys) for (const key of own) counts.set(key, (counts.get(key) ?? 0) + 1);
  return lines.filter(
    ({ text }, at) => ROMAN_PAGE.test(text) || [...keys[at]].some((key) => (counts.get(key) as number) > 1),
  );
}

export function runningLines(pages: PdfPage[], body: BodyStyle): Set<Line> {
  const running = new Set<Line>();
  const pagesWithTextAt = new Map<number, number>();
  for (const { lines } of pages) {
    for (const height of new Set(lines.map(({ bottom }) => Math.round(bottom))))
      pagesWithTextAt.set(height, (pagesWithTextAt.get(height) ?? 0) + 1);
  }
  for (const band of bandsOf(pages.flatMap((page) => candidatesOf(page, body)))) {
    const joined = joinedByPage(band);
    const repeated = repeatedAmong([...joined.values()], body).length;
    // Where the text of other pages stands at this height, a repeat is chance.
    const atThisHeight = Math.max(joined.size, pagesWithTextAt.get(Math.round(band[band.length >> 1].bottom)) ?? 0);
    const isMargin = repeated > 0 && repeated >= atThisHeight / 2;
    for (const line of band) {
      const isHeading = line.size > 1.2 * body.size && repeated < Math.max(3, 0.8 * pages.length);
      if (PAGE_NUMBER.exec(line.text)?.[1] === `${line.page}` || (isMargin && !isHeading)) running.add(line);
    }
  }
  return running;
}
