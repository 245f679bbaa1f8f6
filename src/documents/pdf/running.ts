// Finds running headers and footers: lines at the edge of a page that repeat, or that count the pages.
import type { BodyStyle, Line, PdfPage } from './Line.js';

/** The share of a page's height, at each end, in which they can stand. */
const MARGIN = 0.2;
const MOST_ROWS = 3;
const PAGE_NUMBER = /^[-–—[( ]*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|\/) ?\d{1,4})?[-–—\]) ]*$/i;

/** The outermost lines at one end, as far as a gap sets them off from the text. `lines` are sorted from that end. */
function edgeLines(lines: Line[], isInMargin: (line: Line) => boolean, body: BodyStyle): Line[] {
  let [rows, count] = [0, 0];
  for (const [at, line] of lines.entries()) {
    if (line.rows || !isInMargin(line) || rows === MOST_ROWS) break;
    const next = lines[at + 1];
    const gap = next ? Math.max(next.top - line.bottom, line.top - next.bottom) : body.size * body.leading;
    if (gap > -line.size / 2) rows++;
    if (gap > Math.min(1, body.leading - 0.5) * body.size) count = at + 1;
  }
  return lines.slice(0, count);
}

function candidatesOf({ lines, height }: PdfPage, body: BodyStyle): Line[] {
  const [down, up] = [lines.toSorted((a, b) => a.top - b.top), lines.toSorted((a, b) => b.bottom - a.bottom)];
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
      const [before, after, lead] = [text.slice(0, index), text.slice(index + digits.length), +digits - page];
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

export function runningLines(pages: PdfPage[], body: BodyStyle): Set<Line> {
  const running = new Set<Line>();
  const all = bandsOf(pages.flatMap(({ lines }) => lines)).flatMap((band) => band.map((line) => [line, band] as const));
  const bandOf = new Map(all);
  for (const band of bandsOf(pages.flatMap((page) => candidatesOf(page, body)))) {
    const pagesWith = new Map<string, Set<number>>();
    for (const line of band)
      for (const key of keysOf(line, body)) pagesWith.set(key, (pagesWith.get(key) ?? new Set()).add(line.page));
    const isRepeated = (line: Line): boolean =>
      PAGE_NUMBER.test(line.text) || keysOf(line, body).some((key) => (pagesWith.get(key)?.size ?? 0) > 1);
    const repeated = band.filter(isRepeated);
    // Where the text of other pages stands at this height, a repeat is chance.
    const atThisHeight = Math.max(band.length, bandOf.get(band[band.length >> 1])?.length ?? 0);
    const isMargin = repeated.length >= atThisHeight / 2;
    for (const line of isMargin ? band : repeated) {
      const isHeading = line.size > 1.2 * body.size && repeated.length < Math.max(3, 0.8 * pages.length);
      const isOwnNumber = PAGE_NUMBER.test(line.text) && line.text.match(/\d+/)?.[0] === `${line.page}`;
      if (isOwnNumber || (isMargin && !isHeading && (repeated.length > 1 || /^\D*$/.test(line.text))))
        running.add(line);
    }
  }
  return running;
}
