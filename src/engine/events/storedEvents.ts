import type { SpiderEvent } from '../../api/events.js';
import type { StoredCrawl } from '../../store/storage/StoredCrawl.js';
import type { Channel } from './Channel.js';
import { hasGoodStatus, RowEvents } from './RowEvents.js';

/** The site and resource events of the run so far, as far as the plugin's filters accept them. */
export async function* storedEvents(crawl: StoredCrawl, channel: Channel): AsyncIterable<SpiderEvent> {
  const events = new RowEvents(
    () => true,
    (row) => crawl.resourceOf(row),
  );
  const sites = new Set(['']);
  for await (const rows of crawl.rowBatches()) {
    for await (const { row, links } of crawl.withLinks(rows.filter(({ run }) => run === crawl.run))) {
      const all = [
        ...(sites.has(row.site) ? [] : events.site(row)),
        ...events.discovery([row]),
        ...events.outcomes([row]),
        ...(hasGoodStatus(row) ? events.reading(row, links, []) : []),
      ];
      sites.add(row.site);
      for (const event of all) if (channel.accepts(event)) yield event;
    }
  }
}
