// Reads the little of a PDF's structure that the library does not give.
import { constants, inflateRawSync, inflateSync } from 'node:zlib';
import { codeOf } from '../../api/errors.js';
import type { Info } from '../Content.js';

const MOST_OBJECT_BYTES = 16 * 1024;
const MOST_INFLATED_BYTES = 64 * 2 ** 20;
const ZLIB_HEADER_BYTES = 2;
/** Fonts, pictures and other streams say more of themselves than their length and filter. */
const CONTENT_HEAD = /obj\s*<<(?:\s|\/Length\s+\d+(?: 0 R)?|\/Filter[\s[]*\/FlateDecode\s?\]?){2,12}>>\s*stream\r?\n/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '\n': '', '\r': '', '\r\n': '' };
/** PDFDocEncoding from 0x80 to 0xa0. The rest is Latin-1. */
const OWN_CHARACTERS = '•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €';

/** The streams in which objects are packed, last first. Undefined stands for one that cannot be unpacked. */
function* objectStreams(pdf: Buffer): Iterable<{ text: string; first: number } | undefined> {
  let left = MOST_INFLATED_BYTES;
  for (let at = pdf.lastIndexOf('/ObjStm'); at > 0; at = pdf.lastIndexOf('/ObjStm', at - 1)) {
    const from = Math.max(0, at - 200);
    const around = pdf.toString('latin1', from, at + 400);
    const start = /stream\r?\n/.exec(around.slice(at - from));
    const dictionary = around.slice(around.lastIndexOf('obj', at - from), at - from + (start?.index ?? 0));
    try {
      const packed = pdf.subarray(at + (start?.index ?? 0) + (start?.[0].length ?? 0));
      const text = inflateSync(packed, { maxOutputLength: left, finishFlush: constants.Z_SYNC_FLUSH }).toString(
        'latin1',
      );
      left -= text.length;
      yield { text, first: Number(/\/First\s+(\d+)/.exec(dictionary)?.[1]) };
    } catch {
      return yield undefined;
    }
  }
}

function objectNumbered(pdf: Buffer, number: string): string | undefined {
  const mark = `${number} 0 obj`;
  for (let at = pdf.lastIndexOf(mark); at > 0; at = pdf.lastIndexOf(mark, at - 1)) {
    if (pdf[at - 1] < 0x30 || pdf[at - 1] > 0x39)
      return pdf.toString('latin1', at + mark.length, at + MOST_OBJECT_BYTES).split('endobj', 1)[0];
  }
  for (const stream of objectStreams(pdf)) {
    const { text = '', first = 0 } = stream ?? {};
    const index = text.slice(0, first).trim().split(/\s+/);
    const at = index.findIndex((each, place) => place % 2 === 0 && each === number);
    if (at >= 0)
      return text.slice(first + +index[at + 1], first + +(index[at + 3] ?? text.length)).slice(0, MOST_OBJECT_BYTES);
  }
  return undefined;
}

/** The bytes of the string that `source` begins with. */
function stringBytes(source: string): Buffer | undefined {
  const hex = /^<([\da-f\s]*)>/i.exec(source)?.[1];
  if (hex !== undefined) return Buffer.from(hex.replace(/\s/g, ''), 'hex');
  let depth = 0;
  const end = [...source.matchAll(/\\.|[()]/gs)].find(([sign]) => {
    depth += +(sign === '(') - +(sign === ')');
    return depth === 0;
  });
  if (!source.startsWith('(') || !end) return undefined;
  const unescaped = source
    .slice(1, end.index)
    .replace(/\\(?:([0-7]{1,3})|(\r\n|.))/gs, (_, octal, sign) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[sign] ?? sign),
    );
  return Buffer.from(unescaped, 'latin1');
}

