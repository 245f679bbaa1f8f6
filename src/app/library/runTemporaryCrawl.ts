import type { Summary } from '../../api/events.js';
import type { Configuration } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import { TemporaryFolder } from '../../store/output/TemporaryFolder.js';
import { runCrawl } from './runCrawl.js';

function storedLocally(configuration: Configuration): Configuration {
  return { resolve: (request): Settings => configuration.resolve({ ...request, isTemporary: true }) };
}

/** A crawl that leaves nothing behind, whatever store the configuration names, and also if the program exits meanwhile. */
export async function runTemporaryCrawl(
  ...[baseUrl, configuration, options, control]: Parameters<typeof runCrawl>
): Promise<Summary> {
  const folder = new TemporaryFolder();
  try {
    return await runCrawl(baseUrl, storedLocally(configuration), { ...options, outDir: folder.path }, control);
  } finally {
    folder.remove();
  }
}
