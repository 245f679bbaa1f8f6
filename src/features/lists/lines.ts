import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { ConfigError } from '../../api/errors.js';
import { markedEncoding } from '../../html/links/encoding.js';

export interface Line {
  number: number;
  text: string;
}

const LONGEST_LINE = 1_000_000;

async function* textOf(chunks: AsyncIterable<Buffer>, name: string): AsyncIterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let unended = 0;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(markedEncoding(chunk));
    const text = decoder.decode(chunk, { stream: true });
    if (text.includes('\0')) throw new ConfigError(`${name} is no text file. Unpack it, or save it as CSV in UTF-8.`);
    const lastEnd = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
    unended = lastEnd < 0 ? unended + text.length : text.length - lastEnd - 1;
    if (unended > LONGEST_LINE)
      throw new ConfigError(`${name} has a line of over a million characters. Put each URL on a line of its own.`);
    yield text;
  }
  yield decoder?.decode() ?? '';
}

/** UTF-8, or UTF-16 with its byte order mark, with any kind of line end. */
export async function* linesOf(input: Readable, name: string): AsyncGenerator<Line> {
  let number = 0;
  const lines = createInterface({ input: Readable.from(textOf(input, name)), crlfDelay: Number.POSITIVE_INFINITY });
  for await (const text of lines) yield { number: ++number, text };
}
