import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { createGzip, gzip } from 'node:zlib';
import type { HeaderPairs } from '../../src/index.js';

const END_OF_RECORD = Buffer.from('\r\n\r\n');
const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** Bytes, or the path of a file that is too large to hold in memory. */
export type Payload = Buffer | string;

export function headerLines(headers: HeaderPairs): string {
  return headers.map(([name, value]) => `${name}: ${value.replace(/[\r\n]+/g, ' ')}\r\n`).join('');
}

/** SHA-1 in base 32 is the form that archives index and compare. */
function labelOf(sha1: Buffer): string {
  const bits = [...sha1].map((byte) => byte.toString(2).padStart(8, '0')).join('');
  return `sha1:${bits.replace(/.{5}/g, (group) => BASE32[Number.parseInt(group, 2)])}`;
}

async function measure(head: Buffer, payload: Payload | undefined): Promise<HeaderPairs> {
  const blockHash = createHash('sha1').update(head);
  const payloadHash = createHash('sha1');
  let length = head.length;
  for await (const chunk of typeof payload === 'string' ? createReadStream(payload) : payload ? [payload] : []) {
    blockHash.update(chunk);
    payloadHash.update(chunk);
    length += chunk.length;
  }
  const fields: HeaderPairs = [['WARC-Block-Digest', labelOf(blockHash.digest())]];
  if (payload !== undefined) fields.push(['WARC-Payload-Digest', labelOf(payloadHash.digest())]);
  return [...fields, ['Content-Length', String(length)]];
}

async function* streamed(start: Buffer[], file: string): AsyncIterable<Buffer> {
  async function* plain(): AsyncIterable<Buffer> {
    yield* start;
    yield* createReadStream(file);
    yield END_OF_RECORD;
  }
  yield* Readable.from(plain()).compose(createGzip());
}

export class WarcRecord {
  readonly id = `<urn:uuid:${randomUUID()}>`;

  /** Known once the record is compressed. */
  payloadDigest: string | undefined;

  /** The record's block is `head`, then `payload`. */
  constructor(
    private readonly fields: HeaderPairs,
    private readonly head: Buffer,
    private readonly payload?: Payload,
  ) {}

  /** Each record is a gzip member of its own, so that a reader can seek to it. */
  async compress(): Promise<Iterable<Buffer> | AsyncIterable<Buffer>> {
    const { head, payload } = this;
    const fields: HeaderPairs = [...this.fields, ['WARC-Record-ID', this.id], ...(await measure(head, payload))];
    this.payloadDigest = fields.find(([name]) => name === 'WARC-Payload-Digest')?.[1];
    const start = [Buffer.from(`WARC/1.1\r\n${headerLines(fields)}\r\n`), head];
    if (typeof payload === 'string') return streamed(start, payload);
    return [await promisify(gzip)(Buffer.concat([...start, ...(payload ? [payload] : []), END_OF_RECORD]))];
  }
}
