import type { Summary } from '../../api/events.js';
import type { CrawlOptions, Pages } from '../../api/options.js';
import type { CrawledPage } from '../../api/page.js';

/**
 * Crawls from the URLs, and gives each page on the caller's thread. Nothing starts before the loop does, a slow loop
 * slows the crawl, and leaving the loop ends it. A base URL that fails throws, and so does the end of a crawl with pages
 * missing, unless `onFailure` has been told of them.
 */
export function crawl(urls: string | URL | Iterable<string | URL>, options: CrawlOptions = {}): Pages {
  const summaries: Summary[] = [];
  async function* pages(): AsyncGenerator<CrawledPage, void, undefined> {
    // Plugins import this module on the thinkers too, where the engine is dead weight.
    const [{ planCrawls }, { sideBySide }] = await Promise.all([import('./planCrawls.js'), import('./sideBySide.js')]);
    yield* sideBySide(planCrawls(urls, options), summaries);
  }
  return Object.assign(pages(), { summaries });
}
