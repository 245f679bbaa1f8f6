import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Body, Cause, Crawl, Resource } from '../../api/records.js';
import { isWhole } from '../../model/body/payload.js';
import type { Mount } from '../../model/fetching.js';
import type { Wording } from '../../model/Reason.js';
import { keyOf, keyOfRow } from '../../model/requests.js';
import type { CrawlState, Row } from '../../model/rows.js';
import { type KeptSubrequest, type PageSubrequests, SUBREQUESTS, SUBREQUESTS_FOLDER } from '../../model/subrequests.js';
import { routeStart } from '../../model/url/routes.js';
import { resolveTarget, resolveUrl } from '../../model/url/target.js';
import { firstRequestTo } from './firstRequests.js';
import type { Storage } from './Storage.js';
import { StoredRun } from './StoredRun.js';

const isUnlinked = ({ change, status }: Row): boolean => change === 'gone' && status === null;

function bodyAt(file: string, kept: Omit<Body, 'file' | 'stream'>): Body {
  if (!isWhole(file)) throw new Error('its stored body is missing or cut short; a refresh fetches it again');
  const codings = kept.responseHeaders.filter(([name]) => name.toLowerCase() === 'content-encoding');
  return {
    ...kept,
    file,
    async *stream(form: 'sent' | 'decoded'): AsyncIterable<Buffer> {
      if (form === 'sent' || codings.length === 0) return yield* createReadStream(file);
      const { decodeStream } = await import('../../model/body/contentCoding.js');
      yield* decodeStream(createReadStream(file), codings.map(([, value]) => value).join(','));
    },
  };
}

export class StoredCrawl extends StoredRun implements Crawl {
  readonly previous: StoredRun;
  readonly #withBodies = new WeakMap<Resource, Row>();
  #query: { keys: string[]; rows: Promise<Map<string, Row>> } | undefined;

  constructor(
    storage: Pick<Storage, 'read'>,
    state: () => CrawlState,
    private readonly bodiesDir: string,
    wording: Wording,
  ) {
    super(storage, state, 'current', wording);
    this.previous = new StoredRun(storage, state, 'previous', wording);
  }

  get baseUrl(): string {
    return this.state().base.url;
  }

  get local(): Mount | null {
    return this.state().local;
  }

  get list(): Crawl['list'] {
    const { list } = this.state();
    return list ? { name: list.name, count: list.count } : null;
  }

  get strippedParams(): string[] {
    return this.state().strippedParams ?? [];
  }

  get run(): number {
    return this.state().run;
  }

  get finished(): boolean {
    return this.state().phase === 'finished';
  }

  async row(url: string, digest?: string): Promise<Row | undefined> {
    const target = resolveTarget(url);
    if (!target) return undefined;
    const route = routeStart(url) < 0 ? undefined : await this.#rowAt(resolveUrl(url) as string);
    if (route) return route;
    const row = await this.#rowAt(keyOf(target.url, { digest }));
    if (digest !== undefined || (row?.run === this.run && !isUnlinked(row))) return row;
    return (await this.storage.read((store) => firstRequestTo(store, target.url, row?.run ?? 0))) ?? row;
  }

  /** Look-ups that are begun together share one query. */
  async #rowAt(key: string): Promise<Row | undefined> {
    this.#query ??= { keys: [], rows: Promise.resolve().then(() => this.#runQuery()) };
    this.#query.keys.push(key);
    return (await this.#query.rows).get(key);
  }

  async #runQuery(): Promise<Map<string, Row>> {
    const keys = this.#query?.keys ?? [];
    this.#query = undefined;
    const rows = await this.storage.read((store) => store.rowsByKey(keys));
    return new Map(rows.map((row) => [keyOfRow(row), row]));
  }

  /** The rows of this run with one of these causes. */
  async *rowsCausedBy(causes: Cause[]): AsyncIterable<Row> {
    for await (const rows of this.rowBatches(causes)) yield* rows.filter(({ run }) => run === this.run);
  }

  async resource(url: string, requestId?: string): Promise<Resource | undefined> {
    const row = await this.row(url, requestId);
    return row && this.resourceOf(row);
  }

  /** The encoding of the page at `url`, or of the page whose link led to the redirect there. Undefined for UTF-8. */
  async encodingOf(url: string | null): Promise<string | undefined> {
    const row = url === null ? undefined : await this.row(url);
    if (!row?.redirectTo || !row.referrer) return row?.notes.copy?.encoding;
    const before = await this.row(row.referrer);
    return before?.redirectTo && before.hops < row.hops ? this.encodingOf(before.url) : before?.notes.copy?.encoding;
  }

  override resourceOf(row: Row): Resource {
    const resource = super.resourceOf(row);
    if (row.notes.body) this.#withBodies.set(resource, row);
    return resource;
  }

  async body(of: string | Resource, requestId?: string): Promise<Body | undefined> {
    const row =
      typeof of === 'string'
        ? await this.row(of, requestId)
        : (this.#withBodies.get(of) ?? (await this.row(of.url, of.requestId)));
    const { body: kept, copy, request } = row?.notes ?? {};
    if (!kept) return undefined;
    return bodyAt(join(this.bodiesDir, kept.file), { ...kept, requestBody: request?.body, encoding: copy?.encoding });
  }

  async *subrequests(): ReturnType<Crawl['subrequests']> {
    const seen = new Set<string>();
    for await (const { files } of this.records<PageSubrequests>(SUBREQUESTS, { duplicates: true })) {
      for (const name of files.filter((file) => !seen.has(file))) {
        seen.add(name);
        const file = join(this.bodiesDir, SUBREQUESTS_FOLDER, name);
        const {
          url,
          method,
          isRedacted: _,
          ...kept
        }: KeptSubrequest = JSON.parse(await readFile(`${file}.json`, 'utf8'));
        yield { url, method, body: bodyAt(file, kept) };
      }
    }
  }
}
