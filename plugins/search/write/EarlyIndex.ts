import type { Crawl, Events, Resource } from '../../../src/index.js';
import type { Document } from '../format.js';
import { documentsOf, type Outline, withOutline } from './buildIndex.js';
import { IndexWriter, type Written } from './IndexWriter.js';

/**
 * Indexes a first crawl's pages as they are read, which spares reading them back with the other cores idle. Duplicates
 * and views are only settled at the end, so `finish` has the last word.
 */
export class EarlyIndex {
  #writer: IndexWriter | undefined;
  #isOver = false;
  /** It waits for its outline. */
  #document: Document | undefined;
  readonly #seen = new Set<string>();

  constructor(private readonly claimFile: () => string) {}

  listen(events: Events): void {
    events.on('RecordEmitted', ({ resource, collection, record }) => {
      if (this.#isOver) return;
      try {
        if (collection === 'documents') this.#hold(record as unknown as Document);
        else if (collection === 'outlines') this.#add(resource, record as unknown as Outline);
      } catch {
        // The index is then built at the end, which reports what fails.
        this.close();
      }
    });
  }

  /** Undefined if nothing has been written that can be used. */
  async finish(crawl: Crawl): Promise<Written | undefined> {
    const writer = this.#writer;
    this.#isOver = true;
    try {
      if (!writer || this.#document) return undefined;
      const wanted = new Set<string>();
      for await (const { url } of crawl.records<Outline>('outlines')) wanted.add(url);
      for (const url of this.#seen) if (!wanted.has(url)) writer.remove(url);
      for await (const document of writer.pages < wanted.size ? documentsOf(crawl) : []) {
        if (!writer.has(document.url)) writer.add(document);
        if (writer.pages === wanted.size) break;
      }
      return writer.commit();
    } finally {
      this.close();
    }
  }

  close(): void {
    this.#isOver = true;
    this.#writer?.close();
    this.#writer = undefined;
  }

  /** Only the outlines tell which documents stay, so each needs one. */
  #hold(document: Document): void {
    if (this.#document) this.close();
    this.#document = document;
  }

  /** Of two documents with one URL, the store knows which counts. */
  #add({ duplicateOf }: Resource, outline: Outline): void {
    const document = this.#document;
    if (document?.url !== outline.url) return;
    this.#document = undefined;
    this.#writer ??= new IndexWriter(this.claimFile());
    if (this.#seen.has(outline.url)) this.#writer.remove(outline.url);
    else if (!duplicateOf) this.#writer.add(withOutline(document, outline));
    this.#seen.add(outline.url);
  }
}
