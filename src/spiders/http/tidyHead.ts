import { MOST_HEADER_BYTES } from './Exchange.js';

const HEAD_END = /[^\r\n]\r?\r?\n\r?\r?\n/;
const STATUS_LINE = /^[^h]{0,4}http\S* *(\d{3})? *([^\r\n]*)/i;
const FIELD = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)/s;

/** The headers that say where the body ends, in the one form that a parser takes. Two different lengths stay. */
function framing(fields: string[][]): string[] {
  const valuesOf = (wanted: string): string[] =>
    fields.flatMap(([name, value]) => (name.toLowerCase() === wanted ? value.split(',') : [])).map((one) => one.trim());
  if (valuesOf('transfer-encoding').some((one) => /^chunked$/i.test(one))) return ['Transfer-Encoding: chunked'];
  const lengths = [...new Set(valuesOf('content-length'))].filter((one) => /^\d{1,15}$/.test(one));
  return lengths.map((length) => `Content-Length: ${length}`);
}

/** Rewrites a response's head as Chromium reads it, without the lines that are no headers. Empty for a 1xx response. */
function tidyHead(head: string): string {
  const [line, status = '200', statusText] = STATUS_LINE.exec(head) ?? [];
  if (line === undefined) return head;
  if (status < '200') return '';
  const unfolded = head.slice(line.length).replace(/\r?\n[ \t]+/g, ' ');
  const fields = unfolded
    .split(/[\r\n]+/)
    .map((text) => FIELD.exec(text)?.slice(1))
    .filter((field) => field !== undefined);
  const others = fields.filter(([name]) => !/^(content-length|transfer-encoding)$/i.test(name));
  const lines = [...others.map(([name, value]) => `${name}:${value}`), ...(status === '204' ? [] : framing(fields))];
  return [`HTTP/1.1 ${status} ${statusText}`, ...lines, '', ''].join('\r\n');
}

/** A response with its head tidied. Bytes with no head within the limit are passed on, for the parser to refuse. */
export async function* withTidyHead(response: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [head, rest] = ['', ''];
  for await (const chunk of response) {
    if (head !== '') {
      yield chunk;
      continue;
    }
    rest += chunk.toString('latin1');
    for (let end = HEAD_END.exec(rest); end && head === ''; end = HEAD_END.exec(rest)) {
      head = tidyHead(rest.slice(0, end.index + end[0].length));
      rest = rest.slice(end.index + end[0].length);
    }
    if (head === '' && rest.length > MOST_HEADER_BYTES) [head, rest] = [rest, ''];
    if (head !== '') yield Buffer.from(head + rest, 'latin1');
  }
  if (head === '') yield Buffer.from(rest, 'latin1');
}
