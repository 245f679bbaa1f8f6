import { basename } from 'node:path';
import { type CommandContext, ConfigError, type Log } from '../../src/index.js';
import { hasJavadoc, loadIndexes, type NamedIndex } from '../javadoc/lookup.js';
import { adviceOnIndex, hasIndex, prepareIndex } from '../search/lookup.js';

export type Folder = CommandContext['crawls'][number];

/** The output folders that are served, by what they hold. */
export class Library {
  readonly #withPages: Folder[] = [];
  readonly #withJavadoc: Folder[] = [];
  #javadoc: Promise<NamedIndex[]> | undefined;

  static async of(folders: Folder[], log: Log): Promise<Library> {
    const library = new Library();
    for (const folder of new Map(folders.map((folder) => [folder.outDir, folder])).values()) {
      const { outDir, crawl } = folder;
      const isJavadoc = await hasJavadoc(crawl);
      if (isJavadoc) library.#withJavadoc.push(folder);
      if (hasIndex(outDir)) {
        library.#withPages.push(folder);
        await prepareIndex(outDir, crawl, log);
      } else if (!isJavadoc) {
        throw new ConfigError(`${outDir} holds no Javadoc and no search index. ${await adviceOnIndex(crawl)}`);
      }
    }
    return library;
  }

  /** For a model, which has to know what it can ask about. */
  get contents(): string {
    const named = (label: string, folders: Folder[]): string[] =>
      folders.map(
        ({ crawl }) => `${label} ${crawl.local ? `${crawl.baseUrl} (${basename(crawl.local.path)})` : crawl.baseUrl}`,
      );
    return [...named('the pages of', this.#withPages), ...named('the Javadoc at', this.#withJavadoc)].join(', ');
  }

  pages(): Folder[] {
    if (this.#withPages.length > 0) return this.#withPages;
    throw new Error('These crawls hold only Javadoc: use the tool javadoc. "jspider <url> markdown" keeps pages.');
  }

  /** Read into memory when first asked for. */
  javadoc(): Promise<NamedIndex[]> {
    if (this.#withJavadoc.length === 0) {
      throw new Error('These crawls hold no Javadoc: use the tool search. "jspider <url> javadoc" makes an index.');
    }
    this.#javadoc ??= loadIndexes(this.#withJavadoc);
    return this.#javadoc;
  }
}
