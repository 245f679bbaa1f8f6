// Rough readings of a page's markup, one character for each byte. Each takes time in step with the page.

const BESIDE_PROSE = /<!--|<(script|style|template|title|svg(?![^<>]*\/>)|form|a|nav|select)(?=[\s>])/gi;
/** A script of JSON holds what the page is about as often as its text does. */
const BESIDE_CONTENT = /<!--|<(script(?![^<>]*json)|style|svg(?![^<>]*\/>))(?=[\s>])/gi;
const BLOCK_TAG =
  /<\/?(?:p|div|li|tr|h\d|d[dt]|title|option|br|pre|script|section|article|table|[ou]l|nav|caption)\b[^<>]*>/i;

/** `starts` matches a comment's start, or an element's with its name. */
function without(html: string, starts: RegExp): string {
  const lower = html.toLowerCase();
  const parts: string[] = [];
  let from = 0;
  starts.lastIndex = 0;
  for (let start = starts.exec(html); start; start = starts.exec(html)) {
    parts.push(html.slice(from, start.index));
    const end = lower.indexOf(start[1] ? `</${start[1].toLowerCase()}` : '-->', start.index);
    from = end < 0 ? html.length : lower.indexOf('>', end) + 1 || html.length;
    starts.lastIndex = from;
  }
  return `${parts.join(' ')} ${html.slice(from)}`;
}

/** The text outside forms, links and scripts. */
export function proseOf(html: string): string {
  return textOf(without(html, BESIDE_PROSE));
}

/** The text of each paragraph, row, item and heading. */
export function blocksOf(html: string): string[] {
  return without(html, BESIDE_CONTENT).split(BLOCK_TAG).map(textOf).filter(Boolean);
}

export function textOf(html: string): string {
  return html
    .replace(/<[^<>]*>/g, ' ')
    .replace(/[ \t\r\n]+/g, ' ')
    .trim();
}

/** The place of the first password field, or -1. It looks for a rare letter first, which is many times faster. */
export function passwordFieldIn(body: Buffer): number {
  for (const ending of ['word', 'WORD']) {
    for (let at = body.indexOf(ending); at >= 0; at = body.indexOf(ending, at + ending.length)) {
      if ((body[at - 1] | 0x20) !== 0x73 || !/\stype\s*=\s*["']?pass$/i.test(before(body, at, 24))) continue;
      if (/<input\s[^<>]*$/i.test(before(body, at, 1000))) return at;
    }
  }
  return -1;
}

function before(body: Buffer, end: number, length: number): string {
  return body.toString('latin1', Math.max(0, end - length), end);
}
