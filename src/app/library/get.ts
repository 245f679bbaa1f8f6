import type { GetOptions, PageContent } from '../../api/get.js';
import type { CrawlOptions } from '../../api/options.js';

/** Fetches one page or document, or reads a local one, and stores nothing. Rejects with a `PageError` if it has none. */
export async function get(
  url: string | URL,
  { configuration, ...options }: GetOptions & Pick<CrawlOptions, 'configuration'> = {},
): Promise<PageContent> {
  // Plugins import this module on the thinkers too, where the engine is dead weight.
  const { SharedEngine } = await import('./SharedEngine.js');
  const engine = await SharedEngine.open({ configuration, log: options.log }, true);
  try {
    return await engine.get(url, options);
  } finally {
    await engine.close();
  }
}
