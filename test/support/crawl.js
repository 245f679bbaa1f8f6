import { EVENT_TYPES, JSpider, PropertiesConfiguration } from 'jspider';
import { folder } from './site.js';

/**
 * Crawls in this process. Resolves to the summary, with `events`, `logged`, and what the store held at the end:
 * `resources` (by path on the base site, else by URL), `links` and the `records` of the collections named in `read`.
 */
export async function crawl(t, url, { config = 'default', read = [], listen, signal, ...options } = {}) {
  const seen = { events: [], logged: [], resources: {}, links: [], records: {} };
  const observer = {
    name: 'observer',
    listen(events, context) {
      for (const type of EVENT_TYPES) events.on(type, (event) => seen.events.push(event));
      events.on('SpideringSummary', async () => {
        const { origin } = new URL(context.crawl.baseUrl);
        for await (const resource of context.crawl.resources()) {
          seen.resources[resource.url.replace(`${origin}/`, '/')] = resource;
        }
        for await (const link of context.crawl.links()) seen.links.push(link);
        for (const name of read) {
          seen.records[name] = [];
          for await (const record of context.crawl.records(name)) seen.records[name].push(record);
        }
      });
      return listen?.(events, context);
    },
  };
  const note = (message) => seen.logged.push(message);
  const summary = await new JSpider(url, new PropertiesConfiguration(config), {
    ...options,
    outDir: options.outDir ?? folder(t),
    // A second thinker's start is a fifth of a small crawl. The command's tests run with the default.
    overrides: { 'jspider.proxy.use': false, 'jspider.threads.thinkers.count': 1, ...options.overrides },
    plugins: [...(options.plugins ?? []), observer],
    log: { debug() {}, info: note, warn: note, error: note },
  }).start({ signal });
  return { ...summary, ...seen };
}

/** The path of a plugin file outside the checkout, whose default export is `source`. */
export const pluginFile = (t, source) => `${folder(t, { 'plugin.mjs': `export default ${source};` })}/plugin.mjs`;

/** A site of `count` pages, in which page n links to `fanOut` later ones. */
export const tree =
  (count, fanOut = 3) =>
  (target) => {
    const page = target === '/' ? 0 : Number(/^\/p(\d+)$/.exec(target)?.[1]);
    if (!(page < count)) return undefined;
    const children = Array.from({ length: fanOut }, (_, index) => page * fanOut + index + 1).filter((n) => n < count);
    return `<title>page ${page}</title>${children.map((n) => `<a href="/p${n}">${n}</a>`).join('')}<a href="/">home</a>`;
  };

export const TITLES = `{
  name: 'titles',
  config: { prefix: { format: String, default: '' } },
  think(page, config) {
    page.emit('titles', { url: page.url, title: config.prefix + /<title>(.*?)</.exec(page.text)?.[1] });
  },
}`;
