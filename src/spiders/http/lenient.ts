import { type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import { Duplex, Readable } from 'node:stream';
import { codeOf } from '../../api/errors.js';
import { type Exchange, MOST_HEADER_BYTES } from './Exchange.js';
import { withTidyHead } from './tidyHead.js';

/** Whether undici refused a response for its form, which a browser might have put up with. */
export function isSloppyResponse(error: Error): boolean {
  const misframed = codeOf(error) === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH';
  return misframed || error.name === 'HTTPParserError' || error.message === 'bad response';
}

/**
 * Makes one request with Node's lenient parser, which reads odd header values and chunks, and gets a tidied head.
 * The socket is used for nothing else, so a misread length cannot spoil another response.
 */
export function lenientGet(socket: Socket, host: string, path: string, headers: string[], exchange: Exchange): void {
  const hasHost = headers.some((text, at) => at % 2 === 0 && text.toLowerCase() === 'host');
  exchange.onRequestStart({ abort: () => socket.destroy() });
  if (socket.destroyed) return;
  let received: IncomingMessage | undefined;
  request({
    path,
    headers: [...(hasHost ? [] : ['Host', host]), ...headers],
    createConnection: () =>
      Duplex.from({ writable: socket, readable: Readable.from(withTidyHead(socket), { objectMode: false }) }),
    insecureHTTPParser: true,
    maxHeaderSize: MOST_HEADER_BYTES,
  })
    .on('response', (response) => {
      received = response;
      exchange.head(response.statusCode ?? 0, response.statusMessage ?? '', response.rawHeaders);
      response.on('data', (chunk) => exchange.onResponseData(undefined, chunk));
      response.on('end', () => exchange.onResponseEnd());
      response.on('error', (error) => exchange.onResponseError(undefined, error));
      response.on('close', () => socket.destroy());
    })
    .on('error', (error) => {
      // Bytes past the Content-Length are no reason to refuse those before it.
      if (!received?.complete) exchange.onResponseError(undefined, error);
    })
    .end();
}
