import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { crawl } from '../../support/crawl.js';
import { folder } from '../../support/site.js';

/** The files under `root`, sorted, without jspider's own. */
export const filesIn = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter((name) => !/^(\.jspider|crawl\.sqlite)/.test(name))
    .sort();

export const hostFolder = (site) => new URL(site.url).host.replace(':', '_');

/** Runs `download`. The helpers of the result take a URL, or a path on the base site. */
export async function mirror(t, url, { outDir = folder(t), ...options } = {}) {
  const overrides = { 'site.retries': 0, ...options.overrides };
  const result = await crawl(t, url, { config: 'download', outDir, verbosity: 'quiet', ...options, overrides });
  const manifest = () => JSON.parse(readFileSync(join(outDir, 'manifest.json'), 'utf8'));
  const pathOf = (target) => join(outDir, manifest()[new URL(target, result.baseUrl).href]);
  return { ...result, manifest, pathOf, read: (target, encoding = 'utf8') => readFileSync(pathOf(target), encoding) };
}
