import { printable } from '../../model/printable.js';
import { csvLines } from './csv.js';
import { xmlLines } from './xml.js';

export type RecordFormat = 'jsonl' | 'json' | 'csv' | 'xml';

type Source = () => AsyncIterable<object>;

const CHUNK_LENGTH = 64 * 1024;

/** The escapes of `printable` are JSON's own, so the value stays the same. */
function jsonOf(record: object): string {
  return printable(JSON.stringify(record));
}

async function* jsonLines(source: Source): AsyncIterable<string> {
  for await (const record of source()) yield `${jsonOf(record)}\n`;
}

async function* jsonArray(source: Source): AsyncIterable<string> {
  let before = '[\n';
  for await (const record of source()) {
    yield before + jsonOf(record);
    before = ',\n';
  }
  yield before === '[\n' ? '[]\n' : '\n]\n';
}

const WRITERS: Record<RecordFormat, (source: Source) => AsyncIterable<string>> = {
  jsonl: jsonLines,
  json: jsonArray,
  csv: csvLines,
  xml: xmlLines,
};

export const RECORD_FORMATS = Object.keys(WRITERS) as RecordFormat[];

/** Streams records as text, in chunks of whole records. `source` may be called twice. */
export async function* formatRecords(format: RecordFormat, source: Source): AsyncIterable<string> {
  let chunk = '';
  for await (const text of WRITERS[format](source)) {
    chunk += text;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk !== '') yield chunk;
}
