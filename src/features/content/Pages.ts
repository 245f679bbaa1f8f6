import type { StoredPieces } from '../../html/signature/StoredPieces.js';
import type { PageSignature, Row } from '../../model/rows.js';
import { piecesOf } from '../../store/frontier/NoiseJudge.js';
import type { StoreReads } from '../../store/storage/Storage.js';

const MOST_CACHED = 2000;

/** A stored HTML page. */
export class Page {
  #hashes: Set<number> | undefined;

  constructor(
    readonly row: Row,
    readonly signature: PageSignature,
    readonly pieces: StoredPieces,
  ) {}

  get hashes(): Set<number> {
    this.#hashes ??= new Set(this.pieces.hashes);
    return this.#hashes;
  }
}

/** Reads stored pages, and keeps the latest at hand. Their rows are not to be changed. */
export class Pages {
  readonly #byUrl = new Map<string, Page | undefined>();

  constructor(readonly store: StoreReads) {}

  async of(row: Row): Promise<Page | undefined> {
    const signature = row.notes.copy?.signature;
    const pieces = signature && (await piecesOf(this.store, row.id, 'current'));
    return signature && pieces && new Page(row, signature, pieces);
  }

  async withIds(ids: number[]): Promise<Page[]> {
    const pages: (Page | undefined)[] = [];
    for (const row of await this.store.rowsById(ids)) pages.push(await this.of(row));
    return pages.filter((page) => page !== undefined);
  }

  /** The page at the URL, or at the target of its redirect. */
  async at(url: string): Promise<Page | undefined> {
    if (this.#byUrl.has(url)) return this.#byUrl.get(url);
    const [first] = await this.store.rowsByKey([url]);
    const [row] = first?.redirectTo ? await this.store.rowsByKey([first.redirectTo]) : [first];
    const page = row && (await this.of(row));
    if (this.#byUrl.size >= MOST_CACHED) this.#byUrl.clear();
    this.#byUrl.set(url, page);
    return page;
  }
}
