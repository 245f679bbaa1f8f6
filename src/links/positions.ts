import { encodings } from './encoding.js';

/** A byte never decodes to more UTF-8 than this, even with a broken sequence before it. */
const MOST_GROWTH = 8;

/** Moves ascending places in the UTF-8 form of `body` to `body` itself, by decoding it again up to each. */
export function placesInBody(body: Buffer, encoding: string): (place: number) => number {
  const decoder = new (encodings().TextDecoder)(encoding);
  let read = 0;
  let written = 0;
  return (place) => {
    while (written < place && read < body.length) {
      const end = Math.min(body.length, read + Math.max(1, Math.floor((place - written) / MOST_GROWTH)));
      written += Buffer.byteLength(decoder.decode(body.subarray(read, end), { stream: true }));
      read = end;
    }
    return read;
  };
}

/** The lines of ascending places. A line ends with LF, CRLF or CR. */
export function linesIn(bytes: Buffer): (place: number) => number {
  const find = (code: number, from: number): number => {
    const found = bytes.indexOf(code, from);
    return found < 0 ? bytes.length : found;
  };
  let line = 1;
  let feed = find(0x0a, 0);
  let carriage = find(0x0d, 0);
  return (place) => {
    for (; feed < place; feed = find(0x0a, feed + 1)) line++;
    for (; carriage < place; carriage = find(0x0d, carriage + 1)) if (bytes[carriage + 1] !== 0x0a) line++;
    return line;
  };
}
