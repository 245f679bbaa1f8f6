/** Common clients refuse a reply over 25,000 tokens. No token is shorter than a byte, whatever the script. */
export const MOST_TEXT_BYTES = 23_000;

/** As the text is sent, with JSON's escapes. */
export const bytesOf = (text: string): number => Buffer.byteLength(JSON.stringify(text)) - 2;

/** The start of the text that fits. It ends at a line's end where that loses little, and never within a character. */
export function fitting(text: string, mostBytes: number): string {
  let [length, bytes] = [0, 0];
  for (const character of text) {
    bytes += bytesOf(character);
    if (bytes > mostBytes) {
      const lineEnd = text.lastIndexOf('\n', length - 1) + 1;
      return text.slice(0, lineEnd > length / 2 ? lineEnd : length);
    }
    length += character.length;
  }
  return text;
}

export const more = (done: string, offset: number): string =>
  `\n\n[${done}. For more, call again with offset=${offset}.]`;

/** The text from `offset` up to `end`, or as much as fits, with a last line that tells how to go on. */
export function pageOf(text: string, offset: number, end: number = text.length, heading: string = ''): string {
  if (offset > 0 && offset >= text.length) throw new Error(`The offset is past the end, which is at ${text.length}.`);
  const part = fitting(text.slice(offset, end), MOST_TEXT_BYTES - bytesOf(heading));
  const next = offset + part.length;
  return heading + part + (next < text.length ? more(`Characters ${offset} to ${next} of ${text.length}`, next) : '');
}
