import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { codeOf, messageOf, PageLimitError } from '../../api/errors.js';
import { ChunkReader } from './ChunkReader.js';
import { checkTrailer, headerLength, isGzip, TRAILER_BYTES } from './gzip.js';

const MOST_CODINGS = 4;
/** Bounds the work on a gzip body with trailing bytes, in which each member takes a decoder of its own. */
const MOST_MEMBERS = 1000;
const MOST_GZIP_HEADER_BYTES = 128 << 10;
const SNIFFED_BYTES = 1024;
/** Text, or the signature of an image, a font, a PDF or a zip file. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are bytes.
const PLAIN = /^([\t-\r\x1b -\xff]+$|\x89PNG|\xff\xd8\xff|GIF8|RIFF|wOF[F2]|%PDF-|PK\x03\x04)/;
/** A stream that has grown past this size, and by this factor, is taken for a bomb. */
const BOMB = { bytes: 256 << 20, ratio: 200 };

/** Browsers read a stream that lacks its trailer, so servers get away with sending one. */
const ZLIB = { finishFlush: zlib.constants.Z_SYNC_FLUSH, chunkSize: 64 << 10 };
const BROTLI = { finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH, chunkSize: 64 << 10 };

interface Decoder {
  options: zlib.ZlibOptions;
  whole(bytes: Buffer, options: zlib.ZlibOptions): Buffer;
  stream(options: zlib.ZlibOptions): Transform & zlib.Zlib;
}

/** What zlib returns with the option `info`. */
interface Inflated {
  buffer: Buffer;
  engine: zlib.Zlib;
}

const DECODERS = {
  gzip: { options: ZLIB, whole: gunzip, stream: zlib.createGunzip },
  deflate: { options: ZLIB, whole: zlib.inflateSync, stream: zlib.createInflate },
  rawDeflate: { options: ZLIB, whole: zlib.inflateRawSync, stream: zlib.createInflateRaw },
  br: { options: BROTLI, whole: zlib.brotliDecompressSync, stream: zlib.createBrotliDecompress },
} satisfies Record<string, Decoder>;

type Coding = 'gzip' | 'deflate' | 'br';

/** In the order of decoding. Names that are no compression, such as `identity` or a stray `utf-8`, are left out. */
function codingsOf(header: string): Coding[] {
  const names = header.split(',').map((name) => name.trim().toLowerCase().replace(/^x-/, ''));
  const unsupported = names.find((name) => name === 'zstd' || name === 'compress');
  if (unsupported) throw new Error(`the server sent Content-Encoding ${unsupported}, which was not asked for`);
  const codings = names.filter((name) => name === 'gzip' || name === 'deflate' || name === 'br');
  if (codings.length > MOST_CODINGS) throw new Error(`more than ${MOST_CODINGS} content codings`);
  return codings.reverse();
}

function isWholeStream(bytes: Buffer, { whole }: Decoder): boolean {
  try {
    whole(bytes, { maxOutputLength: 1 << 20 });
    return true;
  } catch (error) {
    return codeOf(error) === 'ERR_BUFFER_TOO_LARGE';
  }
}

/** Goes by the first bytes, since servers mislabel. Undefined for a body that is not compressed at all. */
function decoderFor(coding: Coding, bytes: Buffer): Decoder | undefined {
  if (isGzip(bytes) && (coding === 'gzip' || bytes[2] === 8)) return DECODERS.gzip;
  // The two bytes of zlib's wrapper are a multiple of 31 (RFC 1950 2.2).
  const isWrapped = coding !== 'br' && (bytes[0] & 0x0f) === 8 && (bytes[0] * 256 + bytes[1]) % 31 === 0;
  const decoder = DECODERS[isWrapped ? 'deflate' : coding === 'deflate' ? 'rawDeflate' : coding];
  const start = bytes.subarray(0, SNIFFED_BYTES);
  // A short stream can look like text by chance.
  return PLAIN.test(start.toString('latin1')) && !isWholeStream(start, decoder) ? undefined : decoder;
}

/** Reads member by member if zlib refuses the whole, as it does for bytes after the last member. */
function gunzip(bytes: Buffer, options: zlib.ZlibOptions): Buffer {
  try {
    return zlib.gunzipSync(bytes, options);
  } catch (error) {
    if (!isGzip(bytes) || !codeOf(error)?.startsWith('Z_')) throw error;
    const members: Buffer[] = [];
    let room = options.maxOutputLength as number;
    for (let rest = bytes; isGzip(rest); ) {
      const start = headerLength(rest);
      if (start === undefined || members.length === MOST_MEMBERS) throw error;
      const bounded = { ...options, maxOutputLength: Math.max(1, room), info: true };
      const { buffer, engine } = zlib.inflateRawSync(rest.subarray(start), bounded) as unknown as Inflated;
      const end = start + engine.bytesWritten;
      checkTrailer(rest.subarray(end), zlib.crc32(buffer));
      members.push(buffer);
      room -= buffer.length;
      rest = rest.subarray(end + TRAILER_BYTES);
    }
    return Buffer.concat(members);
  }
}

