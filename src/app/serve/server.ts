import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { EngineOptions } from '../../api/engine.js';
import { ConfigError, messageOf } from '../../api/errors.js';
import type { Log } from '../../api/plugin.js';
import { SharedEngine } from '../library/SharedEngine.js';
import { ApiError, apiErrorOf } from './ApiError.js';
import type { Api, Services } from './context.js';
import { isLoopback, loopbackOnly, noWebPages, withToken } from './guard.js';
import { Jobs } from './Jobs.js';
import { addJobRoutes } from './jobRoutes.js';
import { addPageRoutes } from './pageRoutes.js';
import { SERVE } from './settings.js';

const MOST_JSON_BYTES = 2 * 2 ** 20;
/** Longer than clients keep an idle connection, so that it is they who close it. */
const KEEP_ALIVE_MS = 75_000;
const RETRY_AFTER_SECONDS = 5;

export interface ServerOptions extends Pick<EngineOptions, 'configuration' | 'overrides'> {
  host: string;
  port: number;
  outDir: string;
  token: string | undefined;
  log: Log;
}

function limitedTo(maxSize: number, limit: string): MiddlewareHandler {
  const onError = (): never => {
    throw new ApiError(413, 'TOO_LARGE', `The request is larger than ${maxSize} bytes (${limit}).`);
  };
  const streamed = bodyLimit({ maxSize, onError });
  // A stated length spares the cost of a web stream.
  return (call, next) => {
    const length = call.req.header('content-length');
    return length === undefined ? streamed(call, next) : Number(length) > maxSize ? onError() : next();
  };
}

function apiOf(services: Services, token: string | undefined): Api {
  const api: Api = new Hono({ strict: false });
  const { bodyBytes } = services.limits;
  const upload = limitedTo(bodyBytes, 'jspider.serve.body.max');
  const json = bodyBytes < MOST_JSON_BYTES ? upload : limitedTo(MOST_JSON_BYTES, 'the most for JSON');

  if (token === undefined) api.use(loopbackOnly);
  api.get('/', (call) => call.text("jspider serves Firecrawl's v2 API here.\n"));
  // A file's name is its secret, so that a page can show it and a plain download can fetch it.
  api.get('/v2/files/:owner/:name', async (call) => {
    const file = await services.jobs.files.read(call.req.param('owner'), call.req.param('name'));
    if (!file) throw new ApiError(404, 'NOT_FOUND', 'There is no such file. It may have expired.');
    return call.body(file.bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': file.type });
  });
  api.use(token === undefined ? noWebPages : withToken(token));
  api.post('*', (call, next) => (call.req.path === '/v2/parse' ? upload : json)(call, next));
  addPageRoutes(api, services);
  addJobRoutes(api, services);

  api.all('*', ({ req }) => {
    const offered = 'The routes are /v2/scrape, /v2/parse, /v2/map, /v2/crawl and /v2/batch/scrape.';
    throw new ApiError(404, 'NOT_FOUND', `${req.method} ${req.path.slice(0, 200)} is not supported. ${offered}`);
  });
  return api.onError((thrown, call) => {
    const { status, code, message } = apiErrorOf(thrown);
    if (status === 429) call.header('Retry-After', String(RETRY_AFTER_SECONDS));
    return call.json({ success: false, code, error: message }, status);
  });
}

async function listen(api: Api, { host, port }: ServerOptions): Promise<Server> {
  const server = createAdaptorServer({ fetch: api.fetch }) as Server;
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new ConfigError(`Cannot listen on ${host}:${port}: ${messageOf(error)}. Choose another --port or --host.`);
  });
  return server;
}

/** Serves until the signal, and then leaves the jobs that have not ended to the next process. */
export async function serve(options: ServerOptions, signal: AbortSignal): Promise<void> {
  const { host, token, configuration, overrides, log } = options;
  if (token === undefined && !isLoopback(host)) {
    throw new ConfigError(
      `Others could reach ${host}. Set JSPIDER_TOKEN to the key that callers must send, or listen on loopback.`,
    );
  }
  const engine = await SharedEngine.open({ configuration, overrides, log, guarded: true });
  let jobs: Jobs | undefined;
  try {
    const [limits, outDir] = [engine.settings.valuesOf(SERVE), resolve(options.outDir)];
    await engine.check({});
    jobs = new Jobs(outDir, engine, limits, log);
    const server = await listen(apiOf({ engine, jobs, limits }, token), options);
    const { port } = server.address() as AddressInfo;
    log.info(
      `Serving Firecrawl's v2 API at http://${host.includes(':') ? `[${host}]` : host}:${port}, with jobs in ${outDir}`,
    );
    jobs.resume();
    if (!signal.aborted) await once(signal, 'abort');
    server.close().closeAllConnections();
  } finally {
    await jobs?.close();
    await engine.close();
  }
}
