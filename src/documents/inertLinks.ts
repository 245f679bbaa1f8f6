// As in a page's Markdown, only some kinds of address stay links. A `javascript:` link would run in a reader's viewer.
import { decodeHTML } from 'entities';
import { SAFE_URL } from '../html/markdown/escape.js';

/** An escape or some code, which stay; a bare address in angle brackets; or what comes before an address. */
const BEFORE_ADDRESS =
  /\\.|(`+)(?:[^`]{1,1000}\1(?!`))?|<(?=[a-z][a-z\d+.-]{1,31}:[^\s<>]*>)|(\]\([ \t]*<?|\]:[ \t]*(?:<|(?=\S+[ \t]*(?:$|["'(])))|\b(?:href|src)\s*=\s*["']?)/gi;
const AWAITS_ADDRESS = /\][(:]$/;
const PICTURE = /^data:image\/(?:png|jpeg|gif|webp)[;,]/;
const MOST_SCHEME_LENGTH = 300;

function isUnsafe(line: string, at: number): boolean {
  const start = decodeHTML(line.slice(at, at + MOST_SCHEME_LENGTH).replace(/\\(?=\W)/g, ''))
    .replace(/^[\s\p{Cc}]+|[\t\n\r]/gu, '')
    .toLowerCase();
  return /^[a-z][a-z\d+.-]*:/.test(start) && !SAFE_URL.test(start) && !PICTURE.test(start);
}

/** Any other address gets a `#` before it, and so leads nowhere. An address may stand on the line after its text. */
export function withInertLinks(line: string, lineAbove = ''): string {
  if (!/[:&]/.test(line)) return line;
  const inert = line.replace(BEFORE_ADDRESS, (all: string, _, before: string | undefined, at: number) => {
    if ((all !== '<' && !before) || !isUnsafe(line, at + all.length)) return all;
    return before ? `${all}#` : '\\<';
  });
  if (!AWAITS_ADDRESS.test(lineAbove.trimEnd())) return inert;
  return inert.replace(/^[\s>]*(?:\\?<)?/, (start) => (isUnsafe(inert, start.length) ? `${start}#` : start));
}
