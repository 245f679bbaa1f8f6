import { IS_SITEMAP, isPage } from '../model/flags.js';
import type { Row } from '../model/rows.js';
import { HTML_TYPES, typesSeenBy } from '../model/types.js';
import type { LoadedPlugin } from './plugins/loadPlugins.js';
import type { SpiderContext } from './SpiderContext.js';

function takesMoreThanHtml(types: string[]): boolean {
  return types.some((type) => !HTML_TYPES.includes(type));
}

function usesAssets(loaded: LoadedPlugin): boolean {
  return loaded.plugin.bodies === true || takesMoreThanHtml(typesSeenBy(loaded));
}

/** What a run's job needs of the site, by the plugins that read or keep its pages and by the library's caller. */
export class JobNeeds {
  readonly #readers: LoadedPlugin[];

  constructor(private readonly context: Pick<SpiderContext, 'plugins' | 'sink' | 'crawl'>) {
    this.#readers = context.plugins.filter(({ plugin }) => plugin.think || plugin.bodies);
  }

  /** Whether nothing reads the pages, so that their statuses are the result. */
  get isPlain(): boolean {
    return this.#readers.length === 0 && !this.context.sink;
  }

  /** Whether a page that is now refused or missing costs content, and is no finding. */
  get keepsContent(): boolean {
    return this.#readers.some(({ plugin }) => !plugin.reports);
  }

  get wantsAssets(): boolean {
    return this.isPlain || this.#readers.some(usesAssets) || takesMoreThanHtml(this.context.sink?.types ?? []);
  }

  /** Whether a plugin or the library's caller needs the content of a row that has none. */
  wants(row: Row): boolean {
    const { sink, crawl } = this.context;
    const leadsToPages = isPage(row.flags) || (row.flags & IS_SITEMAP) !== 0;
    if (this.isPlain || (sink && (leadsToPages || takesMoreThanHtml(sink.types)))) return true;
    return this.#readers.some(
      (loaded) =>
        (leadsToPages || usesAssets(loaded)) && !loaded.plugin.reports?.(crawl.resourceOf(row), loaded.config),
    );
  }
}
