import { readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { Crawl } from '../../src/index.js';

type Local = NonNullable<Crawl['local']>;

const PAGE = /\.x?html?$/i;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The URL of each page in the folder, since one that nothing links to is deployed all the same. */
export function* pagesIn({ path, url }: Local, outDir: string): Iterable<string> {
  if (path === outDir || isFile(path)) return;
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    const address = url + entry.name.replace(/[%?#\\\s]/g, encodeURIComponent);
    if (entry.isFile() && PAGE.test(entry.name)) yield entry.name === 'index.html' ? url : address;
    else if (entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name)) {
      yield* pagesIn({ path: join(path, entry.name), url: `${address}/` }, outDir);
    }
  }
}

/** The file behind a page of the folder: relative to the working directory if it is below it, with forward slashes. */
export function fileOf({ path, url }: Local, pageUrl: string): string {
  const named = join(path, percentDecode(pageUrl.slice(url.length).replace(/\?.*/, '')));
  const candidates = [named, `${named}.html`, join(named, 'index.html'), join(named, 'index.htm')];
  const file = candidates.find(isFile) ?? named;
  const below = relative(process.cwd(), file);
  return (below.startsWith(`..${sep}`) ? file : below).replaceAll(sep, '/');
}
