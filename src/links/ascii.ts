/** White space as HTML and CSS both define it. */
export function isSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c);
}

export function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

export function skipSpaces(text: string, from: number): number {
  let at = from;
  while (isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** Whether `bytes` spell `word`, which is in lower case, at `at`, in either case. */
export function spells(bytes: Buffer, at: number, word: string): boolean {
  if (at + word.length > bytes.length) return false;
  for (let index = 0; index < word.length; index++) {
    const code = bytes[at + index];
    if ((code >= 0x41 && code <= 0x5a ? code | 0x20 : code) !== word.charCodeAt(index)) return false;
  }
  return true;
}

/** A slice keeps the whole string that it was cut from alive; its copy does not. */
export function copyOf(slice: string): string {
  return Buffer.from(slice).toString();
}
