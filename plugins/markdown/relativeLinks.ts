import { posix } from 'node:path';
import type { Crawl } from '../../src/index.js';

/** An escape, the start of some code, or the address of a link. */
const MARKUP = /\\.|`+|\]\(((?:\\.|[^\s()\\]+(?![^\s()\\])|\([^\s()]*\))+)\)/g;
const MOST_HOPS = 20;

/** The file in which a page is saved. */
export type FileOf = (url: string) => string | undefined;

/** A redirect or a duplicate has the file of the page that stands for it. */
export async function savedFiles(crawl: Crawl, files: ReadonlyMap<string, string>): Promise<FileOf> {
  const aliases = new Map<string, string>();
  for await (const { url, redirectTo, duplicateOf } of crawl.resources()) {
    const target = redirectTo ?? duplicateOf;
    if (target !== null) aliases.set(url, target);
  }
  return (address) => {
    let url = address;
    for (let hop = 0; hop < MOST_HOPS && aliases.has(url); hop++) url = aliases.get(url) as string;
    return files.get(url);
  };
}

/** From the folder of one file to another file. Both are plain paths below the output folder. */
function pathBetween(from: string, to: string): string {
  let shared = `${posix.dirname(from)}/`;
  let up = '';
  for (; shared !== '' && !to.startsWith(shared); up += '../') {
    shared = shared.slice(0, shared.lastIndexOf('/', shared.length - 2) + 1);
  }
  return up + to.slice(shared.length);
}

/**
 * Makes the links to saved pages lead to their files, and asks `fileOf` once for each page. `markdown` is the
 * converter's, in which each backtick that is not escaped starts or ends code.
 */
export function withRelativeLinks(markdown: string, file: string, fileOf: FileOf): string {
  const paths = new Map<string, string | undefined>();
  const pathTo = (address: string): string | undefined => {
    // A route after the `#` is a page of its own.
    const end = address.indexOf(/#[/!]/.test(address) ? '?id=' : '#');
    const page = end < 0 ? address : address.slice(0, end);
    if (!paths.has(page)) {
      const target = fileOf(page.replaceAll('\\', ''));
      paths.set(page, target && pathBetween(file, target));
    }
    const path = paths.get(page);
    return (
      path &&
      (address[end] === '?' ? `${path}#${address.slice(end + '?id='.length)}` : path + address.slice(page.length))
    );
  };
  const markup = new RegExp(MARKUP);
  let [result, copied] = ['', 0];
  for (let match = markup.exec(markdown); match; match = markup.exec(markdown)) {
    const [found, address] = match;
    if (found.startsWith('`')) {
      const end = markdown.indexOf(found, markup.lastIndex);
      markup.lastIndex = end < 0 ? markdown.length : end + found.length;
    }
    const path = address && pathTo(address);
    if (!path) continue;
    result += `${markdown.slice(copied, match.index)}](${path})`;
    copied = markup.lastIndex;
  }
  return result + markdown.slice(copied);
}
