import { escapeXml, type PluginContext, type Resource } from '../../src/index.js';
import { type MapConfig, MODIFIED, type Modified } from './modified.js';

/** The sitemap protocol allows no more in one file. */
const MOST_SITEMAP_URLS = 50_000;

function isContentPage({ state, mime, baseSite, method, leftOut, duplicateOf }: Resource): boolean {
  return state === 'PARSED' && /html/.test(mime ?? '') && baseSite && method === 'GET' && !leftOut && !duplicateOf;
}

/** Prints each content page once: at once if it is sure to be one, and else at the run's end. */
export class MapPrinter {
  readonly #printed = new Set<string>();

  constructor(private readonly context: PluginContext<MapConfig>) {}

  async offer(resource: Resource): Promise<void> {
    if (!isContentPage(resource) || this.#printed.has(resource.url)) return;
    this.#printed.add(resource.url);
    await this.context.print([`${resource.url}\n`]);
  }

  async finish(): Promise<void> {
    const { crawl, config, print } = this.context;
    const urls: string[] = [];
    for await (const resource of crawl.resources()) {
      // One address of a page is enough.
      if (resource.duplicateOf && this.#printed.has(resource.url)) this.#printed.add(resource.duplicateOf);
      if (isContentPage(resource)) urls.push(resource.url);
    }
    const rest = urls.filter((url) => !this.#printed.has(url));
    await print(config.format === 'sitemap' ? await this.#sitemapOf(rest.sort()) : rest.map((url) => `${url}\n`));
  }

  async #sitemapOf(urls: string[]): Promise<string[]> {
    if (urls.length > MOST_SITEMAP_URLS) {
      throw new Error(
        `a sitemap holds at most ${MOST_SITEMAP_URLS} URLs, and the site has ${urls.length} content pages. ` +
          'Map each folder by itself with --no-parent, or use --format text.',
      );
    }
    const modified = new Map<string, Modified>();
    for await (const record of this.context.crawl.records<Modified>(MODIFIED)) {
      if (record.rank > (modified.get(record.url)?.rank ?? 0)) modified.set(record.url, record);
    }
    const entryOf = (url: string): string => {
      const time = modified.get(url)?.time;
      return `  <url><loc>${escapeXml(url)}</loc>${time ? `<lastmod>${time}</lastmod>` : ''}</url>\n`;
    };
    return [
      '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n',
      ...urls.map(entryOf),
      '</urlset>\n',
    ];
  }
}