function undecodable(coding: Coding, error: unknown): Error {
  return new Error(`the body is not valid ${coding}: ${messageOf(error)}`);
}

/** Undoes a Content-Encoding. Decoding stops, with a RangeError, as soon as it passes `maxBytes`. */
export function decodeBody(sent: Buffer, encoding: string | undefined, maxBytes: number): Buffer {
  if (encoding === undefined || sent.length === 0) return sent;
  return codingsOf(encoding).reduce((bytes, coding) => {
    const decoder = decoderFor(coding, bytes);
    if (!decoder) return bytes;
    const { whole, options } = decoder;
    try {
      // A gzip member ends with its decoded length. One buffer of that size saves joining several.
      const announced =
        decoder === DECODERS.gzip && bytes.length > TRAILER_BYTES ? bytes.readUInt32LE(bytes.length - 4) : 0;
      const chunkSize = announced > 0 && announced < 4 << 20 ? announced + 1024 : options.chunkSize;
      return whole(bytes, {
        finishFlush: options.finishFlush,
        chunkSize,
        maxOutputLength: Math.max(1, Math.min(maxBytes, 2 ** 31)),
      });
    } catch (error) {
      if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw undecodable(coding, error);
      throw new PageLimitError(`larger than ${maxBytes} bytes when decoded (site.parse.max)`);
    }
  }, sent);
}

/** Decodes up to the end of one compressed stream, and leaves what follows in `input`. */
async function* decodeOne(input: ChunkReader, { stream, options }: Decoder): AsyncGenerator<Buffer> {
  const engine = stream(options);
  let last: Buffer = Buffer.alloc(0);
  let fed = 0;
  const feed = async (): Promise<void> => {
    for (let chunk = await input.next(); chunk; chunk = await input.next()) {
      last = chunk;
      fed += chunk.length;
      await new Promise((resolve) => engine.write(chunk, resolve));
      if (engine.bytesWritten < fed || engine.destroyed) break;
    }
    engine.end();
  };
  feed().catch((error: Error) => engine.destroy(error));
  yield* engine;
  input.putBack(last.subarray(last.length - (fed - engine.bytesWritten)));
}

async function* decodeMembers(input: ChunkReader): AsyncGenerator<Buffer> {
  while (isGzip(await input.peek(2))) {
    const start = await input.peek(MOST_GZIP_HEADER_BYTES);
    input.skip(headerLength(start) ?? start.length);
    let checksum = 0;
    for await (const chunk of decodeOne(input, DECODERS.rawDeflate)) {
      checksum = zlib.crc32(chunk, checksum);
      yield chunk;
    }
    checkTrailer(await input.peek(TRAILER_BYTES), checksum);
    input.skip(TRAILER_BYTES);
  }
}

async function* decodeLayer(source: AsyncIterable<Buffer>, coding: Coding): AsyncGenerator<Buffer> {
  const input = new ChunkReader(source);
  try {
    const start = await input.peek(SNIFFED_BYTES);
    const decoder = decoderFor(coding, start);
    if (decoder) yield* decoder === DECODERS.gzip && isGzip(start) ? decodeMembers(input) : decodeOne(input, decoder);
    else for (let chunk = await input.next(); chunk; chunk = await input.next()) yield chunk;
  } catch (error) {
    throw /^(Z_|ERR__ERROR)/.test(codeOf(error) ?? '') ? undecodable(coding, error) : error;
  } finally {
    await input.close();
  }
}

/** Undoes a Content-Encoding in constant memory. */
export async function* decodeStream(source: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  let sent = 0;
  let decoded = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of source) {
      sent += chunk.length;
      yield chunk;
    }
  }
  for await (const chunk of codingsOf(encoding).reduce(decodeLayer, counted())) {
    decoded += chunk.length;
    if (decoded > BOMB.bytes && decoded > sent * BOMB.ratio) {
      throw new RangeError(`a compression bomb: past ${BOMB.bytes >> 20} MiB, it grows over ${BOMB.ratio} times`);
    }
    yield chunk;
  }
}
