import { posix } from 'node:path';
import type { Crawl } from '../../src/index.js';

/** An escape, the start of some code, or the address of a link. */
const MARKUP = /\\.|`+|\]\(((?:\\.|[^\s()\\]|\([^\s()]*\))+)\)/g;
const MOST_HOPS = 20;

/** Makes the links between pages lead to their files. */
export class SavedLinks {
  private constructor(
    private readonly files: ReadonlyMap<string, string>,
    /** From a redirect or a duplicate to the page that stands for it. */
    private readonly aliases: ReadonlyMap<string, string>,
  ) {}

  static async of(crawl: Crawl, files: ReadonlyMap<string, string>): Promise<SavedLinks> {
    const aliases = new Map<string, string>();
    for await (const { url, redirectTo, duplicateOf } of crawl.resources()) {
      const target = redirectTo ?? duplicateOf;
      if (target !== null) aliases.set(url, target);
    }
    return new SavedLinks(files, aliases);
  }

  /** `markdown` is the converter's, in which each backtick that is not escaped starts or ends code. */
  relativeTo(file: string, markdown: string): string {
    const markup = new RegExp(MARKUP);
    let [result, copied] = ['', 0];
    for (let match = markup.exec(markdown); match; match = markup.exec(markdown)) {
      const [found, address] = match;
      if (found.startsWith('`')) {
        const end = markdown.indexOf(found, markup.lastIndex);
        markup.lastIndex = end < 0 ? markdown.length : end + found.length;
      }
      const path = address && this.#pathTo(address, file);
      if (!path) continue;
      result += `${markdown.slice(copied, match.index)}](${path})`;
      copied = markup.lastIndex;
    }
    return result + markdown.slice(copied);
  }

  #pathTo(address: string, from: string): string | undefined {
    // A route after the `#` is a page of its own.
    const [page] = /#[/!]/.test(address) ? address.split('?id=', 1) : address.split('#', 1);
    const file = this.#fileOf(page);
    if (file === undefined) return undefined;
    const fragment = address.slice(page.length).replace(/^\?id=/, '#');
    return posix.relative(posix.dirname(`/${from}`), `/${file}`) + fragment;
  }

  #fileOf(address: string): string | undefined {
    let url = address.replaceAll('\\', '');
    for (let hop = 0; hop < MOST_HOPS && this.aliases.has(url); hop++) url = this.aliases.get(url) as string;
    return this.files.get(url);
  }
}
