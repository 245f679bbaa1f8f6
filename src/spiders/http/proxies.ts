import { isIP } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { basicAuthorization } from '../../model/headers.js';
import { portOf, rangeTest, unbracketed } from '../../model/hostnames.js';
import { because } from '../../model/reasons.js';
import { FetchError } from '../faults.js';
import type { SpiderSetup } from '../protocol.js';

export interface ProxyServer {
  /** Without credentials. */
  url: URL;
  authorization: string | undefined;
}

export function proxyRefusal({ url }: ProxyServer, status: number): FetchError {
  return new FetchError('connection', because('proxyRefused', url.host, status), status >= 500);
}

/** An entry of `no_proxy` is `*`, a CIDR range, or a host with its subdomains and perhaps a port. */
function isExempt(target: URL, entry: string): boolean {
  const hostname = unbracketed(target.hostname);
  if (entry === '*' || entry === hostname) return true;
  if (entry.includes('/')) return rangeTest(entry)?.(hostname) === true;
  const [, host, port] = /^(?:\*?\.)?(.*?)(?::(\d+))?$/.exec(entry) as string[];
  if (host === '' || (port !== undefined && Number(port) !== portOf(target))) return false;
  return target.hostname === host || (isIP(hostname) === 0 && hostname.endsWith(`.${host}`));
}

function fromEnvironment(target: URL, environment: NodeJS.ProcessEnv): ProxyServer | undefined {
  const variable = (name: string): string => (environment[name] ?? environment[name.toUpperCase()] ?? '').trim();
  const name = [`${target.protocol.slice(0, -1)}_proxy`, 'all_proxy'].find(variable);
  const exemptions = variable('no_proxy')
    .toLowerCase()
    .split(/[\s,]+/);
  if (name === undefined || exemptions.some((entry) => isExempt(target, entry))) return undefined;
  const value = variable(name);
  const url = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new FetchError('connection', because('badProxy', name));
  }
  const { origin, username, password } = url;
  const authorization =
    username || password ? basicAuthorization(percentDecode(username), percentDecode(password)) : undefined;
  return { url: new URL(origin), authorization };
}

/** The proxy through which `target` is reached, if any. */
export function proxyFor(
  setting: SpiderSetup['proxy'],
  target: URL,
  environment: NodeJS.ProcessEnv = process.env,
): ProxyServer | undefined {
  if (setting === 'none') return undefined;
  if (setting === 'environment') return fromEnvironment(target, environment);
  const { host, port, auth } = setting;
  const url = new URL(`http://${isIP(host) === 6 ? `[${host}]` : host}:${port}`);
  return { url, authorization: auth ? basicAuthorization(auth.user, auth.password) : undefined };
}
