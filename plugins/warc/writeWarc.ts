import { Readable } from 'node:stream';
import type { HeaderPairs, PluginContext } from '../../src/index.js';
import { clearer, type Exchange, type Kept } from './exchanges.js';
import { exchangeRecords, infoRecord } from './records.js';

/** Node compresses on its own threads, so several records can be under way. */
const AT_ONCE = 8;

/** Where a response's record lies in the file. */
export interface Place {
  offset: number;
  length: number;
  payloadDigest: string;
}

type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

interface Compressed {
  exchange: Exchange;
  payloadDigest: string;
  response: Chunks;
  request: Chunks;
}

export interface WarcOptions {
  filename: string;
  /** Further fields for a response's record. */
  fieldsOf?(exchange: Exchange): HeaderPairs;
  onWritten?(exchange: Exchange, place: Place): void;
}

/** The bytes of a gzipped WARC file. */
export async function* writeWarc(
  context: Pick<PluginContext, 'crawl' | 'redactor' | 'log'>,
  responses: AsyncIterable<Kept>,
  { filename, fieldsOf, onWritten }: WarcOptions,
): AsyncIterable<Buffer> {
  const clear = await clearer(context);
  const info = infoRecord(filename, new URL(context.crawl.baseUrl).origin);
  let offset = 0;
  async function* counted(chunks: Chunks): AsyncIterable<Buffer> {
    for await (const chunk of chunks) {
      offset += chunk.length;
      yield chunk;
    }
  }
  yield* counted(await info.compress());
  const compress = async (kept: Kept): Promise<Compressed | undefined> => {
    const exchange = await clear(kept);
    if (!exchange) return undefined;
    const records = exchangeRecords(exchange, info, fieldsOf?.(exchange) ?? []);
    const [response, request] = await Promise.all(records.map((record) => record.compress()));
    return { exchange, payloadDigest: records[0].payloadDigest as string, response, request };
  };
  const all: AsyncIterable<Compressed | undefined> = Readable.from(responses).map(compress, { concurrency: AT_ONCE });
  for await (const compressed of all) {
    if (!compressed) continue;
    const { exchange, payloadDigest, response, request } = compressed;
    const start = offset;
    yield* counted(response);
    onWritten?.(exchange, { offset: start, length: offset - start, payloadDigest });
    yield* counted(request);
  }
}
