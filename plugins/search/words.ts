/** The scripts that put no spaces between words, or join particles to them. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/gu;
const BREAK = '\u200b';
const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*$/u;

/** SQLite splits only at spaces and signs. So each character of such a script is made a word, and found in phrases. */
export const withBreaks = (text: string): string => text.normalize('NFC').replace(UNSPACED, `${BREAK}$&${BREAK}`);

export const withoutBreaks = (text: string): string => text.replaceAll(BREAK, '');

export const isUnspaced = (word: string): boolean => word.search(UNSPACED) === 0;

/** `os.path.join` of `os.path.join(a, b)`, with dots between its parts. Undefined for a text that is no name. */
export function identifierIn(text: string): string | undefined {
  const name = text.split('(', 1)[0].trim();
  return IDENTIFIER.test(name) ? name.replace(/::|#/g, '.') : undefined;
}

export const lastNameOf = (identifier: string): string =>
  identifier.slice(identifier.lastIndexOf('.') + 1).toLowerCase();

export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text;
