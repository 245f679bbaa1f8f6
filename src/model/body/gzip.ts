// The frame of a gzip member (RFC 1952). zlib's own reader fails on bytes after the last member, and browsers do not.

export const TRAILER_BYTES = 8;
const [HAS_CRC, HAS_EXTRA, HAS_NAME, HAS_COMMENT] = [2, 4, 8, 16];

export function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Undefined if the header goes on beyond these bytes. */
export function headerLength(bytes: Buffer): number | undefined {
  const flags = bytes[3];
  let at = 10;
  if (flags & HAS_EXTRA) at += 2 + (bytes[at] | (bytes[at + 1] << 8));
  for (const text of [HAS_NAME, HAS_COMMENT]) if (flags & text) at = bytes.indexOf(0, at) + 1 || bytes.length + 1;
  if (flags & HAS_CRC) at += 2;
  return at <= bytes.length ? at : undefined;
}

/** A trailer that is cut short passes. */
export function checkTrailer(trailer: Buffer, checksum: number): void {
  if (trailer.length >= TRAILER_BYTES && trailer.readUInt32LE() !== checksum) {
    throw Object.assign(new Error('incorrect data check'), { code: 'Z_DATA_ERROR' });
  }
}
