import { existsSync, readFileSync } from 'node:fs';
import { isIP, type Socket } from 'node:net';
import { type ConnectionOptions, connect, createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { promisify } from 'node:util';
import { messageOf } from '../../api/errors.js';
import type { SiteProfile } from '../../model/fetching.js';
import { portOf, unbracketed } from '../../model/hostnames.js';
import { because } from '../../model/reasons.js';
import { isPrivateAddress, isPublicHost, type Lookup } from '../addresses.js';
import { FetchError, faultOf } from '../faults.js';
import { type ProxyServer, proxyRefusal } from './proxies.js';
import { firstToConnect } from './sockets.js';
import { undici } from './undici.js';

/** How one origin is reached. */
export interface Route {
  target: URL;
  proxy: ProxyServer | undefined;
  site: SiteProfile;
  lookup: Lookup;
  /** Refuses loopback, private and link-local addresses. */
  publicOnly: boolean;
  /** Each GET has a connection of its own, and undici is not loaded for it. */
  isBrief?: boolean;
}

/** Opens a socket. `isForUndici` says that undici reads it directly, with no TLS or tunnel in between. */
export type Connector = (isForUndici: boolean) => Promise<Socket>;

/** TLS contexts by CA file. Making a context takes longer than a handshake. */
const contexts = new Map<string | null, SecureContext>();

/** The authorities that Node trusts by default, which a `ca` option would replace. */
function usualAuthorities(): string[] {
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  return [...rootCertificates, ...(extra && existsSync(extra) ? [readFileSync(extra, 'utf8')] : [])];
}

/** A site's CA file is trusted beside the usual authorities. */
function secureContextFor(caFile: string | null): SecureContext {
  try {
    const context =
      contexts.get(caFile) ??
      createSecureContext(caFile ? { ca: [readFileSync(caFile, 'utf8'), ...usualAuthorities()] } : {});
    contexts.set(caFile, context);
    return context;
  } catch (error) {
    throw new FetchError('tls', because('badCa', messageOf(error)));
  }
}

function privateAddressError(host: string): FetchError {
  return new FetchError('private', because('privateAddress', host));
}

/** The socket is given the checked addresses, so a name cannot change between check and use. */
async function plainSocket({ target, site, lookup, publicOnly }: Route, isForUndici: boolean): Promise<Socket> {
  const host = unbracketed(target.hostname);
  const family = isIP(host);
  const all = family === 0 ? await lookup(host) : [{ address: host, family }];
  const allowed = publicOnly ? all.filter(({ address }) => !isPrivateAddress(address)) : all;
  if (allowed.length === 0) throw privateAddressError(family === 0 ? `${host} (${all[0]?.address})` : host);
  return firstToConnect(allowed, portOf(target), site.timeout, isForUndici);
}

function handshake(options: ConnectionOptions, timeout: number): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const socket = connect(options, () => resolve(socket.setTimeout(0))).on('error', reject);
    socket.setTimeout(timeout, () => socket.destroy(new FetchError('timeout', because('connectTimeout'), true)));
  });
}

/** Connects to the target itself, or over a `tunnel` to it. */
function direct(route: Route, allowH2: boolean): (isForUndici: boolean, tunnel?: Socket) => Promise<Socket> {
  const { target, site } = route;
  if (target.protocol === 'http:') return (isForUndici) => plainSocket(route, isForUndici);
  const hostname = unbracketed(target.hostname);
  const servername = isIP(hostname) === 0 ? hostname.replace(/\.$/, '') : undefined;
  const trust = { secureContext: secureContextFor(site.tls.caFile), rejectUnauthorized: site.tls.verify };
  if (route.isBrief && !allowH2) {
    const options = { ...trust, host: hostname, servername, ALPNProtocols: ['http/1.1'] };
    return async (_, tunnel) =>
      handshake({ ...options, socket: tunnel ?? (await plainSocket(route, false)) }, site.timeout);
  }
  const secure = promisify(undici().buildConnector({ ...trust, timeout: site.timeout, allowH2 }));
  return async (_, tunnel) => {
    const httpSocket = tunnel ?? (await plainSocket(route, false));
    return (await secure({ protocol: 'https:', hostname, port: target.port, servername, httpSocket })) as Socket;
  };
}

async function tunnelThrough(socket: Socket, proxy: ProxyServer, { target, site }: Route): Promise<Socket> {
  const path = `${target.hostname}:${portOf(target)}`;
  const client = new (undici().Client)(proxy.url, {
    connect: (_options, callback): void => queueMicrotask(() => callback(null, socket)),
    headersTimeout: site.timeout,
  });
  const headers = { host: path, 'proxy-authorization': proxy.authorization };
  const { statusCode } = await client.connect({ path, headers }).finally(() => client.destroy());
  if (statusCode >= 200 && statusCode < 300) return socket;
  socket.destroy();
  throw proxyRefusal(proxy, statusCode);
}

/**
 * Returns the function that opens a socket along the route: direct or through a proxy, plain or with TLS. With
 * `alwaysTunnels`, a proxy is asked for a tunnel to an http origin too.
 */
export function connectorFor(route: Route, allowH2: boolean, alwaysTunnels: boolean = false): Connector {
  const { target, proxy, site, lookup, publicOnly } = route;
  const toTarget = direct(route, allowH2);
  if (!proxy) return toTarget;
  const usualTrust = { ...site, tls: { caFile: null, verify: true } };
  const toProxy = direct({ ...route, target: proxy.url, site: usualTrust, publicOnly: false }, false);
  return async (isForUndici) => {
    // The proxy makes the connection, so our own lookup is the best there is to go by.
    if (publicOnly && !(await isPublicHost(target.hostname, lookup))) throw privateAddressError(target.hostname);
    const socket = await toProxy(isForUndici).catch((error: unknown) => {
      // Not `dns` or `refused`, which would say that the site itself is gone.
      const { reason, retryable } = faultOf(error, 0);
      throw new FetchError('connection', because('proxyUnreachable', proxy.url.host, reason), retryable);
    });
    if (target.protocol === 'http:') return alwaysTunnels ? tunnelThrough(socket, proxy, route) : socket;
    return toTarget(false, await tunnelThrough(socket, proxy, route));
  };
}
