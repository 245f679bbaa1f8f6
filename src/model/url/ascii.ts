/** White space as HTML and CSS both define it. */
export function isSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c);
}

export function skipSpaces(text: string, from: number): number {
  let at = from;
  while (isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** A slice keeps the whole string that it was cut from alive; its copy does not. */
export function copyOf(slice: string): string {
  return Buffer.from(slice).toString();
}
