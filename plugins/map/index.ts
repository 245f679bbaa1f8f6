import type { Plugin } from '../../src/index.js';
import { MapPrinter } from './MapPrinter.js';
import { type MapConfig, MODIFIED, noteModified } from './modified.js';

const printers = new WeakMap<object, MapPrinter>();

export default {
  name: 'map',
  config: {
    format: { format: ['text', 'sitemap'], default: 'text', doc: 'A URL a line, or a sitemap.' },
  },
  seesSitemaps: true,
  contentOnly: () => [MODIFIED],
  think: noteModified,
  listen(events, context): void {
    const printer = new MapPrinter(context);
    printers.set(context.crawl, printer);

    if (context.config.format === 'text') events.on('ResourceParsed', ({ resource }) => printer.offer(resource));
  },
  finish: ({ crawl }) => printers.get(crawl)?.finish(),
} satisfies Plugin<MapConfig>;
