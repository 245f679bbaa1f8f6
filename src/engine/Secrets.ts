import { crc32 } from 'node:zlib';
import { isCredentialHeader } from '../model/headers.js';
import { formEncoded } from '../model/url/escapes.js';
import type { WebStorage } from './Feature.js';

const PLACEHOLDER = 'redacted';
const SECRET_NAME = /sess|sid$|auth(?!or(?!iz))|token|key$|jwt|secret|pass|pwd|csrf|xsrf|credential|bearer/i;
/** An application that has no token yet sends one of these in its place. */
const NO_SECRET = /^(true|false|null|undefined|nan|none|deleted|bearer|redacted|(bearer )?\[object \w+\])$/i;
/** As `sortKey=name` or `sessionCount=1000`. Cut out of scripts, it would break them, so it takes a name that leaves no doubt. */
const PLAIN_VALUE = /^([a-z]{1,7}|\d{1,7})$/;
const SURE_NAME = /pass|pwd|secret|token$|api.?key|sid$|sess(ion)?(.?id)?$/i;
const LEAST_LENGTH = 4;
const LEAST_HEADER = 6;
const LEAST_TOKEN = 8;
const LEAST_PLAIN_TOKEN = 16;

interface Spelling {
  bytes: Buffer;
  placeholder: Buffer;
}

const isLetter = (byte: number | undefined = 0): boolean => (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;

/** A short secret counts only as a word of its own, or `pass` would be cut out of `compass`. */
function standsAt({ bytes: secret }: Spelling, bytes: Buffer, at: number): boolean {
  const end = at + secret.length;
  const isAfterEscape = bytes[at - 3] === 0x25 || bytes[at - 2] === 0x5c;
  if (secret.length < LEAST_TOKEN && ((isLetter(bytes[at - 1]) && !isAfterEscape) || isLetter(bytes[end])))
    return false;
  return secret.equals(bytes.subarray(at, end));
}

/** A setting such as `dark`, `Europe/Berlin` or `how-to-sow-beans` is no secret, and would be found in any text. */
function looksLikeToken(value: string): boolean {
  if (value.length < LEAST_TOKEN || /\s|^(https?:|\/)|^\d{4}-\d\d-\d\d/.test(value)) return false;
  if (/secret|token|passw/i.test(value) || /^[A-Z_-]+$/.test(value)) return true;
  if (/^[a-z]+([-_/][a-z]+)+$/.test(value) || /^[A-Z][a-z]+\/\w+$/.test(value)) return false;
  return value.length >= LEAST_PLAIN_TOKEN || (/\d/.test(value) && /[a-z]/i.test(value));
}

function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

/** A value as it stands in a URL, a form, JSON, HTML and base 64. */
function spellingsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const html = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
  const inUrl = [encodeURIComponent, encodeURI].map((encode) => encode(Buffer.from(value).toString()));
  const inForm = formEncoded(value);
  const base64 = value.length >= LEAST_TOKEN ? [Buffer.from(value).toString('base64').replace(/=+$/, '')] : [];
  const quoted = ['&#39;', '&#039;', '&#x27;'].map((quote) => html.replaceAll("'", quote));
  return [value, decoded(value), json, json.replaceAll('/', '\\/'), html, ...quoted, ...inUrl, inForm, ...base64];
}

/** The crawl's passwords, cookies and tokens, so that what is to be shared can be cleared of them. */
export class Secrets {
  /** The spellings by their first four bytes, the longest first. */
  readonly #byStart = new Map<number, Spelling[]>();
  /** Marks the first two bytes of each, which rules out nearly every place at once. */
  readonly #starts = new Uint8Array(1 << 16);
  readonly #known = new Set<string>();

  get isEmpty(): boolean {
    return this.#known.size === 0;
  }

  add(secret: string, placeholder: string = PLACEHOLDER): void {
    if (this.#known.has(secret)) return;
    for (const spelling of spellingsOf(secret)) {
      const bytes = Buffer.from(spelling);
      if (bytes.length < LEAST_LENGTH || this.#known.has(spelling)) continue;
      this.#known.add(spelling);
      const start = bytes.readUInt32LE(0);
      this.#starts[start & 0xffff] = 1;
      const spellings = [...(this.#byStart.get(start) ?? []), { bytes, placeholder: Buffer.from(placeholder) }];
      this.#byStart.set(
        start,
        spellings.sort((a, b) => b.bytes.length - a.bytes.length),
      );
    }
  }

  /** Adds a value if its name or its look is a secret's. Of JSON, each part is judged, so that the rest stays readable. */
  addNamed(name: string, value: string): void {
    if (/^["[{]/.test(decoded(value))) {
      try {
        JSON.parse(decoded(value), (key, part) => {
          if (typeof part === 'string') this.addNamed(/^\d*$/.test(key) ? name : key, part);
          return part;
        });
        return;
      } catch {
        // It is no JSON after all.
      }
    }
    if ((PLAIN_VALUE.test(value) ? SURE_NAME : SECRET_NAME).test(name) && !NO_SECRET.test(value)) this.add(value);
    // It may as well be a record's id, so URLs that differ in it have to stay apart.
    else if (looksLikeToken(value)) this.add(value, PLACEHOLDER + crc32(value).toString(16).slice(0, 5));
  }

  /** Takes a Cookie header's pair, or a Set-Cookie header. */
  addCookie(text: string): void {
    const [, name = '', value] = /^\s*(?:([^=;]*)=)?([^;]*)/.exec(text) as string[];
    this.addNamed(name, value.trim());
  }

  addHeaders(headers: Record<string, string>): void {
    for (const [name, value] of Object.entries(headers)) {
      const [, scheme, token = value] = /^(\w+) +(\S+)$/.exec(value) ?? [];
      if (name.toLowerCase() === 'cookie') for (const pair of value.split(';')) this.addCookie(pair);
      else if (NO_SECRET.test(token)) continue;
      else if (isCredentialHeader(name) && (token.length >= LEAST_HEADER || SECRET_NAME.test(name))) this.add(token);
      if (/^basic$/i.test(scheme))
        this.add(
          Buffer.from(token, 'base64')
            .toString()
            .replace(/^[^:]*:/, ''),
        );
    }
  }

  addStored(storage: WebStorage): void {
    for (const items of [storage.local, storage.session])
      for (const [name, value] of Object.entries(items)) this.addNamed(name, value);
  }

  /** Returns the same buffer if it holds no secret. */
  readonly redact = (bytes: Buffer): Buffer => {
    const parts: Buffer[] = [];
    const starts = this.#starts;
    let end = 0;
    for (let at = 0, last = this.isEmpty ? -1 : bytes.length - LEAST_LENGTH; at <= last; at++) {
      if (starts[bytes[at] | (bytes[at + 1] << 8)] === 0) continue;
      const found = this.#byStart.get(bytes.readUInt32LE(at))?.find((spelling) => standsAt(spelling, bytes, at));
      if (!found) continue;
      parts.push(bytes.subarray(end, at), found.placeholder);
      end = at + found.bytes.length;
      at = end - 1;
    }
    return end === 0 ? bytes : Buffer.concat([...parts, bytes.subarray(end)]);
  };

  redactText(text: string): string {
    return this.isEmpty ? text : this.redact(Buffer.from(text)).toString();
  }
}
