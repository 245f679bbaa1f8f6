import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { STATUS_CODES } from 'node:http';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { FeatureHost, WebStorage } from '../../engine/Feature.js';
import { decodeBody } from '../../model/body/contentCoding.js';
import { mimeOf } from '../../model/body/mediaTypes.js';
import { isWhole, takePayload } from '../../model/body/payload.js';
import type { RecordLines } from '../../model/RecordBuffer.js';
import { digestOf } from '../../model/requests.js';
import { type KeptSubrequest, type PageSubrequests, SUBREQUESTS, SUBREQUESTS_FOLDER } from '../../model/subrequests.js';
import { originOf } from '../../model/url/target.js';
import type { Fetched, PageRequest } from '../../spiders/sites/SiteSession.js';
import type { RenderedPage } from './Gateway.js';
import type { BrowserRequest } from './protocol.js';

const MOST_OFFERED = 5000;
const MOST_DECODED_BYTES = 1 << 30;
/** The only request headers that are kept. Any other may be a script's credential. */
const OPEN_HEADERS = ['accept', 'content-type'];

export type Exchange = [request: BrowserRequest, fetched: Fetched];

const keyOf = ({ method, url, body }: BrowserRequest): string => digestOf(method, url, body);

/** Keeps on disk what rendered pages load, for the plugins that have `subrequests`. No secret is written. */
export class Recorder {
  readonly #folder: string;
  /** The file of each request's last response, from any run. */
  readonly #latest = new Map<string, string>();
  /** The file of each response that has been kept. Pages share the responses for their scripts and images. */
  readonly #files = new WeakMap<Fetched, string>();
  /** The responses that the crawl need not ask for again, by URL. */
  readonly #offered = new Map<string, { fetched: Fetched; file: string }>();

  constructor(private readonly host: Pick<FeatureHost, 'output' | 'crawl' | 'secrets'>) {
    this.#folder = join(host.output.bodiesDir, SUBREQUESTS_FOLDER);
    mkdirSync(this.#folder, { recursive: true });
    for (const name of readdirSync(this.#folder))
      if (name.endsWith('.json')) this.#latest.set(name.split('-')[0], name.replace('.json', ''));
  }

  /** Sends a request with the validators of its last response, which then stands in for a 304. */
  async revalidate<Other>(
    request: BrowserRequest,
    send: (validators?: Pick<PageRequest, 'etag' | 'lastModified'>) => Promise<Fetched | Other>,
  ): Promise<Fetched | Other> {
    const file = request.method === 'GET' ? this.#latest.get(keyOf(request)) : undefined;
    const kept = file && isWhole(join(this.#folder, file)) ? this.#read(file) : undefined;
    if (!file || kept?.status !== 200 || kept.isRedacted) return send();
    const headers = Object.fromEntries(kept.responseHeaders);
    const fetched = (await send({ etag: headers.etag, lastModified: headers['last-modified'] })) as Fetched;
    if (fetched.response?.status !== 304) return fetched;
    const bytes = readFileSync(join(this.#folder, file));
    const mime = mimeOf(headers['content-type']);
    const body = { status: 200, mime, headers, size: bytes.length, checksum: crc32(bytes), payload: { bytes } };
    return { ...fetched, response: { ...fetched.response, ...body } };
  }

  /** Call once the page is read, when the tokens that it was given are known. Returns the page's records. */
  keep({ url, exchanges = [] }: RenderedPage, storage: WebStorage | undefined): RecordLines[] {
    const files = [
      ...new Set(exchanges.map(([request, fetched]) => this.#files.get(fetched) ?? this.#write(request, fetched))),
    ];
    const records: RecordLines[] = [[SUBREQUESTS, JSON.stringify({ files } satisfies PageSubrequests)]];
    if (!storage) return records;
    const redacted = (items: Record<string, string>): Record<string, string> =>
      Object.fromEntries(Object.entries(items).map((item) => item.map((text) => this.host.secrets.redactText(text))));
    const stored = { origin: originOf(url), local: redacted(storage.local), session: redacted(storage.session) };
    return [...records, ['storage', JSON.stringify(stored)]];
  }

  /** For a request of the crawl: the response that a page has loaded, with its body kept as a spider would keep it. */
  responseTo({ url, method, headers }: PageRequest): Fetched | undefined {
    const offered = method === 'GET' && !headers ? this.#offered.get(url) : undefined;
    if (!offered) return undefined;
    this.#offered.delete(url);
    const { fetched, file: own } = offered;
    const file = `${own.slice(0, 2)}/${own.slice(2)}`;
    const path = join(this.host.output.bodiesDir, file);
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (!existsSync(path)) linkSync(join(this.#folder, own), path);
    } catch {
      // A file system without hard links costs a second request.
      return undefined;
    }
    const { statusText, requestHeaders, responseHeaders } = this.#read(own);
    const payload = /css|script/.test(fetched.response.mime ?? '') ? { file: path, temporary: false } : undefined;
    return {
      ...fetched,
      response: { ...fetched.response, payload, kept: { file, statusText, requestHeaders, responseHeaders } },
    };
  }

  async removeUnused(): Promise<void> {
    const used = new Set<string>();
    for await (const { files } of this.host.crawl.records<PageSubrequests>(SUBREQUESTS, { duplicates: true }))
      for (const file of files) used.add(file);
    for (const name of readdirSync(this.#folder))
      if (!used.has(name.replace('.json', ''))) rmSync(join(this.#folder, name));
  }

  #read(file: string): KeptSubrequest {
    return JSON.parse(readFileSync(join(this.#folder, `${file}.json`), 'utf8'));
  }

  #write(request: BrowserRequest, fetched: Fetched): string {
    const { secrets } = this.host;
    const { status, headers, payload } = fetched.response;
    const sent = takePayload(payload);
    const decoded = secrets.isEmpty ? sent : decodeBody(sent, headers['content-encoding'], MOST_DECODED_BYTES);
    const redacted = secrets.redact(decoded);
    const isRedacted = redacted !== decoded;
    const body = isRedacted ? redacted : sent;
    const pairs = (names: string[], values: Record<string, string>): [string, string][] =>
      names.flatMap((name) => (values[name] === undefined ? [] : [[name, secrets.redactText(values[name])]]));
    const names = Object.keys(headers).filter((name) => !isRedacted || name !== 'content-encoding');
    const kept: KeptSubrequest = {
      url: secrets.redactText(request.url),
      method: request.method as KeptSubrequest['method'],
      requestBody: request.body && secrets.redactText(request.body),
      requestHeaders: [['Host', new URL(request.url).host], ...pairs(OPEN_HEADERS, request.headers)],
      responseHeaders: pairs(names, headers),
      statusText: STATUS_CODES[status] ?? '',
      status,
      fetchedAt: Date.now(),
      isRedacted,
    };
    const file = `${keyOf(request)}-${body.length}-${crc32(body).toString(16)}-${status}`;
    const path = join(this.#folder, file);
    if (!isWhole(path)) writeFileSync(path, body);
    writeFileSync(`${path}.part`, JSON.stringify(kept));
    renameSync(`${path}.part`, `${path}.json`);
    this.#files.set(fetched, file);
    this.#latest.set(keyOf(request), file);
    if (request.sharing === 'code' && status === 200 && !isRedacted && this.#offered.size < MOST_OFFERED) {
      const response = { ...fetched.response, payload: undefined };
      this.#offered.set(request.url, { fetched: { ...fetched, response }, file });
    }
    return file;
  }
}
