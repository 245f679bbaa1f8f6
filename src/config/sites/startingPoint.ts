import { statSync } from 'node:fs';
import { isIP } from 'node:net';
import { basename, dirname, resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { ConfigError, codeOf, messageOf } from '../../api/errors.js';
import type { StartingPoint } from '../../model/fetching.js';
import { unbracketed } from '../../model/hostnames.js';
import { resolveUrl, withoutFragment } from '../../model/url/target.js';

/** `.invalid` is reserved, so no real site can share it. */
export const LOCAL_URL = 'http://local.invalid/';

function webUrl(text: string, role: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  const shown = text.replace(/^([^/]*\/\/).*@/s, '$1***@');
  const advice = shown === text ? '' : ' In a password, write / ? # as %2F %3F %23.';
  throw new ConfigError(`${role} "${shown}" is no http or https URL.${advice}`);
}

/** A bare name is tried over https, but an address, localhost or a port of its own over http. */
function withScheme(text: string): string {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) return text;
  const host = URL.canParse(`http://${text}`) && !/^[./\\~]/.test(text) ? new URL(`http://${text}`) : undefined;
  const isLocal = host && (host.hostname === 'localhost' || isIP(unbracketed(host.hostname)) !== 0);
  if (!host || /^[^/]*\.(jar|zip|html?)$/i.test(text) || !(isLocal || host.port || host.hostname.includes('.'))) {
    throw new ConfigError(`"${text.replace(/^.*@/, '')}" is no URL or host name, and no such file or folder exists.`);
  }
  const plain = host.port === '' ? isLocal || /^[^/]*:80(\/|$)/.test(text) : host.port !== '443';
  return `${plain ? 'http' : 'https'}://${text}`;
}

function localStart(path: string, isFolder: boolean, publicUrl: string | undefined): StartingPoint {
  const { origin, pathname } = webUrl(publicUrl === undefined ? LOCAL_URL : withScheme(publicUrl.trim()), '--as');
  const url = origin + pathname.replace(/\/?$/, '/');
  if (isFolder || /\.(jar|zip)$/i.test(path)) return { url, auth: null, mount: { path, url } };
  const page = resolveUrl(`./${basename(path).replace(/[%?#\\]/g, encodeURIComponent)}`, url) as string;
  return { url: page, auth: null, mount: { path: dirname(path), url } };
}

/** Undefined when the text names nothing on this machine. */
function localPlace(text: string): { path: string; isFolder: boolean } | undefined {
  if (/^https?:\/\//i.test(text)) return undefined;
  try {
    const path = /^file:/i.test(text) ? fileURLToPath(text) : resolve(text);
    return { path, isFolder: statSync(path).isDirectory() };
  } catch (error) {
    if (!/^file:/i.test(text) && codeOf(error) !== 'EACCES') return undefined;
    throw new ConfigError(
      `${text} ${codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read: ${messageOf(error)}`}.`,
    );
  }
}

/** Reads what the user typed: a URL, a bare host name, or a local folder, jar or page. */
export function startingPoint(typed: string, publicUrl?: string): StartingPoint {
  const text = typed.trim();
  if (text === '') throw new ConfigError('The base URL is empty.');
  const local = localPlace(text);
  if (local) return localStart(local.path, local.isFolder, publicUrl);
  const start = webStart(text);
  if (publicUrl !== undefined) throw new ConfigError('--as gives the address of a local folder, not of a URL.');
  return start;
}

/** Reads a URL or a bare host name, and never looks for a file. `role` starts an error. */
export function webStart(text: string, role: string = 'The base URL'): StartingPoint {
  const { username, password } = webUrl(withScheme(text), role);
  const auth = username || password ? { user: percentDecode(username), password: percentDecode(password) } : null;
  return { url: withoutFragment(resolveUrl(withScheme(text)) as string), auth, mount: null };
}
