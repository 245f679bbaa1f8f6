import { Firecrawl } from '@mendable/firecrawl-js';
import { defines, launch } from './cli.js';

// The client would send even a request to loopback through the environment's proxy.
process.env.no_proxy = process.env.NO_PROXY = '*';

export const ALLOW_PRIVATE = { 'jspider.privateAddresses.allow': true };

/** Starts `jspider serve` on loopback. `client` is Firecrawl's own, and `call` gives `{ status, body, headers }`. */
export async function startApi(out, settings, { port = 0, env, timeout } = {}) {
  const server = launch(['serve', '--port', String(port), '--out', out, ...defines(settings)], { env, timeout });
  const origin = await new Promise((resolve, reject) => {
    server.child.stderr.on('data', () => {
      const [found] = /http:\S+\d(?=,)/.exec(server.output.stderr) ?? [];
      if (found) resolve(found);
    });
    void server.ended.then(({ stderr }) => reject(new Error(stderr)));
  });
  const call = async (path, body, init = {}) => {
    const response = await fetch(origin + path, { method: body ? 'POST' : 'GET', body: JSON.stringify(body), ...init });
    return { status: response.status, headers: response.headers, body: await response.json() };
  };
  const stop = (signal = 'SIGTERM') => {
    server.child.kill(signal);
    return server.ended;
  };
  const client = new Firecrawl({ apiUrl: origin, apiKey: env?.JSPIDER_TOKEN ?? 'none' });
  return { ...server, origin, port: new URL(origin).port, client, call, stop };
}
