import { basename } from 'node:path';
import { type CommandContext, ConfigError, type Log } from '../../src/index.js';
import { hasJavadoc, type JavadocIndex, loadJoined } from '../javadoc/lookup.js';
import { adviceOnIndex, hasIndex, prepareIndex } from '../search/lookup.js';

export type Folder = CommandContext['crawls'][number];

function withFolder(folders: Folder[], added: Folder): Folder[] {
  return [...folders.filter(({ outDir }) => outDir !== added.outDir), added];
}

/** The output folders that are served, by what they hold. */
export class Library {
  #withPages: Folder[] = [];
  #withJavadoc: Folder[] = [];
  #javadoc: Promise<JavadocIndex[]> | undefined;

  static async of(folders: Folder[], log: Log): Promise<Library> {
    const library = new Library();
    for (const folder of folders) await library.add(folder, log);
    return library;
  }

  get hasJavadoc(): boolean {
    return this.#withJavadoc.length > 0;
  }

  /** A folder that is served already takes its own place. */
  async add(folder: Folder, log: Log): Promise<void> {
    const { outDir, crawl } = folder;
    const isJavadoc = await hasJavadoc(crawl);
    if (isJavadoc) this.#withJavadoc = withFolder(this.#withJavadoc, folder);
    if (hasIndex(outDir)) {
      await prepareIndex(outDir, crawl, log);
      this.#withPages = withFolder(this.#withPages, folder);
    } else if (!isJavadoc) {
      throw new ConfigError(`${outDir} holds no Javadoc and no search index. ${await adviceOnIndex(crawl)}`);
    }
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
    if (!this.hasJavadoc) throw new Error('Nothing has been crawled yet: use the tool crawl first.');
    throw new Error('These crawls hold only Javadoc: use the tool javadoc. "jspider <url> markdown" keeps pages.');
  }

  /** Read into memory when first asked for. */
  javadoc(): Promise<JavadocIndex[]> {
    this.#javadoc ??= loadJoined(this.#withJavadoc);
    return this.#javadoc;
  }
}
