import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Summary } from '../../api/events.js';
import type { Configuration } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import { runCrawl } from './runCrawl.js';

const folders = new Set<string>();

function removeFolders(): void {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
}

function storedLocally(configuration: Configuration): Configuration {
  return { resolve: (request): Settings => configuration.resolve({ ...request, isTemporary: true }) };
}

/** A crawl that leaves nothing behind, whatever store the configuration names, and also if the program exits meanwhile. */
export async function runTemporaryCrawl(
  ...[baseUrl, configuration, options, control]: Parameters<typeof runCrawl>
): Promise<Summary> {
  const outDir = mkdtempSync(join(tmpdir(), 'jspider-'));
  if (folders.add(outDir).size === 1) process.on('exit', removeFolders);
  try {
    return await runCrawl(baseUrl, storedLocally(configuration), { ...options, outDir }, control);
  } finally {
    rmSync(outDir, { recursive: true, force: true });
    folders.delete(outDir);
    if (folders.size === 0) process.off('exit', removeFolders);
  }
}
