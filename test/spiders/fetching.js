import { takePayload } from '../../build/src/model/body/payload.js';
import { wordsOf } from '../../build/src/model/reasons.js';
import { cachingLookup } from '../../build/src/spiders/addresses.js';
import { Fetcher } from '../../build/src/spiders/Fetcher.js';
import { folder } from '../support/site.js';

export const SETUP = {
  mount: null,
  proxy: 'none',
  publicOnly: false,
  wantedTypes: ['text/html'],
  checkedTypes: ['text/html'],
  headers: [],
  bodiesDir: null,
};

export const PROFILE = {
  userAgent: 'JSpider/test',
  secretHeaders: {},
  useProxy: true,
  http2: false,
  atOnce: 8,
  tls: { caFile: null, verify: true },
  timeout: 10_000,
  deadline: null,
  maxParseBytes: 32 << 20,
  maxDownloadBytes: 2 ** 32,
};

/** Resolves every name to loopback, and never asks the network. */
export const loopback = async () => [{ address: '127.0.0.1', family: 4 }];

/** A function that fetches with one Fetcher and one site's profile. A fault's reason comes as words. */
export function fetching(t, { site, lookup = loopback, ...given } = {}) {
  const setup = { ...SETUP, tempDir: folder(t), ...given };
  const fetcher = new Fetcher(setup, cachingLookup(lookup));
  t.teardown(() => fetcher.close());
  const fetch = async (url, request) => {
    const result = await fetcher.fetch({
      url,
      method: 'GET',
      site: { id: 1, ...PROFILE, ...site },
      read: 'wanted',
      ...request,
    });
    return result.reason ? { ...result, reason: wordsOf(result.reason) } : result;
  };
  return Object.assign(fetch, setup);
}

export const textOf = ({ payload }) => takePayload(payload).toString();

/** Writes these bytes in place of a response, and closes the connection. */
export const raw = (text) => (request) => request.socket.end(Buffer.from(text, 'latin1'));

/** A body without a Content-Length. */
export const chunked = (type, body) => (_request, response) => {
  response.writeHead(200, type ? { 'content-type': type } : {}).write(body);
  response.end();
};

export const sized = (type, body) => (_request, response) =>
  response.writeHead(200, { 'content-type': type, 'content-length': Buffer.byteLength(body) }).end(body);

/** Sends `chunk` every `ms`, `count` times. */
export const drip =
  (chunk, ms, count = 1000, status = 200) =>
  (_request, response) => {
    let left = count;
    response.writeHead(status, { 'content-type': 'text/html' }).flushHeaders();
    const timer = setInterval(() => (left-- > 0 ? response.write(chunk) : response.end()), ms);
    response.on('close', () => clearInterval(timer));
  };
