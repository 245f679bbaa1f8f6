/** `%XX` for a character that stands for one byte. */
export function escapedByte(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
}

/** A value as a form sends it. */
export function formEncoded(value: string): string {
  return new URLSearchParams({ '': value }).toString().slice(1);
}
