// A file has no Content-Type header, so an encoding that only the header named has to be written into it.
import { isAscii } from 'node:buffer';
import type { LinkPlaces, LinkSource } from '../../src/index.js';
import { SCRIPT_TYPES } from './extensions.js';

const MARKS = new Map([
  ['UTF-8', [0xef, 0xbb, 0xbf]],
  ['UTF-16LE', [0xff, 0xfe]],
  ['UTF-16BE', [0xfe, 0xff]],
]);
const START_BYTES = 4096;
/** What has to stay before a `<meta>`, or the page would lose its doctype or the attributes of its head. */
const PROLOG = /^(?:\s|<!--(?:(?!-->).)*-->|<(?:\?|!doctype|html\b|head\b)(?:[^>"']|"[^"]*"|'[^']*')*>)*/is;
/** Elements that inherit the page's encoding for what they load or send. */
const HEIRS = /<(?:script|link|style|form|i?frame)\b/i;

function withStart(body: Buffer, replaced: RegExp, start: (old: string) => string): Buffer {
  const [old] = replaced.exec(body.toString('latin1', 0, START_BYTES)) ?? [''];
  return Buffer.concat([Buffer.from(start(old), 'latin1'), body.subarray(old.length)]);
}

function declared(body: Buffer, mime: string, encoding: string): Buffer {
  if (mime.endsWith('+xml') && !encoding.startsWith('UTF-16')) {
    return withStart(body, /^<\?xml\s[^>]*>/, () => `<?xml version="1.0" encoding="${encoding}"?>`);
  }
  // A byte order mark overrules whatever the text says.
  const mark = MARKS.get(encoding);
  if (mark) return Buffer.concat([Buffer.from(mark), body]);
  if (mime === 'text/css') return withStart(body, /^@charset "[^"]*";/, () => `@charset "${encoding}";`);
  // Of several declarations, the first counts.
  return mime === 'text/html' ? withStart(body, PROLOG, (prolog) => `${prolog}<meta charset="${encoding}">`) : body;
}

export const inheritsEncoding = (mime: string | null): boolean =>
  mime === 'text/css' || SCRIPT_TYPES.includes(mime ?? '');

/** Whether a browser could read the file in another encoding than it read the response in, and show it. */
function couldBeMisread(source: LinkSource, { encoding, ownEncoding }: LinkPlaces, pageEncodings: string[]): boolean {
  const { body, mime, contentType } = source;
  if (body.length === 0 || ownEncoding === encoding || !/charset\s*=/i.test(contentType ?? '')) return false;
  if (isAscii(body) && !/^(?:UTF-16|ISO-2022)/.test(encoding)) {
    return mime === 'text/html' && HEIRS.test(body.toString('latin1'));
  }
  if (ownEncoding !== undefined || mime === 'text/html') return true;
  return inheritsEncoding(mime) ? pageEncodings.some((other) => other !== encoding) : encoding !== 'UTF-8';
}

/** `rewritten`, with a declaration where it needs one. `pageEncodings` are those of the mirror's pages. */
export function withEncoding(
  rewritten: Buffer,
  source: LinkSource,
  places: LinkPlaces,
  pageEncodings: string[],
): Buffer {
  return couldBeMisread(source, places, pageEncodings) ? declared(rewritten, source.mime, places.encoding) : rewritten;
}