function textOf(bytes: Buffer): string {
  const marked = { feff: 'utf-16be', fffe: 'utf-16le', efbb: 'utf-8' }[bytes.toString('hex', 0, 2)];
  if (marked) return new TextDecoder(marked).decode(bytes);
  return bytes.toString('latin1').replace(/[\x80-\xa0]/g, (sign) => OWN_CHARACTERS[sign.charCodeAt(0) - 0x80]);
}

function field(pdf: Buffer, dictionary: string | undefined, key: string): string | undefined {
  const value = new RegExp(`/${key}(?!\\w)\\s*(.*)`, 's').exec(dictionary ?? '')?.[1] ?? '';
  const reference = /^(\d+) 0 R/.exec(value)?.[1];
  const bytes = stringBytes(reference ? (objectNumbered(pdf, reference)?.trim() ?? '') : value);
  return bytes && textOf(bytes);
}

/** The object that the last trailer names under `key`. */
function fromTrailer(pdf: Buffer, key: string): string | undefined {
  const at = pdf.lastIndexOf(`/${key} `);
  const number = at < 0 ? undefined : /^\/\w+\s+(\d+) 0 R/.exec(pdf.toString('latin1', at, at + 40))?.[1];
  return number && objectNumbered(pdf, number);
}

function isoDate(date: string | undefined): string | undefined {
  const [, year, month, day, hour, minute, second = '00', zone, zoneHour, zoneMinute = '00'] =
    /^(?:D:)?(\d{4})(\d\d)?(\d\d)?(?:(\d\d)(\d\d)(\d\d)?(?:([-+Z])(\d\d)?'?(\d\d)?)?)?/.exec(date ?? '') ?? [];
  const offset = zone === 'Z' ? zone : zoneHour ? `${zone}${zoneHour}:${zoneMinute}` : '';
  return year && [year, month, day].filter(Boolean).join('-') + (hour ? `T${hour}:${minute}:${second}${offset}` : '');
}

/** Even a PDF that needs no password may have its strings encrypted. */
const isEncrypted = (pdf: Buffer): boolean => pdf.includes('/Encrypt');

/** `makers` names the programs that made it. */
export function infoOf(pdf: Buffer): Info & { makers: string } {
  if (isEncrypted(pdf)) return { makers: '' };
  const info = fromTrailer(pdf, 'Info');
  return {
    title: field(pdf, info, 'Title'),
    author: field(pdf, info, 'Author'),
    date: isoDate(field(pdf, info, 'CreationDate') ?? field(pdf, info, 'ModDate')),
    language: field(pdf, fromTrailer(pdf, 'Root'), 'Lang'),
    makers: [field(pdf, info, 'Creator'), field(pdf, info, 'Producer')].join(' '),
  };
}

/** False only if the PDF certainly has no link to an address. */
export function mayHaveLinks(pdf: Buffer): boolean {
  if (pdf.includes('/URI')) return true;
  for (const stream of objectStreams(pdf)) if (!stream || stream.text.includes('/URI')) return true;
  return false;
}

/** Whether the content of a page cannot be unpacked. The library would show that page as blank, or cut short. */
export function hasBrokenContent(pdf: Buffer): boolean {
  let left = isEncrypted(pdf) ? 0 : MOST_INFLATED_BYTES;
  for (let at = pdf.indexOf('/FlateDecode'); at >= 0 && left > 0; at = pdf.indexOf('/FlateDecode', at + 1)) {
    const from = Math.max(0, at - 60);
    const head = CONTENT_HEAD.exec(pdf.toString('latin1', from, at + 80));
    const start = head ? from + head.index + head[0].length : 0;
    // A blank page may have no bytes at all.
    if (!head || pdf.toString('latin1', start, start + 16).includes('endstream')) continue;
    try {
      // Sound files have wrong checksums, so only the data counts.
      left -= inflateRawSync(pdf.subarray(start + ZLIB_HEADER_BYTES), { maxOutputLength: left }).length;
      at = Math.max(at, start);
    } catch (error) {
      return codeOf(error) === 'Z_DATA_ERROR';
    }
  }
  return false;
}
