import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SOURCE_MAPS } from './sourceMaps.js';

// The engine's threads take their options from here. With the hooks of tap's own runner they would start slowly.
process.env.NODE_OPTIONS = SOURCE_MAPS;

export const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('\n');

export const answer =
  (status, headers = {}, body = '') =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

export const typed = (type, body, headers) => answer(200, { 'content-type': type, ...headers }, body);

export const redirect = (location, headers) => answer(302, { location, ...headers });

/**
 * Serves on a loopback address until the test ends. `routes` maps a request target to HTML or to a Node handler,
 * and may be changed later; a function in its place is asked for each target. Anything else is a 404. The guess
 * at a sitemap gets an unlogged 404, unless it has a route or `seesGuess` is set.
 */
export async function serve(t, routes, { address = '127.0.0.1', port = 0, seesGuess = false } = {}) {
  const log = [];
  const server = http.createServer((request, response) => {
    if (request.url === '/sitemap.xml' && !seesGuess && !routes[request.url]) return answer(404)(request, response);
    log.push({ target: request.url, method: request.method, headers: request.headers, at: performance.now() });
    const route = (typeof routes === 'function' ? routes(request.url) : routes[request.url]) ?? answer(404);
    (typeof route === 'string' ? typed('text/html; charset=utf-8', route) : route)(request, response);
  });
  await once(server.listen(port, address), 'listening');
  const close = () => server.close().closeAllConnections();
  t.teardown(close);
  const origin = `http://${address}:${server.address().port}`;
  return {
    origin,
    url: `${origin}/`,
    routes,
    server,
    log,
    close,
    /** The targets asked for, sorted, without robots.txt. */
    requested: () =>
      log
        .map(({ target }) => target)
        .filter((target) => target !== '/robots.txt')
        .sort(),
  };
}

/** A folder outside the checkout that holds `files` (relative path to content) until the test ends. */
export function folder(t, files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'jspider-test-'));
  t.teardown(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}
