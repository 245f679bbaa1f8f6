import { once } from 'node:events';
import { createServer } from 'node:net';
import { freePort } from '../../support/port.js';

export const NOT_FOUND = 'HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n';
export const FILLER = `<p>${'Some words to read between the links. '.repeat(25)}</p>`;

/** Page n links to 2n+1 and 2n+2, so that all are reached, and for the rest to pages anywhere on the site. */
function pageOf(page, pages, linksPerPage, content) {
  let html = `<!doctype html><title>Page ${page}</title>${content}`;
  for (let link = 0; link < linksPerPage; link++) {
    const scattered = Math.imul(page * linksPerPage + link, 0x9e3779b1) >>> 0;
    const to = (link < 2 ? page * 2 + link + 1 : scattered) % pages;
    html += `<a href="${to === 0 ? '/' : `/p/${to}`}">Page ${to}</a>\n`;
  }
  return html;
}

/** Calls `answer(target, socket)` for each request. It speaks just enough HTTP, to leave the cores to the crawler. */
export function bareServer(answer) {
  return createServer({ noDelay: true }, (socket) => {
    let unread = '';
    socket.on('error', () => {});
    socket.on('data', (bytes) => {
      const requests = (unread + bytes.latin1Slice()).split('\r\n\r\n');
      unread = requests.pop();
      for (const request of requests) answer(request.split(' ', 2)[1], socket);
    });
  });
}

export const found = (html) =>
  `HTTP/1.1 200 OK\r\ncontent-type: text/html; charset=utf-8\r\ncontent-length: ${html.length}\r\n\r\n${html}`;

/**
 * Serves generated sites, one on each of 127.0.1.1 and up, while `work({ urls, served })` runs. The first site's home
 * page links to the others.
 */
export async function withGeneratedSites(options, work) {
  const { sites = 1, pages, linksPerPage = 30, latencyMs = 0, contentOf = () => FILLER } = options;
  const port = await freePort();
  const addresses = Array.from({ length: sites }, (_, index) => `127.0.1.${index + 1}`);
  const urls = addresses.map((address) => `http://${address}:${port}/`);
  const served = { requests: 0, onRequest() {} };
  const answerTo = (target, site) => {
    const page = target === '/' ? 0 : Number(target.slice('/p/'.length));
    if (!(page < pages)) return NOT_FOUND;
    const others = page === 0 && site === 0 ? urls.map((url) => `<a href="${url}">site</a>`).join('') : '';
    return found(pageOf(page, pages, linksPerPage, contentOf(page)) + others);
  };
  const servers = addresses.map((address, site) =>
    bareServer((target, socket) => {
      served.requests++;
      served.onRequest();
      const send = () => socket.write(answerTo(target, site), 'latin1');
      if (latencyMs > 0) setTimeout(send, latencyMs);
      else send();
    }).listen(port, address),
  );
  try {
    await Promise.all(servers.map((server) => once(server, 'listening')));
    return await work({ urls, served });
  } finally {
    for (const server of servers) server.close();
  }
}
