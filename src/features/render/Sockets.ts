import type { WebSocketRoute } from 'playwright-core';
import { messageOf } from '../../api/errors.js';
import { cachingLookup, systemLookup } from '../../spiders/addresses.js';
import { connectorFor } from '../../spiders/http/connect.js';
import { proxyFor } from '../../spiders/http/proxies.js';
import { undici } from '../../spiders/http/undici.js';
import type { PendingRequests } from './PendingRequests.js';
import { type Failure, failure, type RenderHost, type RenderTask, type SocketPermit } from './protocol.js';
import { because } from './reasons.js';
import type { TabCookies } from './TabCookies.js';

const MOST_SOCKETS = 10;
const lookup = cachingLookup(systemLookup);

type Socket = InstanceType<ReturnType<typeof undici>['WebSocket']>;

/** Connects as a spider would: through the proxy, with the site's trust, and under the guard on private addresses. */
function connect(route: WebSocketRoute, { url, site, headers, proxy, publicOnly }: SocketPermit): Socket {
  const target = new URL(new URL(url).origin);
  const through = site.useProxy ? proxyFor(proxy, target) : undefined;
  const open = connectorFor({ target, proxy: through, site, lookup, publicOnly }, false, true);
  const dispatcher = new (undici().Client)(target.origin, {
    connect: (_options, callback): void =>
      void open(false).then(
        (socket) => callback(null, socket),
        (error) => callback(error, null),
      ),
    headersTimeout: site.timeout,
  });
  const socket = new (undici().WebSocket)(route.url(), { protocols: route.protocols(), headers, dispatcher });
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('close', () => void dispatcher.destroy());
  return socket;
}

/** Carries the WebSockets of one page while it is rendered. */
export class Sockets {
  readonly #open = new Set<Socket>();
  #count = 0;
  #isClosed = false;

  constructor(
    private readonly task: RenderTask,
    private readonly host: RenderHost,
    private readonly pending: PendingRequests,
    private readonly cookies: TabCookies,
    private readonly note: (url: string, fault: Failure | undefined) => void,
  ) {}

  /** The page's socket opens when this resolves, unless it has been closed. */
  async carry(route: WebSocketRoute): Promise<void> {
    const url = route.url().replace(/^ws/, 'http');
    const channel = this.pending.listen();
    const fault = await this.#carry(route, url, channel.heard).catch((error) =>
      failure('connection', because('text', messageOf(error))),
    );
    channel.opened(!fault);
    this.note(url, fault);
    if (fault) await route.close({ code: 1006 }).catch(() => undefined);
  }

  close(): void {
    this.#isClosed = true;
    for (const socket of this.#open) socket.close();
  }

  async #carry(route: WebSocketRoute, url: string, heard: () => void): Promise<Failure | undefined> {
    const { id, isGuarded, maxBytes } = this.task;
    if (++this.#count > MOST_SOCKETS) throw new Error(`the page opened over ${MOST_SOCKETS} WebSockets`);
    await this.host.acceptCookies(id, await this.cookies.changes());
    const permit = await this.host.permitSocket(id, url);
    if ('cause' in permit) return permit;
    if (this.#isClosed) return failure('rule', because('render.pageEnded'));
    const socket = connect(route, permit);
    this.#open.add(socket);
    let [bytes, sending] = [0, Promise.resolve()];
    route.onMessage((message) => {
      heard();
      sending = sending.then(async () => {
        const refusal = isGuarded ? await this.host.refuseMessage(id, url, message.toString()) : undefined;
        if (refusal) this.note(url, refusal);
        else if (socket.readyState === socket.OPEN) socket.send(message);
      });
    });
    route.onClose(() => socket.close());
    const early: (string | Buffer)[] = [];
    let deliver = (message: string | Buffer): unknown => early.push(message);
    socket.addEventListener('message', ({ data }) => {
      heard();
      bytes += data.length ?? data.byteLength;
      if (bytes > maxBytes) socket.close();
      else deliver(typeof data === 'string' ? data : Buffer.from(data));
    });
    return new Promise((resolve) => {
      socket.addEventListener('error', () => resolve(failure('connection', because('render.socket'))));
      socket.addEventListener('open', () => {
        resolve(undefined);
        // The page must see its socket open before a message comes.
        const opened = new Promise((done) => setImmediate(done)).then(() => {
          deliver = (message): void => route.send(message);
          early.forEach(deliver);
        });
        socket.addEventListener('close', ({ code, reason }) =>
          opened.then(() => route.close({ code, reason })).catch(() => undefined),
        );
      });
    });
  }
}
