import { readFile, stat } from 'node:fs/promises';
import type { Body, HeaderPairs } from '../../src/index.js';
import { headerLines, WarcRecord } from './WarcRecord.js';

const LARGEST_IN_MEMORY = 1024 * 1024;

/** A cookie that the server sets may be a login. The stored body is no longer in chunks. */
const LEFT_OUT = /^(set-cookie2?|(proxy-)?authentication-info|transfer-encoding)$/i;

/** A reader goes by Content-Length, so it must be that of the stored body. */
function headersFor({ responseHeaders }: Body, size: number): HeaderPairs {
  return responseHeaders
    .filter(([name]) => !LEFT_OUT.test(name))
    .map(([name, value]) => [name, name.toLowerCase() === 'content-length' ? String(size) : value]);
}

function httpHead(firstLine: string, headers: HeaderPairs): Buffer {
  return Buffer.from(`${firstLine}\r\n${headerLines(headers)}\r\n`, 'latin1');
}

export function infoRecord(filename: string, baseUrl: string): WarcRecord {
  const fields: HeaderPairs = [
    ['WARC-Type', 'warcinfo'],
    ['WARC-Date', new Date().toISOString()],
    ['WARC-Filename', filename],
    ['Content-Type', 'application/warc-fields'],
  ];
  const about: HeaderPairs = [
    ['software', 'jspider'],
    ['format', 'WARC File Format 1.1'],
    ['description', `A crawl of ${baseUrl}`],
  ];
  return new WarcRecord(fields, Buffer.from(headerLines(about)));
}

/** The response, then the request that names it. */
export async function exchangeRecords(
  url: string,
  body: Body,
  info: WarcRecord,
  method = 'GET',
): Promise<WarcRecord[]> {
  const fieldsOf = (type: string): HeaderPairs => [
    ['WARC-Type', type],
    ['WARC-Target-URI', url],
    ['WARC-Date', new Date(body.fetchedAt).toISOString()],
    ['WARC-Warcinfo-ID', info.id],
    ['Content-Type', `application/http; msgtype=${type}`],
  ];
  const { size } = await stat(body.file);
  const payload = size > LARGEST_IN_MEMORY ? body.file : await readFile(body.file);
  const responseHead = httpHead(`HTTP/1.1 ${body.status} ${body.statusText}`, headersFor(body, size));
  const response = new WarcRecord(fieldsOf('response'), responseHead, payload);

  // `search` would lose a question mark that nothing follows.
  const target = url.slice(new URL(url).origin.length);
  const sent = body.requestBody === undefined ? undefined : Buffer.from(body.requestBody);
  const length: HeaderPairs = sent ? [['Content-Length', String(sent.length)]] : [];
  const requestHead = httpHead(`${method} ${target} HTTP/1.1`, [...body.requestHeaders, ...length]);
  return [response, new WarcRecord([...fieldsOf('request'), ['WARC-Concurrent-To', response.id]], requestHead, sent)];
}
