import { createRequire } from 'node:module';
import type { Span } from './findings.js';
import { Escaping } from './html/codes.js';

let entities: typeof import('entities/decode') | undefined;

/** Includes the next character, on which a reference without a semicolon depends. */
const REFERENCE = /&#?[a-z\d]+[;=]?/gi;

export function decodeReferences(text: string, escaping: Escaping): string {
  if (escaping === Escaping.NONE || !text.includes('&')) return text;
  if (!/&(?!amp;)/.test(text)) return text.replaceAll('&amp;', '&');
  entities ??= createRequire(import.meta.url)('entities/decode') as typeof import('entities/decode');
  return escaping === Escaping.TEXT ? entities.decodeHTML(text) : entities.decodeHTMLAttribute(text);
}

/** Moves ascending places in the decoded form of `raw` to `raw` itself. */
function placesBeforeDecoding(raw: string, escaping: Escaping): (place: number) => number {
  const references = raw.matchAll(REFERENCE);
  let next = references.next().value;
  let shift = 0;
  return (place) => {
    for (; next && next.index - shift < place; next = references.next().value) {
      shift += next[0].length - decodeReferences(next[0], escaping).length;
    }
    return place + shift;
  };
}

/** The length of the character at `at`, or of the broken sequence that decodes to one U+FFFD. */
function sequenceLength(bytes: Buffer, at: number): number {
  const lead = bytes[at];
  if (lead < 0xc2 || lead > 0xf4) return 1;
  const second = bytes[at + 1];
  const [least, most] = [
    lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80,
    lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf,
  ];
  if (!(second >= least && second <= most)) return 1;
  const whole = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let length = 2;
  while (length < whole && (bytes[at + length] & 0xc0) === 0x80) length++;
  return length;
}

/** Moves ascending places in the text that `bytes` decode to from `start` on, to `bytes` themselves. */
function placesInBytes(bytes: Buffer, start: number): (place: number) => number {
  let unit = 0;
  let byte = start;
  return (place) => {
    while (unit < place) {
      const length = sequenceLength(bytes, byte);
      byte += length;
      unit += length === 4 ? 2 : 1;
    }
    return byte;
  };
}

/** A range of a document's UTF-8. */
export interface Excerpt {
  start: number;
  end: number;
  escaping: Escaping;
}

export function textIn(bytes: Buffer, { start, end, escaping }: Excerpt): string {
  const text = decodeReferences(bytes.toString(undefined, start, end), escaping);
  return text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text;
}

/** What `find` sees in the excerpt's decoded text, with its ranges moved to the document's bytes. */
export function spansIn<Found extends Span>(bytes: Buffer, excerpt: Excerpt, find: (text: string) => Found[]): Found[] {
  const raw = bytes.toString('utf8', excerpt.start, excerpt.end);
  const text = decodeReferences(raw, excerpt.escaping);
  const spans = find(text);
  if (spans.length === 0) return spans;
  const inRaw = text === raw ? undefined : placesBeforeDecoding(raw, excerpt.escaping);
  const inBytes = placesInBytes(bytes, excerpt.start);
  const move = (place: number): number => inBytes(inRaw ? inRaw(place) : place);
  return spans.map((span) => ({ ...span, start: move(span.start), end: move(span.end) }));
}
