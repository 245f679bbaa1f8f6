import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import type { StartingPoint } from '../../model/fetching.js';

export const OUT_ROOT = 'jspider-out';
export const PRIVATE_FOLDER = '.jspider';
export const STORE_FILE = 'crawl.sqlite';

const MOST_NAME_LENGTH = 100;

export function bodiesDirOf(outDir: string): string {
  return join(outDir, PRIVATE_FOLDER, 'bodies');
}

/** An empty file which says that jspider has made a store in the folder. */
export function storeMarkOf(outDir: string): string {
  return join(outDir, PRIVATE_FOLDER, 'has-store');
}

/** Where the readable name leaves something out, a checksum keeps two crawls apart. */
export function crawlName({ url, mount }: StartingPoint, configuration: string): string {
  const { hostname, port, pathname, search } = new URL(url);
  const parts = mount ? [basename(mount.path)] : [hostname, port, ...pathname.split('/'), search];
  const readable = parts
    .filter(Boolean)
    .join('_')
    .replace(/[^\w.-]+|^\./g, '_')
    .slice(0, MOST_NAME_LENGTH);
  const exact = !mount && search === '' && /^(\/[a-z\d.-]+)*\/$/.test(pathname) && readable.length < MOST_NAME_LENGTH;
  const checksum = crc32(`${mount?.path ?? ''} ${url}`).toString(16);
  return [readable, ...(exact ? [] : [checksum]), configuration.replace(/[^\w.-]+/g, '_')].join('-');
}

/** `label` ends in a checksum. */
export function listCrawlName(label: string, configuration: string): string {
  return `${label.slice(-MOST_NAME_LENGTH)}-${configuration}`.replace(/[^\w.-]+|^\./g, '_');
}

/** The folder under `jspider-out` that a crawl last began or ended in. */
export function newestOutDir(): string | undefined {
  if (!statSync(OUT_ROOT, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  return readdirSync(OUT_ROOT, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => resolve(OUT_ROOT, name))
    .map((path) => ({ path, at: statSync(join(path, PRIVATE_FOLDER), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .filter(({ at }) => at > 0)
    .sort((a, b) => b.at - a.at)[0]?.path;
}
