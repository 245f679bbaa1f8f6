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
