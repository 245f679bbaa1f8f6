import { readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { type Crawl, localFileOf } from '../../src/index.js';

const PAGE = /\.x?html?$/i;
const NOT_DEPLOYED = /^(\.|node_modules$|jspider-out$)/;

/** The URL of each page in the folder, since one that nothing links to is deployed all the same. */
export function* pagesIn(path: string, url: string, outDir: string): Iterable<string> {
  if (!statSync(path).isDirectory()) return;
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    const below = join(path, entry.name);
    if (NOT_DEPLOYED.test(entry.name) || below === outDir) continue;
    const address = url + entry.name.replace(/[%?#\\\s]/g, encodeURIComponent);
    if (entry.isDirectory()) yield* pagesIn(below, `${address}/`, outDir);
    else if (PAGE.test(entry.name)) yield entry.name === 'index.html' ? url : address;
  }
}

/** The file behind a page of the folder: relative to the working directory if it is below it, with forward slashes. */
export function fileOf(local: Crawl['local'], pageUrl: string): string | undefined {
  const file = localFileOf(local, pageUrl);
  if (file === undefined) return undefined;
  const below = relative(process.cwd(), file);
  return (below.startsWith(`..${sep}`) ? file : below).replaceAll(sep, '/');
}
