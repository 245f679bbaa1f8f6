import { readFileSync } from 'node:fs';
import { domainToASCII } from 'node:url';
import { codeOf, messageOf } from '../../api/errors.js';
import type { SavedCookie } from '../../config/settings.js';
import type { WebStorage } from '../../engine/Feature.js';
import { unbracketed } from '../../model/hostnames.js';
import { storageFrom } from './savedStorage.js';

const HTTP_ONLY = /^#HttpOnly_/i;
const FLAG = /^(true|false)$/i;
const FORMATS = "Give a Netscape cookies.txt, or Playwright's storage state";
const UNSENDABLE = /[^\t -:<-~\x80-\uffff]/;

export interface SavedSession {
  cookies: SavedCookie[];
  /** By origin. */
  storage: Record<string, WebStorage>;
}

type Fields = Record<string, unknown>;

/** PowerShell's `>` writes UTF-16. */
function decoded(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** wget writes a port after the host, which cookies do not have. */
function hostOf(domain: string): string {
  const name = domain.replace(/^\./, '');
  if (/^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(name)) return name.toLowerCase();
  return unbracketed(domainToASCII(name.replace(/:\d+$/, '')));
}

/** Seconds since 1970 or a date. Nothing, 0 and -1 stand for a session cookie. */
function expiryOf(given: unknown): number | null {
  const seconds = Number.isNaN(Number(given ?? 0)) ? Date.parse(String(given)) / 1000 : Number(given ?? 0);
  return seconds > 0 ? seconds * 1000 : null;
}

function checked(cookie: SavedCookie, place: string): SavedCookie {
  if (cookie.domain === '') throw new Error(`${place} has no valid domain`);
  if (UNSENDABLE.test(cookie.name + cookie.value)) throw new Error(`${place} holds a ; or a control character`);
  if ((cookie.name + cookie.value + cookie.path).includes('\ufffd')) {
    throw new Error(`${place} is not in UTF-8. Save the file as UTF-8`);
  }
  return cookie;
}

/** An editor or a paste may have turned the tabs into spaces. */
function fieldsOf(line: string): string[] {
  const fields = line.split('\t').map((field) => field.trim());
  if (fields.length >= 6 && FLAG.test(fields[1])) return fields;
  const words = line.trim().split(/\s+/);
  return [...words.slice(0, 6), words.slice(6).join(' ')];
}

function fromLines(text: string): SavedCookie[] {
  return text.split(/\r\n|\r|\n/).flatMap((written, index) => {
    const line = written.trimStart().replace(HTTP_ONLY, '');
    if (line === '' || line.startsWith('#')) return [];
    const [domain, subdomains, path, secure, expires, name, value = ''] = fieldsOf(line);
    if (!FLAG.test(subdomains) || !FLAG.test(secure) || !/^(-?[\d.]+)?$/.test(expires) || name === undefined) {
      throw new Error(`line ${index + 1} lacks the seven fields of a cookie. ${FORMATS}`);
    }
    const hostOnly = /^f/i.test(subdomains) && !domain.startsWith('.');
    const httpOnly = HTTP_ONLY.test(written.trimStart());
    const scope = { domain: hostOf(domain), hostOnly, path: path || '/', secure: /^t/i.test(secure) };
    return checked({ name, value, ...scope, httpOnly, expires: expiryOf(expires) }, `line ${index + 1}`);
  });
}

function fromObject(fields: Fields | null, index: number): SavedCookie {
  const { name, value, url, path, secure, hostOnly, expires, expirationDate, expiry } = fields ?? {};
  const domain = fields?.domain ?? (URL.canParse(String(url)) ? new URL(String(url)).hostname : undefined);
  if (typeof name !== 'string' || typeof value !== 'string' || typeof domain !== 'string') {
    throw new Error(`cookie ${index + 1} lacks a name, a value or a domain`);
  }
  const cookie: SavedCookie = {
    name,
    value,
    domain: hostOf(domain),
    hostOnly: typeof hostOnly === 'boolean' ? hostOnly : !domain.startsWith('.'),
    path: typeof path === 'string' && path !== '' ? path : '/',
    secure: secure === true,
    httpOnly: fields?.httpOnly === true,
    expires: expiryOf(expires ?? expirationDate ?? expiry),
  };
  return checked(cookie, `cookie ${index + 1}`);
}

/** Browser extensions, Puppeteer and Selenium save the list without the object around it. */
function fromJson(text: string): SavedSession {
  let saved: Fields | Fields[];
  try {
    saved = JSON.parse(text);
  } catch {
    // The parser's own message would quote the cookies.
    throw new Error(`it is not valid JSON. ${FORMATS}`);
  }
  const list = Array.isArray(saved) ? saved : saved.cookies;
  if (!Array.isArray(list)) throw new Error(`it has no list named "cookies". ${FORMATS}`);
  return { cookies: list.map(fromObject), storage: storageFrom((saved as Fields).origins) };
}

/** Throws an error that names the place of a fault, and never a cookie's value. */
export function parseCookieFile(bytes: Buffer): SavedSession {
  const text = decoded(bytes);
  return /^\s*(\{|\[\s*[{\]])/.test(text) ? fromJson(text.trim()) : { cookies: fromLines(text), storage: {} };
}

export function readCookieFile(path: string): SavedSession {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new Error(codeOf(error) === 'ENOENT' ? 'there is no such file' : `it cannot be read (${messageOf(error)})`);
  }
  return parseCookieFile(bytes);
}
