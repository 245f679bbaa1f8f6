import type { HeaderPairs } from '../../src/index.js';
import type { Exchange } from './exchanges.js';
import { headerLines, WarcRecord } from './WarcRecord.js';

function httpHead(firstLine: string, headers: HeaderPairs): Buffer {
  return Buffer.from(`${firstLine}\r\n${headerLines(headers)}\r\n`, 'latin1');
}

export function infoRecord(filename: string, origin: string): WarcRecord {
  const fields: HeaderPairs = [
    ['WARC-Type', 'warcinfo'],
    ['WARC-Date', new Date().toISOString()],
    ['WARC-Filename', filename],
    ['Content-Type', 'application/warc-fields'],
  ];
  const about: HeaderPairs = [
    ['software', 'jspider'],
    ['format', 'WARC File Format 1.1'],
    ['description', `A crawl of ${origin}`],
  ];
  return new WarcRecord(fields, Buffer.from(headerLines(about)));
}

/** The response, then the request that names it. */
export function exchangeRecords(exchange: Exchange, info: WarcRecord, further: HeaderPairs): WarcRecord[] {
  const { url, method, payload, ...body } = exchange;
  const fieldsOf = (type: string): HeaderPairs => [
    ['WARC-Type', type],
    ['WARC-Target-URI', url],
    ['WARC-Date', new Date(body.fetchedAt).toISOString()],
    ['WARC-Warcinfo-ID', info.id],
    ['Content-Type', `application/http; msgtype=${type}`],
  ];
  const responseHead = httpHead(`HTTP/1.1 ${body.status} ${body.statusText}`, body.responseHeaders);
  const response = new WarcRecord([...fieldsOf('response'), ...further], responseHead, payload);

  // `search` would lose a question mark that nothing follows.
  const target = url.slice(new URL(url).origin.length);
  const sent = body.requestBody === undefined ? undefined : Buffer.from(body.requestBody);
  const length: HeaderPairs = sent ? [['Content-Length', String(sent.length)]] : [];
  const requestHead = httpHead(`${method} ${target} HTTP/1.1`, [...body.requestHeaders, ...length]);
  return [response, new WarcRecord([...fieldsOf('request'), ['WARC-Concurrent-To', response.id]], requestHead, sent)];
}
