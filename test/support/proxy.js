import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { pipeline } from 'node:stream';

/**
 * An HTTP proxy that knows only the test's own `sites`, by the `host:port` under which each is asked for.
 * It answers 502 for any other, and 407 unless it is given `credentials` (`user:password`) where those are set.
 */
export async function serveProxy(t, sites, { credentials } = {}) {
  const log = [];
  const tunnels = [];
  const admit = ({ method, url, headers }, authority) => {
    log.push({ method, target: url, headers });
    const authorized = !credentials || headers['proxy-authorization'] === `Basic ${btoa(credentials)}`;
    if (!authorized || !sites[authority]) return { status: authorized ? 502 : 407 };
    const { hostname, port } = new URL(sites[authority].origin);
    return { host: hostname, port };
  };
  const server = http.createServer((request, response) => {
    const { hostname, port, pathname, search } = new URL(request.url);
    const { status, ...address } = admit(request, `${hostname}:${port || 80}`);
    if (status) return response.writeHead(status).end();
    const { 'proxy-authorization': _, ...headers } = request.headers;
    const forwarded = http.get({ ...address, path: pathname + search, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    return forwarded.on('error', () => response.destroy());
  });
  server.on('connect', (request, socket) => {
    tunnels.push(socket.on('error', () => {}));
    const { status, ...address } = admit(request, request.url);
    if (status) return socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    socket.write('HTTP/1.1 200 Connected\r\n\r\n');
    return pipeline(socket, net.connect(address), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => {
    server.close().closeAllConnections();
    for (const socket of tunnels) socket.destroy();
  });
  const { port } = server.address();
  return { host: '127.0.0.1', port, url: `http://127.0.0.1:${port}`, log };
}
