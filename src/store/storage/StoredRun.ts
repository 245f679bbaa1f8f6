import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cause, CrawlRun, Link, LinkKind, PluginRecord, Resource } from '../../api/records.js';
import { AS_ASSET, IN_ROBOTS_TXT, isFailedProbe } from '../../model/flags.js';
import type { Reason, Wording } from '../../model/Reason.js';
import { wordsOf } from '../../model/reasons.js';
import type { CrawlState, Row } from '../../model/rows.js';
import { urlOfKey } from '../../model/url/routes.js';
import { parseStored } from './damage.js';
import { LinkList } from './LinkList.js';
import { duplicateIds, leftOutPages } from './omittedPages.js';
import { resourceOf } from './resourceOf.js';
import type { Generation, RecordChunk, Storage } from './Storage.js';

const ROWS_PER_READ = 500;
/** A chunk is a page's records, or up to 200 of those from `finish`. */
const CHUNKS_PER_READ = { recordsAfter: 64, resultsAfter: 4 };

type RecordOptions = NonNullable<Parameters<CrawlRun['records']>[1]>;

export interface PageLinks {
  row: Row;
  links: Link[];
}

/** Undefined for a sitemap that robots.txt names, which is stored with the base page but is no link of it. */
function kindOf(flags: number): LinkKind | undefined {
  if (flags & IN_ROBOTS_TXT) return undefined;
  return flags & AS_ASSET ? 'asset' : 'link';
}

/** Streams one generation of the store in batches, so that a reader holds neither the store nor much memory. */
export class StoredRun implements CrawlRun {
  constructor(
    protected readonly storage: Pick<Storage, 'read'>,
    protected readonly state: () => CrawlState,
    private readonly generation: Generation,
    /** The words for the features' reasons. */
    private readonly wording: Wording,
  ) {}

  words(reason: Reason): string {
    return wordsOf(reason, this.wording);
  }

  resourceOf(row: Row): Resource {
    const state = this.state();
    return resourceOf(row, state, this.generation === 'current' ? state.run : state.previousRun, this.wording);
  }

  async *rowBatches(causes?: Cause[]): AsyncIterable<Row[]> {
    for (let after = 0; ; ) {
      const rows = await this.storage.read((store) => store.rowsAfter(after, ROWS_PER_READ, this.generation, causes));
      if (rows.length === 0) return;
      after = rows[rows.length - 1].id;
      yield rows.filter((row) => !isFailedProbe(row));
      await nextTurn();
    }
  }

  async *rowsWith(ids: number[]): AsyncIterable<Row[]> {
    for (let start = 0; start < ids.length; start += ROWS_PER_READ) {
      const rows = await this.storage.read((store) => store.rowsById(ids.slice(start, start + ROWS_PER_READ)));
      yield rows.sort((a, b) => a.id - b.id);
    }
  }

  async *resources(): AsyncIterable<Resource> {
    for await (const rows of this.rowBatches()) {
      for (const row of rows) yield this.resourceOf(row);
    }
  }

  async *withLinks(rows: Row[]): AsyncIterable<PageLinks> {
    const { lists, keys } = await this.#linksOf(rows);
    for (const row of rows) {
      const links: Link[] = row.redirectTo ? [{ from: row.url, to: row.redirectTo, kind: 'redirect' }] : [];
      const list = lists.get(row.id);
      const seen = new Set<number>();
      for (let index = 0; list && index < list.length; index++) {
        const kind = kindOf(list.flags(index));
        const to = keys.get(list.id(index));
        const identity = kind === 'asset' ? -list.id(index) : list.id(index);
        if (!kind || to === undefined || seen.has(identity)) continue;
        seen.add(identity);
        links.push({ from: row.url, to: urlOfKey(to), kind });
      }
      yield { row, links };
    }
  }

  #linksOf(rows: Row[]): Promise<{ lists: Map<number, LinkList>; keys: Map<number, string> }> {
    return this.storage.read(async (store) => {
      const lists = new Map<number, LinkList>();
      const targets = new Set<number>();
      const ids = rows.map((row) => row.id);
      for (const [id, bytes] of await store.linksOf(ids, this.generation)) {
        const list = new LinkList(bytes);
        lists.set(id, list);
        for (let index = 0; index < list.length; index++) targets.add(list.id(index));
      }
      return { lists, keys: await store.keysById([...targets], this.generation) };
    });
  }

  async *links(): AsyncIterable<Link> {
    for await (const rows of this.rowBatches()) {
      for await (const { links } of this.withLinks(rows)) {
        for (const link of links) yield link;
      }
    }
  }

  #omittedFrom(collection: string, options: RecordOptions): Promise<Set<number>> {
    return this.storage.read(async (store) => {
      const duplicates = options.duplicates ? [] : await duplicateIds(store, this.generation);
      const { ids, collections } = await leftOutPages(store, this.generation);
      return new Set(!options.leftOut && collections.includes(collection) ? duplicates.concat(ids) : duplicates);
    });
  }

  /** Batches of JSON texts joined by line feeds: the pages' records, then those from `finish`. */
  async *recordLines(collection: string, options: RecordOptions = {}): AsyncIterable<string> {
    const omitted = await this.#omittedFrom(collection, options);
    for (const source of ['recordsAfter', 'resultsAfter'] as const) {
      const readAfter = (position: number): Promise<RecordChunk[]> =>
        this.storage.read((store) => store[source](collection, position, CHUNKS_PER_READ[source], this.generation));
      for (let chunks = await readAfter(0); chunks.length > 0; ) {
        // The store reads on while the caller works. A caller that stops early never hears of a failure.
        const next = readAfter(chunks[chunks.length - 1].position);
        next.catch(() => undefined);
        for (const { position, lines } of chunks) if (source === 'resultsAfter' || !omitted.has(position)) yield lines;
        await nextTurn();
        chunks = await next;
      }
    }
  }

  async *records<T = PluginRecord>(collection: string, options?: RecordOptions): AsyncIterable<T> {
    for await (const lines of this.recordLines(collection, options)) {
      for (const line of lines.split('\n')) yield parseStored<T>(line);
    }
  }
}
