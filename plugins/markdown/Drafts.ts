import { join } from 'node:path';
import type { Events, PluginContext, Resource } from '../../src/index.js';
import { keyOf, stemOf } from './fileNames.js';
import { withFrontMatter } from './frontMatter.js';
import { DOCUMENTS, INDEX, type MarkdownDocument } from './records.js';
import { type FileOf, withRelativeLinks } from './relativeLinks.js';

/** What the lists of pages need of a document. */
export interface Saved extends Pick<MarkdownDocument, 'title' | 'description'> {
  isEmpty: boolean;
}

/** The file that a page of a local folder is expected to get. */
interface Guess {
  url: string;
  file: string | undefined;
}

interface Draft extends Saved {
  file: string;
  /** Those that its links rest on. */
  guesses: Guess[];
}

const IS_PAGE = /(?:\.x?html?|\/)$/;

export const savedOf = ({ title, description, markdown }: MarkdownDocument): Saved => ({
  title,
  description,
  isEmpty: markdown === '',
});

/**
 * Writes the files of a first crawl as its pages are read. Names, duplicates and views are only settled at the end, so
 * `publish` has the last word. A refresh writes no drafts, since it may be taken back.
 */
export class Drafts {
  /** Whether no crawl has been published in the output folder. */
  readonly isFirst: boolean;
  /** By URL. Undefined for one that came twice. */
  readonly #drafts = new Map<string, Draft | undefined>();
  /** The files, by their keys. */
  readonly #files = new Map<string, string>();
  readonly #guesses = new Map<string, Guess>();
  #isPublished = false;

  constructor(private readonly context: Pick<PluginContext, 'crawl' | 'output' | 'outDir'>) {
    this.isFirst = !context.output.list().includes(join(context.outDir, INDEX));
  }

  listen(events: Events): void {
    if (!this.isFirst) return;
    events.on('RecordEmitted', ({ resource, collection, record }) =>
      collection === DOCUMENTS ? this.#write(resource, record as unknown as MarkdownDocument) : undefined,
    );
    // The run was rejected, or another node of a cluster has published it.
    events.on('SpideringSummary', ({ summary }) => {
      if (this.#isPublished || summary.outcome === 'interrupted') return;
      for (const file of this.#files.values()) this.context.output.remove(file);
    });
  }

  /** By URL, the drafts that are just what `publish` would write. `fileOf` is given for a local folder. */
  settle(names: ReadonlyMap<string, string>, fileOf: FileOf | undefined): Map<string, Saved> {
    this.#isPublished = true;
    const wrong = new Set([...this.#guesses.values()].filter(({ url, file }) => fileOf?.(url) !== file));
    const right = new Map<string, Saved>();
    for (const [url, draft] of this.#drafts) {
      const isAlone = !names.has(`${url}#2`);
      if (draft && isAlone && draft.file === names.get(url) && !draft.guesses.some((guess) => wrong.has(guess)))
        right.set(url, draft);
    }
    return right;
  }

  async #write(resource: Resource, document: MarkdownDocument): Promise<void> {
    const { url } = document;
    const isNew = !this.#drafts.has(url);
    this.#drafts.set(url, undefined);
    const file = `${stemOf(url)}.md`;
    if (!isNew || this.#isPublished || resource.duplicateOf || this.#files.has(keyOf(file))) return;
    const guesses: Guess[] = [];
    const guessedFile: FileOf = (target) => {
      const guess = this.#guess(target);
      guesses.push(guess);
      return guess.file;
    };
    const { crawl, output } = this.context;
    const markdown = crawl.local ? withRelativeLinks(document.markdown, file, guessedFile) : document.markdown;
    try {
      await output.write(file, withFrontMatter({ ...document, markdown }));
    } catch {
      // `publish` tries again, if the page stays, and reports what fails.
      return;
    }
    this.#files.set(keyOf(file), file);
    this.#drafts.set(url, { ...savedOf(document), file, guesses });
  }

  #guess(target: string): Guess {
    let guess = this.#guesses.get(target);
    if (guess) return guess;
    // A slice would keep its whole document in memory.
    const url = Buffer.from(target).toString();
    const isPage = url.startsWith(this.context.crawl.local?.url as string) && IS_PAGE.test(url);
    guess = { url, file: isPage ? `${stemOf(url)}.md` : undefined };
    this.#guesses.set(url, guess);
    return guess;
  }
}
