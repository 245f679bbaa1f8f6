import { isSpace, spells } from '../ascii.js';

/** The HTML elements whose content is text. No script runs here, so `noscript` is not among them. */
export const RAW_TEXT = ['script', 'style', 'title', 'textarea', 'xmp', 'iframe', 'noembed', 'noframes', 'plaintext'];

const [OPEN, CLOSE, SLASH, DASH] = Buffer.from('<>/-');

function namesAt(bytes: Buffer, at: number, name: string): boolean {
  if (!spells(bytes, at, name) || at + name.length === bytes.length) return false;
  const next = bytes[at + name.length];
  return next === CLOSE || next === SLASH || isSpace(next);
}

function closesAt(bytes: Buffer, at: number, name: string): boolean {
  return bytes[at + 1] === SLASH && namesAt(bytes, at + 2, name);
}

/** After `<!--`, a script may hold a whole `<script></script>`. Answers with the place of `-->` or of the end tag. */
function escapedScriptEnd(bytes: Buffer, from: number): number {
  let nested = false;
  for (let at = from; at < bytes.length; at++) {
    if (bytes[at] === DASH && spells(bytes, at, '-->')) return at;
    if (bytes[at] !== OPEN) continue;
    if (closesAt(bytes, at, 'script')) {
      if (!nested) return at;
      nested = false;
    } else if (namesAt(bytes, at + 1, 'script')) nested = true;
  }
  return bytes.length;
}

/** Where the text of the element `name`, which begins at `from`, ends. */
export function rawTextEnd(bytes: Buffer, from: number, name: string): number {
  let at = name === 'plaintext' ? -1 : bytes.indexOf(OPEN, from);
  while (at >= 0 && !closesAt(bytes, at, name)) {
    const escaped = name === 'script' && spells(bytes, at, '<!--');
    at = bytes.indexOf(OPEN, escaped ? escapedScriptEnd(bytes, at + 2) : at + 1);
  }
  return at < 0 ? bytes.length : at;
}

/** Where the comment whose `<!--` is at `start` ends, after its `>`. */
export function commentEnd(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf(CLOSE, start + 4); at >= 0; at = bytes.indexOf(CLOSE, at + 1)) {
    if (spells(bytes, at - 2, '--') || (at >= start + 7 && spells(bytes, at - 3, '--!'))) return at + 1;
  }
  return bytes.length;
}
